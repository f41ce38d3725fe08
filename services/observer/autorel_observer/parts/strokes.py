"""Find the strokes that a puzzle's line drawings are made of.

A loop that stands alone in some panel is one stroke, and is looked for in the tangles of the others. What is then left
of the tangles is followed, longest line first, until every line belongs to a stroke.
"""

from dataclasses import replace

import cv2
import numpy as np

from autorel_observer.parts.cutting import LONG_LINE, SHORTEST_STROKE, cut
from autorel_observer.parts.ink import Ink
from autorel_observer.parts.layers import overlaid_figures
from autorel_observer.parts.linework import Linework
from autorel_observer.parts.piece import Piece, flagged
from autorel_observer.parts.stack import CENTRE, PAGE_AREA, Flags, Indices, Mask, Points, places, square
from autorel_observer.parts.survey import SLACK, Survey, heading_bits
from autorel_observer.parts.tracing import Traces
from autorel_observer.parts.tracks import Track, track_of

FEW_LOOPS, MOST_LOOPS = 6, 16
MOST_TRACKS = 24
MOST_LINES = 44
PROMINENT = 0.2
"""A puzzle with more distinct lines than this is not built from a stock of them."""
LONGEST_GAP = 6
"""How many points of a loop a tangle may lack, and still hold it."""
MOSTLY = 0.6
ALL_BUT_CORNERS = 0.85

_SIDEWAYS = 1j * np.arange(-SLACK - 0.5, SLACK + 1, 0.7, dtype=np.float32)[:, None]


def find_strokes(ink: Ink, linework: Linework, pivot: complex) -> list[Piece]:
    traces = linework.traces
    if is_overlay(ink, linework):
        return [Piece("stroke", *layer) for layer in overlaid_figures(ink, traces)]
    loops = _distinct_loops(linework, ink.count)
    seeds = linework.tangled & (traces.sizes >= SHORTEST_STROKE - SLACK)
    if len(loops) > FEW_LOOPS and traces.sizes[linework.tangled].sum() < MOSTLY * traces.sizes.sum():
        # Among many figures that stand apart, a tangle is two that happen to touch, or a line laid over them.
        seeds &= traces.straight & (traces.sizes >= LONG_LINE)
    if len(loops) > MOST_LOOPS:
        loops = []
    if not seeds.any():
        return loops
    known = np.zeros_like(ink.lines)
    survey = Survey(ink, linework, known)
    near_tangle = cv2.dilate(linework.tangle, square(2 * SLACK + 1)).reshape(ink.count, -1)
    loops = [replace(loop, panels=loop.panels | _holding(loop, near_tangle, survey)) for loop in loops]
    seeds &= ~survey.hidden[traces.panels, places(traces.middles)] | (traces.sizes >= LONG_LINE)
    lines = _follow(traces, np.flatnonzero(seeds), survey, _Claims(ink.count, loops), pivot)
    return [loop for loop in loops if not _made_of(loop, lines)] + lines


def find_lines_over(ink: Ink, linework: Linework, known: Mask) -> list[Piece]:
    """The strokes other than the outlines that are `known` already."""
    traces = linework.traces
    outlined = known.reshape(ink.count, -1)[traces.spread(traces.panels), places(traces.points)]
    loose = traces.sizes - np.add.reduceat(outlined, traces.starts, dtype=np.intp)
    seeds = np.flatnonzero((loose >= SHORTEST_STROKE) & (2 * loose > traces.sizes))
    return _follow(traces, seeds, Survey(ink, linework, known), _Claims(ink.count, []), CENTRE)


def is_overlay(ink: Ink, linework: Linework) -> bool:
    """Whether the lines are mostly those of closed figures that cross."""
    sizes = linework.traces.sizes
    return bool(sizes[linework.tangled].sum() > (1 - MOSTLY) * sizes.sum() and len(linework.ends) < ink.count / 2)


