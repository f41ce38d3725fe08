"""Joins the dashes or dots of a broken line."""

from collections.abc import Iterator
from statistics import median

from autorel_observer.figures.grouping.marks import union
from autorel_observer.figures.ink import Image, area_within, grown, outer_contours, padded, shrunk
from autorel_observer.figures.region import Region
from autorel_observer.figures.view import View

MIN_DASHES = 7
MAX_DASH_WIDTH = 4.5
MAX_DOT_ELONGATION = 0.5
MAX_DASH_GAP = 12


def with_dashes_joined(view: View, marks: list[Region]) -> list[Region]:
    """Joins runs of thin marks into the figure that they outline or hatch, with all that it encloses."""
    if len(marks) < MIN_DASHES:
        return marks
    dashes = [mark for mark in marks if mark.area < 2 * mark.circle[2] * MAX_DASH_WIDTH and mark.pieces == 1]
    if len(dashes) < MIN_DASHES:
        return marks
    bent = [mark for mark in marks if mark.circle[2] < MAX_DASH_GAP and mark.inradius < 0.7 * MAX_DASH_WIDTH]
    for mask in _runs(union(view, dashes + bent)):
        members = [mark for mark in marks if mask[view.window_of(mark.view)][mark.mask.view(bool)].any()]
        if len(set(members).intersection(dashes)) >= MIN_DASHES:
            line = "dashed" if median(mark.elongation for mark in members) > MAX_DOT_ELONGATION else "dotted"
            whole = Region.cut(view, mask | union(view, members), line=line)
            marks = [*(mark for mark in marks if mark not in members), whole]
    return marks


def _runs(dashes: Image) -> Iterator[Image]:
    """The mask of each set of dashes that follow each other closely, with its gaps bridged and its inside filled."""
    reach = MAX_DASH_GAP // 2
    dashes = padded(dashes, reach)
    for contour in outer_contours(grown(dashes, reach)):
        run = area_within(contour, dashes)
        yield (shrunk(run, reach) | (run & dashes))[reach:-reach, reach:-reach]
