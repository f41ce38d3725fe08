"""Finds the template that a partly hidden figure would follow, from the edges of what shows."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from autorel_observer.figures.fitting.edges import Edges, sampled
from autorel_observer.figures.fitting.matching import Match, Trials, likely_placings, placings_of
from autorel_observer.figures.fitting.templates import TEMPLATES, Placings
from autorel_observer.figures.ink import MIN_CONTRAST, Image

MAX_ASTRAY = 0.07
"""The share of the edge, or of the template, that may lie where the other rules it out."""
MIN_SHOWN = 0.4
"""The share of the edge that must follow the template."""
WELL_SHOWN = 0.65
"""With so much, no other template is looked for."""
CLOSE_MISFIT = 0.04
MOSTLY_HIDDEN = 0.6
"""A figure with others all round it lies on them."""
HIDDEN_WEIGHT = 0.12
"""How much it counts against a template that it runs on under another figure."""
HIDDEN_TRUST = 0.1
"""How much an edge that may be a cover's draws a template to it."""
TURN_STEP = 15
MAX_STARTS = 7
NOVELTY = 0.08
"""What it counts against a template that the puzzle shows it nowhere whole."""
_POSES = np.array(
    [
        (kind, turn)
        for kind, template in enumerate(TEMPLATES)
        for turn in range(0, 360 // template.symmetry if template.symmetry else 1, TURN_STEP)
        if template.symmetry <= 8
    ]
)
_KINDS, _TURNS = _POSES[:, 0], np.exp(1j * np.radians(_POSES[:, 1])).astype(np.complex64)
_HANDICAPS = np.array([template.prior**-0.35 for template in TEMPLATES])
"""Some odd shape lies near any scrap of outline, so the simple ones get a start."""


@dataclass(frozen=True)
class Glimpses:
    """What shows of some figures: the inner edges of their lines, anticlockwise and in their panels."""

    edges: Edges
    tone: Image
    origins: Image
    """Where each one's panel lies in `tone`."""
    grounds: Image
    """The tone of the ground around each."""
    line_width: float

    def __getitem__(self, rows: Image) -> "Glimpses":
        return replace(self, edges=self.edges[rows], origins=self.origins[rows], grounds=self.grounds[rows])

    def pooled(self, groups: list[list[int]], lengths: Image) -> "Glimpses":
        return replace(self[np.array([rows[0] for rows in groups])], edges=self.edges.pooled(groups, lengths))

    @property
    def hidden(self) -> Image:
        """Where another figure lies beyond the line, which may therefore be that figure's."""
        return np.asarray(np.abs(self.edges.beyond - self.grounds[:, None]) > MIN_CONTRAST / 2)


def is_convincing(match: Match, hidden: float) -> bool:
    """A cover turns a simple shape into something like an odd one, so an odd one must then fit closely."""
    return match.template.prior == 1 or match.misfit < CLOSE_MISFIT or hidden > MOSTLY_HIDDEN


def completions(glimpses: Glimpses, wholes: list[Match]) -> dict[int, Match]:
    """The matches that were found, by row. The puzzle's whole figures are the best hints, as figures recur."""
    found = _tried(glimpses, *likely_placings(glimpses.edges.points), wholes, WELL_SHOWN)
    hidden = glimpses.hidden.mean(axis=1)
    found = {row: match for row, match in found.items() if is_convincing(match, hidden[row])}
    for search, least in ((False, WELL_SHOWN), (True, WELL_SHOWN), (True, MIN_SHOWN)):
        rows = np.array([row for row in range(len(glimpses.origins)) if row not in found])
        known = [*wholes, *found.values()]
        if len(rows) and (known or search):
            rest = glimpses[rows]
            recurring = placings_of(_distinct(known))
            starts = [_starts(*each, recurring, search) for each in zip(rest.edges.points, rest.hidden, strict=True)]
            owner = np.repeat(np.arange(len(rows)), [len(each) for each in starts])
            found |= {
                int(rows[row]): match
                for row, match in _tried(rest, owner, Placings.joined(starts), known, least).items()
            }
    return found


def truncated(glimpses: Glimpses, matches: list[Match], wholes: list[Match]) -> dict[int, Match]:
    """Better matches, for faces that are all that shows of a figure which is seen better elsewhere in the puzzle.

    A triangle less its tip is a trapezoid, and a side that is just hidden makes a figure look smaller.
    """
    kept = _distinct(sorted(matches + wholes, key=lambda match: not match.partial))
    own, recurring = placings_of(matches), placings_of(kept)
    near = np.abs(own.centre[:, None] - recurring.centre) < recurring.radius / 2
    better_seen = np.greater.outer([match.partial for match in matches], [match.partial for match in kept])
    near &= (own.radius[:, None] < 0.95 * recurring.radius) | (better_seen & (own.kind[:, None] == recurring.kind))
    rows, others = np.nonzero(near)
    if not len(rows):
        return {}
    outside = recurring[others].distances(glimpses.edges.points[rows])[0] + glimpses.line_width / 2
    along, cut = np.abs(outside) < 1, glimpses.hidden[rows] & (outside < -1)
    likely = ((along | cut).mean(axis=1) > 1 - MAX_ASTRAY) & (along.mean(axis=1) > 0.5)
    return {row: kept[n]._replace(partial=True) for row, n in np.stack([rows, others], axis=1)[likely].tolist()}


def _distinct(matches: list[Match]) -> list[Match]:
    kept = {
        (match.template, round(match.centre.real / 3), round(match.centre.imag / 3), round(match.rotation / 10)): match
        for match in matches
    }.values()
    return list(kept)


def _starts(points: Image, hidden: Image, recurring: Placings, search: bool) -> Placings:
    """The placings that come nearest: of those that recur and, in a search, of every template at every turn."""
    pools = [(recurring, 2)]
    if search:
        (x, y), radius = cv2.minEnclosingCircle(points.view(np.float32).reshape(-1, 2))
        covered = np.exp(1j * np.angle((points - complex(x, y)) @ hidden))
        for growth in (0, 0.2):  # The circle round what shows is too small if a cover hides a corner.
            centres = np.full(len(_KINDS), complex(x, y) + growth * radius * covered, np.complex64)
            pools.append((Placings(_KINDS, centres, _TURNS * (radius * (1 + growth) + 2)), MAX_STARTS))
    chosen = []
    for pool, count in pools:
        if len(pool):
            outside = pool.distances(points[None, ::3])[0] + 1
            reach = 2 + 0.1 * pool.radius[:, None]
            costs = np.minimum(np.abs(outside) / reach, np.where(hidden[::3] & (outside < 0), 0.6, 2))
            order = (costs.sum(axis=1) * _HANDICAPS[pool.kind]).argsort()
            bests = np.sort(np.unique(pool.kind[order], return_index=True)[1])  # One of each template.
            chosen.append(pool[order[bests[:count]]])
    return Placings.joined(chosen)


def _tried(glimpses: Glimpses, owner: Image, starts: Placings, known: list[Match], least: float) -> dict[int, Match]:
    widths = np.full(len(glimpses.origins), glimpses.line_width, np.float32)
    trust = glimpses.edges.found * np.where(glimpses.hidden, HIDDEN_TRUST, 1).astype(np.float32)
    trials = Trials.fitted(owner, starts, glimpses.edges, -widths / 2, trust, rounds=5)
    off = np.abs(trials.misses) > 1
    under_cover = glimpses.hidden[owner] & (trials.misses < 0)
    astray = (np.abs(trials.misses) > 1.5) & ~under_cover
    under = sampled(glimpses.tone, trials.placings.probes()[0] + glimpses.origins[owner, None])
    overhang = np.abs(under - glimpses.grounds[owner, None]) < MIN_CONTRAST
    sound = (np.maximum(astray.mean(axis=1), overhang.mean(axis=1)) < MAX_ASTRAY) & (off.mean(axis=1) < 1 - least)
    novel = np.bincount(placings_of(known).kind, minlength=len(TEMPLATES))[trials.placings.kind] == 0
    misfits = np.minimum(np.square(trials.misses), 1) * np.where(under_cover, HIDDEN_WEIGHT, 1)
    misfits = misfits.mean(axis=1) + 2 * (astray.mean(axis=1) + overhang.mean(axis=1))
    matches = trials.best(misfits, np.where(sound, misfits + NOVELTY * novel, 100), widths)
    return {row: matches[row]._replace(partial=True) for row in np.unique(owner[sound]).tolist()}
