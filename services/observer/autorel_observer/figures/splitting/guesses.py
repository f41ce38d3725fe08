"""Guesses where shapes may lie in a tangle of ink: small ones from its blobs, large ones from its edges."""

from functools import cache
from itertools import combinations

import cv2
import numpy as np

from autorel_observer.figures.fitting.edges import sampled
from autorel_observer.figures.fitting.snapping import HALF_LINE
from autorel_observer.figures.fitting.templates import NAMED, TEMPLATES, Placings
from autorel_observer.figures.ink import MIN_CONTRAST, Image, depth_in, grown

MIN_RADIUS = 3.6
"""A crossing of thin lines holds a smaller circle."""
MIN_MERIT = 0.45
MAX_STAR_INRADIUS = 12
"""A larger star shows that its points are not quite the template's."""
MAX_EDGES = 24
MAX_PLACES = 24
_FACE_AREAS = (0, 40, 160, 640, np.inf)
"""Enclosed faces are filled in up to each of these areas in turn, so that hollow shapes of every size become blobs."""
_POLYGONS = ("circle", "triangle", "square", "pentagon", "hexagon", "octagon")
_SOUGHT = [NAMED[name] for name in (*_POLYGONS, "five-pointed star")]
_KINDS = np.array([TEMPLATES.index(template) for template in _SOUGHT])
_INRADII = np.array([template.inradius for template in _SOUGHT], np.float32)
_SIDES = np.array([NAMED[name].symmetry for name in _POLYGONS], np.float32)
_FACINGS = np.array([np.exp(1j * np.angle(template.corners[:2].sum())) for template in _SOUGHT])
"""The outward normal of one side of each."""
_SHAPE, _STEP = np.array([(n, step) for n, each in enumerate(_SOUGHT) for step in range(36 // (each.symmetry or 36))]).T
"""Each shape at every tenth degree of its distinct turns."""


def guesses(tone: Image, ink: Image, lines: Image) -> Placings:
    """`ink` is all that differs from the ground, and `lines` its strongest part."""
    return Placings.joined([_between_edges(tone, lines), _around_blobs(tone, ink)])


def _placed(shapes: Image, centres: Image, inradii: Image, turns: Image) -> Placings:
    """`shapes` index _SOUGHT, and `inradii` reach to the edge of the ink."""
    turns = turns * (inradii - HALF_LINE) / _INRADII[shapes]
    return Placings(_KINDS[shapes], centres.astype(np.complex64), turns.astype(np.complex64))


def _merit(tone: Image, placings: Placings) -> Image:
    """Roughly the share of each outline that is an outer edge of ink; 0 if much of it is on no ink at all."""
    points, normals = placings.probes(HALF_LINE - 1.3, step=3)
    inner = sampled(grown(tone), points)
    falls = cv2.subtract(inner, sampled(tone, points + 3.2 * normals))
    mean = np.full(points.shape[1], 1 / points.shape[1], np.float32)
    merit = np.minimum(falls, 3 * MIN_CONTRAST) @ mean / (3 * MIN_CONTRAST)
    centred = sampled(tone, points) @ mean / 255
    return np.where((inner > MIN_CONTRAST) @ mean > 0.75, 0.8 * merit + 0.2 * centred, 0)


def _around_blobs(tone: Image, ink: Image) -> Placings:
    """For the largest circle in each blob, the shapes around it that fit nearly best, each at its best turn."""
    circles = _incircles(ink) or [(0j, MIN_RADIUS)]  # With no blob, one in the empty corner finds nothing.
    centres, inradii = (np.repeat(values, len(_SHAPE)) for values in zip(*circles, strict=True))
    turns = np.tile(np.exp(1j * np.radians(10 * _STEP)), len(circles))
    placings = _placed(np.tile(_SHAPE, len(circles)), centres, inradii, turns)
    merit = _merit(tone, placings).reshape(len(circles), 1, -1) * (np.arange(len(_SOUGHT))[:, None] == _SHAPE)
    merit[:, -1] *= inradii[:: len(_SHAPE), None] < MAX_STAR_INRADIUS
    best, top = merit.argmax(axis=2), merit.max(axis=2)
    circle, shape = np.nonzero((top > MIN_MERIT) & (top > top.max(axis=1, keepdims=True) - 0.2))
    return placings[circle * len(_SHAPE) + best[circle, shape]]


def _incircles(ink: Image) -> list[tuple[complex, float]]:
    contours, tree = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    faces = [contour for index, contour in enumerate(contours) if tree[0, index, 3] >= 0]
    stages = np.searchsorted(_FACE_AREAS, [cv2.contourArea(face) + 1 for face in faces])
    blobs = ink.copy()
    circles: list[tuple[complex, float]] = []
    for stage in sorted({0, *stages}):
        for face in np.flatnonzero(stages == stage).tolist():
            cv2.drawContours(blobs, faces, face, 1, cv2.FILLED)
        for centre, radius in _deepest(blobs):
            if all(abs(centre - other) + abs(radius - size) > 1.5 for other, size in circles):
                circles.append((centre, radius))
    return circles[:MAX_PLACES]


def _deepest(blobs: Image) -> list[tuple[complex, float]]:
    depth = depth_in(blobs)
    peaks = (depth > MIN_RADIUS) & (depth >= cv2.dilate(depth, np.ones((7, 7), np.uint8)))
    ys, xs = np.divmod(np.flatnonzero(peaks), depth.shape[1])
    centres, radii = xs + 1j * ys, depth[ys, xs]
    circles: list[tuple[complex, float]] = []
    while len(radii) and len(circles) < MAX_PLACES:
        best = radii.argmax()
        circles.append((complex(centres[best]), float(radii[best]) - 0.2))
        apart = np.abs(centres - centres[best]) > radii[best]
        centres, radii = centres[apart], radii[apart]
    return circles


def _between_edges(tone: Image, lines: Image) -> Placings:
    """The best of the shapes that have three of the ink's straight edges for sides, or for tangents."""
    middles, normals = (each.astype(np.complex64) for each in _edges(lines))
    triples = _triples(len(normals))
    sines = (normals[:, None] * normals.conj()).imag[triples[[1, 2, 0]], triples[[2, 0, 1]]]  # (edge, triple)
    around = (sines.min(axis=0) * sines.max(axis=0) > -0.1) & (np.abs(sines.sum(axis=0)) > 1)
    triples, sines = triples[:, around], sines[:, around]
    facings, reaches = normals[triples], (middles * normals.conj()).real[triples]
    # Cramer's rule, for the circle that touches all three.
    inradii = (sines * reaches).sum(axis=0) / sines.sum(axis=0)
    centres = 1j * (reaches * (facings[[1, 2, 0]] - facings[[2, 0, 1]])).sum(axis=0) / sines.sum(axis=0)
    near = (np.abs(middles[triples] - centres).max(axis=0) < 1.8 * inradii) & (inradii > 2 * MIN_RADIUS)
    facings, centres, inradii = facings[:, near], centres[near], inradii[near]
    turns = np.angle(facings * facings[[1, 2, 0]].conj())[..., None] * _SIDES / (2 * np.pi)
    triple, shape = np.nonzero(2 * np.pi * np.abs(turns - np.rint(turns)).max(axis=0) <= 0.1 * _SIDES)
    placings = _placed(shape, centres[triple], inradii[triple] + 0.4, facings[0, triple] / _FACINGS[shape])
    return _distinct(placings, inradii[triple], tone) if len(placings) else placings


def _distinct(placings: Placings, inradii: Image, tone: Image) -> Placings:
    merit = _merit(tone, placings)
    left = np.argsort(-merit)[: np.count_nonzero(merit > MIN_MERIT)]
    kept: list[int] = []
    while len(left) and len(kept) < MAX_PLACES:
        kept.append(best := left[0])
        apart = np.abs(placings.centre[left] - placings.centre[best]) + np.abs(inradii[left] - inradii[best])
        left = left[(apart > 4) | (placings.kind[left] != placings.kind[best])]
    return placings[kept]


def _edges(lines: Image) -> tuple[Image, Image]:
    """The ink's longest straight edges, joined across breaks: their middles, and their normals away from the ink."""
    contours = cv2.findContours(lines, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    loops = [cv2.approxPolyDP(contour, 1.3, closed=True)[:, 0] @ np.array([1, 1j]) for contour in contours]
    starts = np.concatenate(loops)
    steps = np.concatenate([np.append(loop[1:], loop[0]) for loop in loops]) - starts
    long = np.argsort(-np.abs(steps))[: min(4 * MAX_EDGES, np.count_nonzero(np.abs(steps) > 5))]
    middles, lengths, normals = (starts + steps / 2)[long], np.abs(steps[long]), 1j * steps[long] / np.abs(steps[long])
    aside = ((middles - middles[:, None]) * normals.conj()[:, None]).real
    in_line = (np.abs(aside) < 1.5) & (np.abs(normals - normals[:, None]) < 0.2)
    weights = (in_line * lengths)[~np.triu(in_line, 1).any(axis=0)]
    weights = weights[np.argsort(-weights.sum(axis=1))[:MAX_EDGES]]
    directions = weights @ normals
    return weights @ middles / weights.sum(axis=1), directions / np.abs(directions)


@cache
def _triples(edges: int) -> Image:
    return np.array(list(combinations(range(edges), 3)), np.intp).reshape(-1, 3).T.copy()
