"""Follow lines, the commonest first, until each belongs to a stroke."""

import numpy as np

from autorel_observer.parts.ink.tracing import Headings
from autorel_observer.parts.lines.cutting import LONG_LINE, cut
from autorel_observer.parts.lines.survey import NORMALS, REACH, SLACK, WAY_BIT, Survey, way_bits
from autorel_observer.parts.lines.tracks import Track, track_of
from autorel_observer.parts.piece import Piece
from autorel_observer.parts.stack import PAGE_AREA, Flags, Indices, Mask, Points, dilated, marked, places

MOST_TRACKS, MOST_LINES = 16, 40
"""A puzzle with more distinct lines than this is not built from a stock of them."""
TRIAL, LEAST_USES = 3, 2.5
"""After so many tracks, most line must be accounted for, or their strokes be in so many panels each."""
MOST_FRUITLESS = 3
"""When so many tracks in a row give no stroke, the seeds that are left are crumbs."""
MOSTLY = 0.6
CLAIM_LEEWAY = 0.9
"""In steps between ways."""

_SAMPLE = (np.arange(12) + 0.5) / 12
"""The points that stand for a trace, as shares of its length."""
_SIDEWAYS = np.arange(-SLACK - 0.5, SLACK + 1, 0.7, dtype=np.float32)[:, None, None]
_CLAIMED_WAYS = way_bits(CLAIM_LEEWAY)


def follow(survey: Survey, seeds: Indices, pivot: complex, loops: list[Piece]) -> list[Piece] | None:
    """The strokes along those of the survey's traces that are `seeds`, but for the `loops`. None in free drawings."""
    traces, claims = survey.traces, _Claims(len(survey.drawn))
    for loop in loops:
        claims.add_loop(loop)
    sizes = traces.sizes[seeds]
    sample = (traces.starts[seeds, None] + _SAMPLE * sizes[:, None]).astype(np.intp)
    where, headings = traces.pixels[sample] % PAGE_AREA, traces.headings[sample]
    popularity = survey.seen(where, headings).sum(axis=0, dtype=np.uint8).sum(axis=1) * sizes
    left = np.argsort(-popularity.astype(np.intp), kind="stable")
    found: list[list[Piece]] = []
    while len(left := left[~claims.hold(where[left], headings[left], traces.panels[seeds[left]])]):
        if _are_free(found, sizes[left].sum() / sizes.sum()):
            return None
        if found[-MOST_FRUITLESS:] == [[]] * MOST_FRUITLESS:
            break
        seed, left = seeds[left[0]], left[1:]
        found.append(_unclaimed(track_of(seed, pivot, survey), traces.panels[seed], survey, claims))
    return [stroke for strokes in found for stroke in strokes]


class _Claims:
    """By place and panel, the ways of the lines that already belong to a stroke."""

    def __init__(self, count: int) -> None:
        self._ways = np.zeros((PAGE_AREA, count), np.uint8)

    def add(self, points: Points, headings: Headings, panels: Flags) -> None:
        """Some lines, each in its own panels."""
        band = places(points + _SIDEWAYS * NORMALS.take(headings))
        self._set(band, _CLAIMED_WAYS.take(headings)[..., None] * panels[:, None])

    def add_loop(self, loop: Piece) -> None:
        """Where loops graze each other, thinning leaves bits of line that run any way."""
        self._set(np.flatnonzero(dilated(marked(places(loop.points)), REACH).view(bool)), loop.panels * np.uint8(255))

    def _set(self, where: Indices, ways: Mask) -> None:
        row = f"V{self._ways.shape[1]}"  # Whole rows are written several times faster than their bytes.
        self._ways.view(row).put(where, (self._ways.take(where, axis=0) | ways).view(row))

    def hold(self, where: Indices, headings: Headings, panels: Indices) -> Flags:
        """Which of some lines, each in one panel, are mostly claimed."""
        claimed = self._ways.take(where * self._ways.shape[1] + panels[:, None]) & WAY_BIT.take(headings)
        return np.asarray((claimed != 0).sum(axis=1) > MOSTLY * where.shape[1])

    def cover(self, where: Indices, headings: Headings, panels: Flags) -> Flags:
        """Which of some lines, each in its own panels, are mostly claimed. A long one must be so in each."""
        claimed = self._ways.take(where, axis=0) & WAY_BIT.take(headings)[..., None]
        shares = np.full(where.shape[1], 1 / where.shape[1], np.float32) @ (claimed != 0).astype(np.float32)
        mostly = ((shares - MOSTLY) * panels).sum(axis=1) >= 0
        in_each = ((shares > 1 - MOSTLY) | ~panels).all(axis=1)
        return np.asarray(mostly & (in_each | (where.shape[1] < LONG_LINE)))


def _unclaimed(track: Track, panel: int, survey: Survey, claims: _Claims) -> list[Piece]:
    """The new strokes on a track and its copies, which are then claimed."""
    where = places(track.points)
    sightings = survey.along(where, track.headings)
    bare, strokes = sightings[1], []
    lacking = bare[survey.drawn].any(axis=0)
    for span, having in cut(sightings, panel, track.middle):
        apart = np.s_[: track.distinct, span]
        new = np.flatnonzero(~claims.cover(where[apart], track.headings[apart], having[: track.distinct]))
        claims.add(track.points[new, span], track.headings[new, span], having[new])
        # A line that no panel is seen to lack is in all of them, though areas may hide most of it.
        panels = np.where(lacking[new, span].any(axis=1, keepdims=True), having[new], survey.drawn)
        strokes += [Piece("stroke", *each) for each in zip(track.points[new, span], panels, strict=True)]
    if not strokes or bare[panel, 0, track.middle]:  # A mere rule, which no panel need follow again.
        claims.add(track.points[:1], track.headings[:1], np.ones((1, len(survey.drawn)), bool))
    return strokes


def _are_free(found: list[list[Piece]], left: float) -> bool:
    """Whether the drawings are no stock of lines, from the strokes of each track so far and the share of line left."""
    uses = [int(np.count_nonzero(stroke.panels)) for strokes in found for stroke in strokes]
    if len(found) >= MOST_TRACKS or len(uses) > MOST_LINES:
        return True
    return len(found) >= TRIAL and left > 1 / 2 and sum(uses) < LEAST_USES * len(uses)
