"""Guesses where regular shapes may lie in a tangle of ink, as the circles that would just fit inside them."""

from functools import cache
from itertools import combinations

import cv2
import numpy as np

from autorel_observer.figures.ink import Image, depth_in

MIN_RADIUS = 3.6
"""A crossing of thin lines holds a smaller circle."""
MAX_EDGES = 26
MAX_GUESSES = 24
_FACE_AREAS = (0, 40, 160, 640, 2560, np.inf)
"""Enclosed faces are filled in up to each of these areas in turn, so that hollow shapes of every size become blobs."""

Circle = tuple[complex, float]


def incircles(ink: Image, lines: Image) -> list[Circle]:
    """`ink` is all that differs from the ground, and `lines` its strongest part."""
    distinct: list[Circle] = []
    for centre, radius in [*_in_blobs(ink), *_between_edges(lines)]:
        if all(abs(centre - other) + abs(radius - size) > 1.5 for other, size in distinct):
            distinct.append((centre, radius))
    return distinct[:MAX_GUESSES]


def _in_blobs(ink: Image) -> list[Circle]:
    contours, tree = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    faces = [contour for contour, links in zip(contours, tree[0], strict=True) if links[3] >= 0]
    stages = np.searchsorted(_FACE_AREAS, [cv2.contourArea(face) + 1 for face in faces])
    blobs = ink.copy()
    circles = _deepest(blobs)
    for stage in np.unique(stages):
        for face in np.flatnonzero(stages == stage):
            cv2.drawContours(blobs, faces, face, 1, cv2.FILLED)
        circles += _deepest(blobs)
    return circles


def _deepest(blobs: Image) -> list[Circle]:
    depth = depth_in(blobs)
    peaks = (depth > MIN_RADIUS) & (depth >= cv2.dilate(depth, np.ones((7, 7), np.uint8)))
    ys, xs = np.divmod(np.flatnonzero(peaks), depth.shape[1])
    centres, radii = xs + 1j * ys, depth[ys, xs]
    circles = []
    while len(radii):
        best = radii.argmax()
        circles.append((complex(centres[best]), float(radii[best]) - 0.2))
        apart = np.abs(centres - centres[best]) > radii[best]
        centres, radii = centres[apart], radii[apart]
    return circles


def _between_edges(lines: Image) -> list[Circle]:
    """Circles that touch three straight edges from the inked side, and so many others that they could be a shape's."""
    middles, normals, lengths = _edges(lines)
    offsets = (middles * normals.conj()).real
    rows = np.stack([normals.real, normals.imag, np.ones(len(normals))], axis=1)
    first, second, third = _triples(len(rows))
    turns = [(normals[a].conj() * normals[b]).imag for a, b in ((first, second), (second, third), (third, first))]
    around = (np.min(turns, axis=0) * np.max(turns, axis=0) > -0.02) & (np.abs(np.sum(turns, axis=0)) > 1)
    triples = np.stack([first, second, third], axis=1)[around]
    x, y, radii = np.linalg.solve(rows[triples], offsets[triples, None])[..., 0].T
    centres = x + 1j * y
    relative = (middles - centres[:, None]) * normals.conj()
    touching = (np.abs(relative.real - radii[:, None]) < 1.5) & (np.abs(relative.imag) < 1.4 * radii[:, None])
    support = np.where(radii > 2 * MIN_RADIUS, touching @ lengths / (2 * np.pi * np.maximum(radii, 1)), 0)
    circles = []
    while len(support) and support.max() > 0.55 and len(circles) < MAX_GUESSES // 3:
        best = support.argmax()
        circles.append((complex(centres[best]), float(radii[best]) + 0.4))
        support[np.abs(centres - centres[best]) + np.abs(radii - radii[best]) < 3 + 0.15 * radii[best]] = 0
    return circles


def _edges(lines: Image) -> tuple[Image, Image, Image]:
    """The longest straight stretches of the ink's edges: their middles, normals away from the ink, and lengths."""
    contours = cv2.findContours(lines, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    loops = [cv2.approxPolyDP(contour, 1.3, closed=True)[:, 0] @ np.array([1, 1j]) for contour in contours]
    starts = np.concatenate(loops)
    steps = np.concatenate([np.append(loop[1:], loop[0]) for loop in loops]) - starts
    longest = np.argsort(-np.abs(steps))[: min(2 * MAX_EDGES, np.count_nonzero(np.abs(steps) > 5))]
    starts, steps = starts[longest], steps[longest]
    return starts + steps / 2, 1j * steps / np.abs(steps), np.abs(steps)


@cache
def _triples(edges: int) -> Image:
    return np.array(list(combinations(range(min(edges, MAX_EDGES)), 3)), np.intp).reshape(-1, 3).T
