"""Guesses where shapes may lie in a tangle of ink: small ones from its blobs, large ones from its edges."""

from bisect import bisect
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from autorel_observer.figures.fitting.edges import as_points, sampled
from autorel_observer.figures.fitting.snapping import HALF_LINE
from autorel_observer.figures.fitting.templates import NAMED, TEMPLATES, Placings
from autorel_observer.figures.ink import MIN_CONTRAST, Image, depth_in

MIN_RADIUS = 3.6
"""A crossing of thin lines holds a smaller circle."""
MIN_MERIT = 0.5
MERIT_LEEWAY = 0.2
"""The shapes round one blob whose merit is this near the best are all tried."""
MIN_ON_INK = 0.75
MAX_STAR_INRADIUS = 12
"""A larger star shows that its points are not quite the template's."""
MAX_EDGES = 24
MAX_PLACES = 24
_FACE_AREAS = (0, 40, 160, 640)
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
_TURNS = np.exp(1j * np.radians(10 * _STEP))
_OF_SHAPE = np.arange(len(_SOUGHT))[:, None] == _SHAPE
_PEAK = np.ones((7, 7), np.uint8)


class Tangle(NamedTuple):
    """The pictures of a tangle that are probed."""

    tone: Image
    bold: Image
    """The same, grown by a pixel, so that a probe does not just miss a thin line."""
    ink: Image
    """The mask of all that differs from the ground."""
    lines: Image
    """The mask of its strongest part."""


def guesses(tangle: Tangle) -> Placings:
    contours, links = cv2.findContours(tangle.lines, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    blobs = _around_blobs(tangle)
    if not contours or links[0, :, 3].max() < 0:  # With no face, no outlines cross, and each shape is a blob.
        return blobs
    return Placings.joined([_between_edges(tangle, contours), blobs])


def _placed(shapes: Image, centres: Image, inradii: Image, turns: Image) -> Placings:
    """`shapes` index _SOUGHT, and `inradii` reach to the edge of the ink."""
    turns = turns * (inradii - HALF_LINE) / _INRADII[shapes]
    return Placings(_KINDS[shapes], centres.astype(np.complex64), turns.astype(np.complex64))


def _merit(tangle: Tangle, placings: Placings) -> Image:
    """Roughly the share of each outline that is an outer edge of ink; 0 if much of it is on no ink at all."""
    points, normals = placings.probes(HALF_LINE - 1.3, step=3)
    inner = sampled(tangle.bold, points, cv2.INTER_NEAREST)
    falls = cv2.subtract(inner, sampled(tangle.tone, points + 3.2 * normals))
    mean = np.full(points.shape[1], 1 / points.shape[1], np.float32)
    merit = np.minimum(falls, 3 * MIN_CONTRAST) @ mean / (3 * MIN_CONTRAST)
    centred = sampled(tangle.tone, points) @ mean / 255
    return np.where((inner > MIN_CONTRAST) @ mean > MIN_ON_INK, 0.8 * merit + 0.2 * centred, 0)


def _around_blobs(tangle: Tangle) -> Placings:
    """For the largest circle in each blob, the shapes around it that fit nearly best, each at its best turn."""
    circles = _incircles(tangle.ink) or [(0j, MIN_RADIUS)]  # With no blob, one in the empty corner finds nothing.
    centres, inradii = (np.array(values) for values in zip(*circles, strict=True))
    circle, pose = np.divmod(np.arange(len(circles) * len(_SHAPE)), len(_SHAPE))
    placings = _placed(_SHAPE[pose], centres[circle], inradii[circle], _TURNS[pose])
    merit = _merit(tangle, placings).reshape(len(circles), 1, -1) * _OF_SHAPE  # (circle, shape, pose)
    merit[:, -1] *= inradii[:, None] < MAX_STAR_INRADIUS
    best, top = merit.argmax(axis=2), merit.max(axis=2)
    circle, shape = ((top > MIN_MERIT) & (top > top.max(axis=1, keepdims=True) - MERIT_LEEWAY)).nonzero()
    return placings[circle * len(_SHAPE) + best[circle, shape]]


def _incircles(ink: Image) -> list[tuple[complex, float]]:
    contours, links = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    stages: dict[int, list[Image]] = {0: []}
    for contour, holder in zip(contours, links[0, :, 3].tolist() if contours else (), strict=True):
        if holder >= 0:
            stages.setdefault(bisect(_FACE_AREAS, cv2.contourArea(contour)), []).append(contour)
    blobs = ink.copy()
    circles: list[tuple[complex, float]] = []
    for _, faces in sorted(stages.items()):
        for face in faces:
            cv2.fillPoly(blobs, [face], 1)
        for centre, radius in _deepest(blobs):
            if all(abs(centre - other) + abs(radius - size) > 1.5 for other, size in circles):
                circles.append((centre, radius))
    return circles[:MAX_PLACES]


def _deepest(blobs: Image) -> list[tuple[complex, float]]:
    depth = depth_in(blobs)
    peaks = depth >= np.maximum(cv2.dilate(depth, _PEAK), MIN_RADIUS)
    ys, xs = np.divmod(np.flatnonzero(peaks), depth.shape[1])
    centres, radii = xs + 1j * ys, depth[ys, xs]
    circles: list[tuple[complex, float]] = []
    while len(radii) and len(circles) < MAX_PLACES:
        best = radii.argmax()
        circles.append((complex(centres[best]), float(radii[best]) - 0.2))
        apart = np.abs(centres - centres[best]) > radii[best]
        centres, radii = centres[apart], radii[apart]
    return circles


def _between_edges(tangle: Tangle, contours: Sequence[Image]) -> Placings:
    """The best of the shapes that have three of the ink's straight edges for sides, or for tangents."""
    middles, normals = _edges(contours)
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
    return _distinct(placings, inradii[triple], tangle) if len(placings) else placings


def _distinct(placings: Placings, inradii: Image, tangle: Tangle) -> Placings:
    merit = _merit(tangle, placings)
    left = np.argsort(-merit)[: np.count_nonzero(merit > MIN_MERIT)]
    kept: list[int] = []
    while len(left) and len(kept) < MAX_PLACES:
        kept.append(best := left[0])
        apart = np.abs(placings.centre[left] - placings.centre[best]) + np.abs(inradii[left] - inradii[best])
        left = left[(apart > 4) | (placings.kind[left] != placings.kind[best])]
    return placings[kept]


def _edges(contours: Sequence[Image]) -> tuple[Image, Image]:
    """The ink's longest straight edges, joined across breaks: their middles, and their normals away from the ink."""
    loops = [cv2.approxPolyDP(contour, 1.3, closed=True) for contour in contours]
    starts = as_points(np.concatenate(loops))
    steps = as_points(np.concatenate([part for loop in loops for part in (loop[1:], loop[:1])])) - starts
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
