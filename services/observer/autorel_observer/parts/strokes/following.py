"""Follow lines, the commonest first, until each belongs to a stroke."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.piece import Piece
from autorel_observer.parts.stack import PAGE_AREA, Flags, Indices, Mask, Points, places
from autorel_observer.parts.strokes.cutting import LONG_LINE, cut
from autorel_observer.parts.strokes.survey import SLACK, Survey, heading_bits
from autorel_observer.parts.strokes.tracks import Track, track_of
from autorel_observer.parts.tracing import Traces

MOST_TRACKS, MOST_LINES = 16, 40
"""A puzzle with more distinct lines than this is not built from a stock of them."""
PROMINENT = 0.2
"""In such a puzzle, the share of the fullest track's ink that another must hold to be kept."""
MOSTLY = 0.6
CLAIM_LEEWAY = 0.9
"""In steps of heading."""

_SIDEWAYS = 1j * np.arange(-SLACK - 0.5, SLACK + 1, 0.7, dtype=np.float32)[:, None]


def follow(traces: Traces, seeds: Indices, survey: Survey, pivot: complex, loops: list[Piece]) -> list[Piece]:
    """The strokes along the traces `seeds`, other than the `loops`."""
    claims = _Claims(len(survey.hidden))
    for loop in loops:
        claims.add(loop.points, np.angle(np.roll(loop.points, -2) - np.roll(loop.points, 2)), loop.panels)
    where, bits = places(traces.points), heading_bits(traces.headings)
    found: list[list[Piece]] = []
    for seed in seeds[np.argsort(-survey.popularity[seeds], kind="stable")].tolist():
        span, panel = traces.span(seed), traces.panels[seed]
        if claims.cover(where[span], bits[span], panel):
            continue
        found.append(_unclaimed(track_of(traces, seed, pivot, survey), panel, survey, claims))
        if len(found) > MOST_TRACKS or sum(map(len, found)) > MOST_LINES:
            found = _prominent(found)
            break
    return [stroke for strokes in found for stroke in strokes]


class _Claims:
    """Which lines of which panels already belong to a stroke."""

    def __init__(self, count: int) -> None:
        self._directions = np.zeros((PAGE_AREA, count), np.uint8)

    def add(self, points: Points, headings: NDArray[Any], panels: Flags) -> None:
        band = places(points + _SIDEWAYS * np.exp(1j * headings))
        self._directions[band] |= heading_bits(headings, CLAIM_LEEWAY)[:, None] * panels

    def cover(self, where: Indices, bits: Mask, panels: Indices) -> bool:
        """Whether a line is mostly claimed, in one panel or in a column of them. A long one must be so in each."""
        claimed = self._directions[where, panels] & bits
        if np.count_nonzero(claimed) <= MOSTLY * claimed.size:
            return False
        if claimed.ndim == 1 or len(where) < LONG_LINE:
            return True
        return bool(np.count_nonzero(claimed, axis=1).min() > (1 - MOSTLY) * len(where))


def _unclaimed(track: Track, panel: int, survey: Survey, claims: _Claims) -> list[Piece]:
    """The new strokes on a track and its copies, which are then claimed."""
    where, bits = places(track.points), heading_bits(track.headings)
    sightings = survey.along(where, bits)
    strokes = []
    for span, having in cut(sightings, panel, track.middle):
        for copy, panels in enumerate(having[: track.distinct]):
            if panels.any() and not claims.cover(where[copy, span], bits[copy, span], np.argwhere(panels)):
                claims.add(track.points[copy, span], track.headings[copy, span], panels)
                # A line that no panel is seen to lack is in all of them, though areas may hide most of it.
                everywhere = not sightings.bare[copy, survey.drawn, span].any()
                strokes.append(Piece("stroke", track.points[copy, span], survey.drawn if everywhere else panels))
    if not strokes or sightings.bare[0, panel, track.middle]:  # A mere rule, which no panel need follow again.
        claims.add(track.points[0], track.headings[0], np.ones(len(survey.hidden), bool))
    return strokes


def _prominent(found: list[list[Piece]]) -> list[list[Piece]]:
    """Of a drawing too varied to take apart, the tracks that hold most ink."""
    inks = [sum(len(stroke.points) * stroke.panels.sum() for stroke in strokes) for strokes in found]
    return [strokes for strokes, ink in zip(found, inks, strict=True) if ink >= PROMINENT * max(inks)]
