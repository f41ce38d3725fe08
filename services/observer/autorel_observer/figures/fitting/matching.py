"""Says which template, if any, a figure's edges follow, and so measures it to a fraction of a pixel."""

import cmath
import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from autorel_observer.figures.fitting.edges import PROBES, Edges
from autorel_observer.figures.fitting.templates import TEMPLATES, TRACKS, Placings, Template
from autorel_observer.figures.ink import Image

PIXEL_MISFIT = 0.03
"""What pixels alone cause: smaller differences in fit mean nothing."""
CLEAR_MISFIT = 0.15
BITE = 2.5
"""A point that misses by so many tolerances belongs to something else."""
EDGE_WEIGHT = 6
"""Half the number of independent probes: the power by which a better fit multiplies a shape's odds."""
MAX_STRETCH = 0.1
"""Authors stretch polygons to fill a box. A stretched square or circle, though, is another shape."""
MIN_STRETCH = 0.6
"""In pixels. Corners that were rounded to whole ones explain less."""
MIN_STRETCHED = 14
"""Under this radius, such a stretch is lost among the pixels."""
MAX_CANDIDATES = 4
LEGIBLE_MARGIN = 6
"""Until a figure is so much larger than its template's smallest, chance ripples pass for its corners."""
_NEXT = np.arange(1, PROBES + 1) % PROBES
_SMALLEST = np.array([template.smallest for template in TEMPLATES])
_PRIORS = np.array([template.prior for template in TEMPLATES])
_UNEXPECTED = np.array([not (each.regular or each.name == "five-pointed star") for each in TEMPLATES])
"""Tangles are not searched for these."""


class Match(NamedTuple):
    """The template that fits a figure best. Lengths are pixels."""

    template: Template
    odds: dict[str, float]
    """Of each name that was tried."""
    centre: complex
    turn: complex
    """Its radius and rotation, along the middle of a line of `line_width`."""
    line_width: float
    misfit: float
    """From 0 for a perfect fit to 1 for none."""
    bitten: float
    """The share of the edge that lies far from it."""
    gap: float
    """The usual distance of the edge from it, as a share of its radius."""
    partial: bool = False
    """Whether some of the outline is hidden."""

    @property
    def clear(self) -> bool:
        return self.misfit < CLEAR_MISFIT and not self.bitten

    @property
    def rotation(self) -> float:
        return math.degrees(cmath.phase(self.turn))

    def coincides(self, other: "Match") -> bool:
        return (
            self.template is other.template
            and abs(self.centre - other.centre) + abs(abs(self.turn) - abs(other.turn)) < 3
        )

    def contour(self, origin: complex, margin: float) -> Image:
        return self.template.contour(self.centre + origin, self.turn, margin)

    def radius(self, line_width: float) -> float:
        """To the middle of its line, if that is so wide."""
        return abs(self.turn) + (self.line_width - line_width) / 2 * self.template.growth


@dataclass
class Trials:
    """Templates that were fitted to figures, in the order of the figures."""

    owner: Image
    placings: Placings
    misses: Image
    """For each trial and probe, how many tolerances outside the template the edge lies."""

    @classmethod
    def fitted(cls, owner: Image, starts: Placings, edges: Edges, offsets: Image, trust: Image, rounds: int) -> Self:
        placings, misses = starts.fitted(edges.points[owner], trust[owner], offsets[owner], rounds)
        misses /= tolerance(placings.radius)[:, None]
        return cls(owner, placings, np.where(edges.found[owner], misses, -BITE))

    def best(self, misfits: Image, evidence: Image, line_widths: Image) -> list[Match]:
        """Each figure's match. `evidence` is the part of each misfit that tells one template from another."""
        smallest = _SMALLEST[self.placings.kind]
        legibility = ((self.placings.radius - smallest) / LEGIBLE_MARGIN + (smallest == 0)).clip(0.01, 1)
        odds = _PRIORS[self.placings.kind] * legibility / (evidence + PIXEL_MISFIT) ** EDGE_WEIGHT
        order = np.lexsort((odds, self.owner))
        best = order[np.bincount(self.owner).cumsum() - 1]
        placings, distances = self.placings[best], np.abs(self.misses[best])
        gaps = distances.sum(axis=1) / PROBES * tolerance(placings.radius) / placings.radius
        bitten = (distances > BITE).sum(axis=1) / PROBES
        measures = (placings.centre, placings.turn, line_widths, misfits[best], bitten, gaps)
        templates = [TEMPLATES[kind] for kind in placings.kind.tolist()]
        odds_by_name: list[dict[str, float]] = [{} for _ in templates]
        for owner, kind, each in zip(*(a[order].tolist() for a in (self.owner, self.placings.kind, odds)), strict=True):
            odds_by_name[owner][TEMPLATES[kind].name] = each
        return list(map(Match, templates, odds_by_name, *(each.tolist() for each in measures)))


