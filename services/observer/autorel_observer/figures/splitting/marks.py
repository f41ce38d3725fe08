"""Takes marks apart into figures, from the outside in."""

from typing import NamedTuple

import numpy as np

from autorel_common.errors import TooLargeError
from autorel_observer.figures.grouping.dashes import with_dashes_joined
from autorel_observer.figures.ink import MIN_CONTRAST
from autorel_observer.figures.region import MAX_EMBLEM_RADIUS, MAX_NESTING, MIN_MARK_AREA, Region
from autorel_observer.figures.splitting.colours import colour_layers
from autorel_observer.figures.splitting.covering import faces
from autorel_observer.figures.splitting.finding import marks_held_by, marks_on
from autorel_observer.figures.splitting.patterns import clearest_spot, is_patterned, on_pattern
from autorel_observer.figures.splitting.remainder import accounted_for, without
from autorel_observer.figures.splitting.tangles import looks_tangled
from autorel_observer.figures.splitting.wholes import shapes_of

MAX_MARKS = 1500
"""In a whole puzzle: a dozen in each cell of the largest matrix. It bounds the work on pictures of noise."""
MIN_REMNANT_RADIUS = 4
"""What is left of a tangle is crumbs of its shapes' corners, if it is smaller."""


class Split(NamedTuple):
    """One step in taking a mark apart."""

    figures: list[Region]
    rest: list[Region]
    """The marks that lie on those figures or are left beside them."""


def figures_in(panels: list[list[Region]]) -> list[list[Region]]:
    """The figures that each panel's marks consist of or hold."""
    figures = _figures_of([mark for marks in panels for mark in marks], MAX_NESTING, MAX_MARKS)
    return [[figure for mark in marks for figure in figures.get(mark, ())] for marks in panels]


def _figures_of(marks: list[Region], nesting: int, room: int) -> dict[Region, list[Region]]:
    """All marks of one depth are split before the next, so that like drawings can be compared. Crumbs are left out."""
    marks = [mark for mark in dict.fromkeys(marks) if mark.settled or not _is_crumb(mark)]
    if len(marks) > room:
        raise TooLargeError(
            f"The cells hold over {MAX_MARKS} separate marks. Send a puzzle of drawings, without grain or photos."
        )
    splits = _splits(marks) if nesting else {mark: Split([mark], mark.held) for mark in marks}
    rest = [each for split in splits.values() for each in split.rest]
    deeper = _figures_of(rest, max(0, nesting - 1), room - len(marks)) if rest else {}
    return {
        mark: figures + [figure for each in own for figure in deeper.get(each, ())]
        for mark, (figures, own) in splits.items()
    }


def _is_crumb(mark: Region) -> bool:
    """Whether it is a speck, or a scrap of a frame or of print at the panel's very edge."""
    return mark.area < MIN_MARK_AREA or (mark.clipped and mark.circle[2] < 8 and mark.inradius < 2.5)


def _splits(marks: list[Region]) -> dict[Region, Split]:
    splits = {mark: split for mark in marks if (split := _split(mark))}
    if tangles := [mark for mark in marks if mark not in splits]:
        shapes = shapes_of(tangles, [mark for mark, split in splits.items() if split == ([mark], [])])
        splits |= {mark: _into(shapes[mark], mark) if mark in shapes else _whole(mark) for mark in tangles}
    return splits


def _split(mark: Region) -> Split | None:
    """None for a tangle, which is dear to search."""
    if mark.settled or mark.pieces > 1:
        return Split([mark], mark.held)
    if is_patterned(mark):
        patches = on_pattern(mark)
        mark.patterned, mark.focus = True, clearest_spot(mark, patches)
        return Split([mark], patches)
    if layers := colour_layers(mark):
        return Split([], [each for layer in layers for each in marks_on(layer)])
    if mark.circle[2] < MAX_EMBLEM_RADIUS and mark.contacts:
        mark.intricate = True
        return Split([mark], [])
    if not looks_tangled(mark):
        return _whole(mark)
    if shapes := faces(mark):
        return _into(shapes, mark)
    return _whole(mark) if mark.entangled else None


def _whole(mark: Region) -> Split:
    return Split([mark], mark.held or marks_held_by(mark))


def _into(shapes: list[Region], tangle: Region) -> Split:
    if accounted_for(tangle, shapes):
        return Split(shapes, [])
    view = without(tangle, shapes)
    marks = with_dashes_joined(view, marks_on(view, (view.tone > MIN_CONTRAST).view(np.uint8)))
    for mark in marks:
        mark.entangled = mark.remnant = True
    return Split(shapes, [mark for mark in marks if mark.circle[2] >= MIN_REMNANT_RADIUS])