def _distinct_loops(linework: Linework, count: int) -> list[Piece]:
    loops = linework.loops
    sets = loops.repeats(np.zeros(len(loops)))
    return [Piece("stroke", loops[first], flagged(loops.panels[same], count)) for first, same in sets]


def _holding(loop: Piece, near_tangle, survey: Survey) -> Flags:
    """The panels in which a loop is crossed or touched by other ink."""
    where = places(loop.points)
    seen = near_tangle.take(where, axis=1)
    lacking = len(where) - (seen | survey.hidden.take(where, axis=1)).sum(axis=1)
    return np.asarray((lacking <= LONGEST_GAP * min(1, len(where) / 150)) & (seen.sum(axis=1) > len(where) / 2))


def _made_of(loop: Piece, lines: list[Piece]) -> bool:
    """Whether a loop is just lines that other panels have apart."""
    sides = [line.points[::2] for line in lines if line.panels[loop.panels].all()]
    if not sides:
        return False
    distances = np.abs(loop.points[::4, None] - np.concatenate(sides)).min(axis=1)
    return bool((distances <= SLACK + 1).mean() >= ALL_BUT_CORNERS)


class _Claims:
    """Which lines of which panels already belong to a stroke."""

    def __init__(self, count: int, loops: list[Piece]) -> None:
        self._directions = np.zeros((PAGE_AREA, count), np.uint8)
        for loop in loops:
            self.add(loop.points, np.angle(np.roll(loop.points, -2) - np.roll(loop.points, 2)), loop.panels)

    def add(self, points: Points, headings, panels: Flags) -> None:
        band = places(points + _SIDEWAYS * np.exp(1j * headings))
        self._directions[band] |= heading_bits(headings, 0.9)[:, None] * panels

    def cover(self, where, bits, panels) -> bool:
        claimed = self._directions[where, panels] & bits
        return np.count_nonzero(claimed) > MOSTLY * claimed.size


def _follow(traces: Traces, seeds: Indices, survey: Survey, claims: _Claims, pivot: complex) -> list[Piece]:
    where, bits = places(traces.points), heading_bits(traces.headings)
    found: list[list[Piece]] = []
    for seed in seeds[np.argsort(-survey.popularity[seeds], kind="stable")]:
        span = traces.span(seed)
        if claims.cover(where[span], bits[span], traces.panels[seed]):
            continue
        found.append(_unclaimed(track_of(traces, seed, pivot, survey), traces.panels[seed], survey, claims))
        if len(found) > MOST_TRACKS or sum(map(len, found)) > MOST_LINES:
            found = _prominent(found)
            break
    return [stroke for strokes in found for stroke in strokes]


def _prominent(found: list[list[Piece]]) -> list[list[Piece]]:
    """Of a drawing too varied to take apart, the tracks that hold most ink, such as a lattice laid over figures."""
    inks = [sum(len(stroke.points) * stroke.panels.sum() for stroke in strokes) for strokes in found]
    return [strokes for strokes, ink in zip(found, inks, strict=True) if ink >= PROMINENT * max(inks)]


def _unclaimed(track: Track, panel: int, survey: Survey, claims: _Claims) -> list[Piece]:
    strokes = []
    where, bits = places(track.points), heading_bits(track.headings)
    sightings = survey.along(where, bits)
    for span, having in cut(sightings, panel, track.middle):
        for copy in having[: track.distinct].any(axis=1).nonzero()[0]:
            if not claims.cover(where[copy, span], bits[copy, span], having[copy].nonzero()[0][:, None]):
                claims.add(track.points[copy, span], track.headings[copy, span], having[copy])
                strokes.append(Piece("stroke", track.points[copy, span], having[copy]))
    if sightings.bare[0, panel, track.middle]:  # It was a mere rule, which no panel need follow again.
        claims.add(track.points[0], track.headings[0], np.ones(sightings.bare.shape[1], bool))
    return strokes