def placings_of(matches: list[Match]) -> Placings:
    kinds = np.array([TEMPLATES.index(match.template) for match in matches], np.intp)
    return Placings(kinds, *np.array([(each.centre, each.turn) for each in matches], np.complex64).reshape(-1, 2).T)


def tolerance(radius: Image) -> Image:
    """The miss that careless drawing explains."""
    return np.asarray(0.75 + 0.01 * radius)


def misfit_of(misses: Image) -> Image:
    return np.asarray(np.minimum(np.square(misses), 1).sum(axis=1) / PROBES)


def matched(edges: Edges, line_widths: Image, crossed: Image | None = None) -> list[Match]:
    """The match of each whole figure. A width is negative where the edges are on the inner side of the line.

    Figures that are `crossed` by other ink were found in a tangle.
    """
    matches = _matched(edges, line_widths, crossed)
    rows = [row for row, match in enumerate(matches) if _may_be_stretched(match)]
    if not rows:
        return matches
    evened, stretches = _unstretched(edges[rows])
    radii = np.array([abs(matches[row].turn) for row in rows])
    (chosen,) = ((stretches * radii > MIN_STRETCH) & (stretches < MAX_STRETCH)).nonzero()
    if rows := [rows[index] for index in chosen]:
        for row, match in zip(rows, _matched(evened[chosen], line_widths[rows], None), strict=True):
            if match.clear and match.template.regular and match.template.sides not in (0, 4):
                matches[row] = match
    return matches


def _may_be_stretched(match: Match) -> bool:
    return not match.clear and match.gap < MAX_STRETCH and abs(match.turn) > MIN_STRETCHED


def _matched(edges: Edges, line_widths: Image, crossed: Image | None) -> list[Match]:
    offsets = np.asarray(line_widths / 2, np.float32)
    owner, starts = likely_placings(edges.points + edges.inward * np.abs(offsets)[:, None], crossed)
    trials = Trials.fitted(owner, starts, edges, offsets, edges.found, rounds=2)
    misfits = evidence = misfit_of(trials.misses)
    if crossed is not None:  # Most of the least misfit is then other ink, which tells against no shape.
        least = np.minimum.reduceat(misfits, np.searchsorted(owner, np.arange(len(crossed))))
        evidence = misfits - (0.8 * least * crossed)[owner]
    return trials.best(misfits, evidence, np.abs(line_widths))


def _unstretched(edges: Edges) -> tuple[Edges, Image]:
    """The edges, made as wide as they are high, and by what share each axis changed."""
    middles = edges.points.mean(axis=1, keepdims=True)
    spokes = edges.points - middles
    sweeps = (spokes.conj() * (spokes[:, _NEXT] - spokes[:, _NEXT - 2])).imag
    stretches = (sweeps * spokes**2).sum(axis=1) / (2 * (sweeps * np.abs(spokes) ** 2).sum(axis=1) + 1e-6)
    return edges.moved(-stretches[:, None] * spokes.conj()), np.abs(stretches)


def likely_placings(tracks: Image, crossed: Image | None = None) -> tuple[Image, Placings]:
    """For each anticlockwise track, the few templates with a like spectrum, laid on it; and whose each one is.

    The sizes of a track's harmonics change neither with its turn nor with the point at which it starts.
    """
    middles, spreads, spectra = _spectra(tracks)
    unlike = _squared_distances(np.abs(spectra[:, _LOW]), _SIZES)
    unlike += np.abs(tracks - middles[:, None]).max(axis=1, keepdims=True) < _SMALLEST
    if crossed is not None:
        unlike += crossed[:, None] & _UNEXPECTED
    ranked = np.sort(unlike)
    reach = np.minimum(ranked[:, MAX_CANDIDATES - 1], 2 * ranked[:, 0] + np.square(0.5 / spreads) + 1e-4)
    owner, kind = np.nonzero(unlike <= reach[:, None])
    overlaps = np.fft.ifft(spectra[owner] * _SPECTRA[kind].conj())
    best = overlaps[np.arange(len(owner)), np.abs(overlaps).argmax(axis=1)]
    turn = np.sign(best + 1e-9) * (spreads[owner] / _SPREADS[kind])
    return owner, Placings(kind, middles[owner] - turn * _MIDDLES[kind], turn)


def _squared_distances(rows: Image, others: Image) -> Image:
    return np.asarray(np.vecdot(rows, rows)[:, None] + np.vecdot(others, others) - 2 * rows @ others.T)


def _spectra(tracks: Image) -> tuple[Image, Image, Image]:
    """Each track's middle, its spread about that, and its harmonics at a spread of 1."""
    spectra = np.fft.fft(tracks, norm="forward")
    middles = spectra[:, 0].copy()
    spectra[:, 0] = 0
    spreads = np.sqrt(np.vecdot(spectra, spectra).real) + 1e-3
    return middles, spreads, spectra / spreads[:, None]


_LOW = np.r_[1:13, PROBES - 13 : PROBES]
_MIDDLES, _SPREADS, _SPECTRA = _spectra(TRACKS)
_SIZES = np.abs(_SPECTRA)[:, _LOW]
