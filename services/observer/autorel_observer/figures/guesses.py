"""Guesses where regular shapes may lie in a tangle of ink: small ones from its blobs, large ones from its edges."""

from dataclasses import replace
from functools import cache
from itertools import combinations

import cv2
import numpy as np

from autorel_observer.figures.edges import sampled
from autorel_observer.figures.ink import MIN_CONTRAST, Image, depth_in, grown
from autorel_observer.figures.polygons import Polygons

MIN_RADIUS = 3.6
"""A crossing of thin lines holds a smaller circle."""
MIN_MERIT = 0.45
MAX_EDGES = 28
MAX_PLACES = 24
_FACE_AREAS = (0, 40, 160, 640, np.inf)
"""Enclosed faces are filled in up to each of these areas in turn, so that hollow shapes of every size become blobs."""
_SIDES = np.array([0, 3, 4, 5, 6, 8])
_TURNS = np.array([(sides, step) for sides in _SIDES for step in range(36 // sides if sides else 1)])
"""Each shape at every tenth degree of its distinct turns."""
_LARGE = 1000
_UPRIGHT = Polygons(np.arange(9), np.zeros(9, complex), np.full(9, _LARGE), np.zeros(9)).probes()
_POINTS, _NORMALS = (_UPRIGHT[0][:, ::2] / _LARGE).astype(np.complex64), _UPRIGHT[1][:, ::2].astype(np.complex64)
"""Probes on each polygon of apothem 1, by its number of sides."""


def guesses(tone: Image, ink: Image, lines: Image) -> Polygons:
    """`ink` is all that differs from the ground, and `lines` its strongest part."""
    return Polygons.joined([_between_edges(tone, lines), _around_blobs(tone, ink)])


def _merit(tone: Image, polygons: Polygons) -> Image:
    """Roughly the share of each outline that is an outer edge of ink; 0 if much of it is on no ink at all."""
    turn = np.exp(1j * polygons.facing).astype(np.complex64)[:, None]
    scale = (polygons.apothem - 1.3).astype(np.float32)[:, None]
    points = polygons.centre.astype(np.complex64)[:, None] + scale * turn * _POINTS[polygons.sides]
    inner = sampled(grown(tone), points)
    falls = cv2.subtract(inner, sampled(tone, points + 3.2 * turn * _NORMALS[polygons.sides]))
    mean = np.full(points.shape[1], 1 / points.shape[1], np.float32)
    merit = np.minimum(falls, 3 * MIN_CONTRAST) @ mean / (3 * MIN_CONTRAST)
    centred = sampled(tone, points) @ mean / 255
    return np.where((inner > MIN_CONTRAST) @ mean > 0.75, 0.8 * merit + 0.2 * centred, 0)


def _around_blobs(tone: Image, ink: Image) -> Polygons:
    """For the largest circle in each blob, the shapes around it that fit nearly best, each at its best turn."""
    circles = _incircles(ink) or [(0j, MIN_RADIUS)]  # With no blob, one in the empty corner finds nothing.
    centres, apothems = (np.repeat(values, len(_TURNS)) for values in zip(*circles, strict=True))
    sides, steps = np.tile(_TURNS, (len(circles), 1)).T
    polygons = Polygons(sides, centres, apothems, np.radians(10 * steps))
    merit = _merit(tone, polygons).reshape(len(circles), -1)
    best = np.stack([(merit * (_TURNS[:, 0] == count)).argmax(axis=1) for count in _SIDES], axis=1)
    top = np.take_along_axis(merit, best, axis=1)
    circle, kind = np.nonzero((top > MIN_MERIT) & (top > top.max(axis=1, keepdims=True) - 0.2))
    return polygons[circle * len(_TURNS) + best[circle, kind]]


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


def _between_edges(tone: Image, lines: Image) -> Polygons:
    """The best of the shapes that have three of the ink's straight edges for sides, or for tangents."""
    middles, normals = _edges(lines)
    triples = _triples(len(normals))
    turns = normals[triples] * normals[np.roll(triples, 1, axis=1)].conj()
    around = (turns.imag.min(axis=1) * turns.imag.max(axis=1) > -0.1) & (np.abs(turns.imag.sum(axis=1)) > 1)
    triples, turns = triples[around], turns[around]
    rows = np.stack([normals.real, normals.imag, np.ones(len(normals))], axis=1)
    x, y, apothems = np.linalg.solve(rows[triples], (middles * normals.conj()).real[triples, None])[..., 0].T
    centres = x + 1j * y
    near = np.abs(middles[triples] - centres[:, None]).max(axis=1) < 1.8 * apothems
    astray = np.abs(np.angle(np.exp(1j * np.angle(turns)[..., None] * _SIDES))).max(axis=1) / np.maximum(1, _SIDES)
    triple, kind = np.nonzero((astray < 0.1) & (near & (apothems > 2 * MIN_RADIUS))[:, None])
    polygons = Polygons(_SIDES[kind], centres[triple], apothems[triple], np.angle(normals[triples[triple, 0]]))
    return _distinct(replace(polygons, apothem=polygons.apothem + 0.4), tone) if len(polygons) else polygons


def _distinct(polygons: Polygons, tone: Image) -> Polygons:
    merit = _merit(tone, polygons)
    left = np.argsort(-merit)[: np.count_nonzero(merit > MIN_MERIT)]
    kept: list[int] = []
    while len(left) and len(kept) < MAX_PLACES:
        best = left[0]
        kept.append(best)
        apart = np.abs(polygons.centre[left] - polygons.centre[best]) + np.abs(
            polygons.apothem[left] - polygons.apothem[best]
        )
        left = left[(apart > 4) | (polygons.sides[left] != polygons.sides[best])]
    return polygons[kept]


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
    return np.array(list(combinations(range(edges), 3)), np.intp).reshape(-1, 3)
