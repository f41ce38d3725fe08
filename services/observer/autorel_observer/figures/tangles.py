"""Pulls regular shapes out of ink in which they touch, cross or have lines drawn over them."""

from dataclasses import replace

import cv2
import numpy as np

from autorel_observer.figures.incircles import Circle, incircles
from autorel_observer.figures.ink import MIN_CONTRAST, Image, closed, contrast, grown, ink_of, opened
from autorel_observer.figures.polygons import Fit, Polygons, fitted, sampled
from autorel_observer.figures.region import Region, View

MIN_INKED = 0.95
"""The share of a shape's outline that must lie on ink."""
MIN_SEEN = 0.56
"""The share of it that must be an outer edge of that ink, and of no shape found before."""
_SIDES = (0, 3, 4, 5, 6, 8)
_TURNS = [(sides, step * np.pi / 24) for sides in _SIDES for step in range(48 // sides if sides else 1)]
_UNIT = 1000
_TEMPLATES = Polygons(
    np.array([sides for sides, _ in _TURNS]),
    np.zeros(len(_TURNS), complex),
    np.full(len(_TURNS), _UNIT),
    np.array([facing for _, facing in _TURNS]),
)
_POINTS, _NORMALS = (values[:, ::2].astype(np.complex64) for values in _TEMPLATES.probes()[:2])


def looks_tangled(region: Region) -> bool:
    """Whether marks reach its outline from inside, or its silhouette has a waist or whiskers."""
    if region.contacts:
        return True
    if region.inradius < 4 or cv2.contourArea(cv2.convexHull(region.border)) < 1.02 * region.area:
        return False
    radius = max(2, min(4, int(region.inradius / 2)))
    cores = (region.depth > 0.6 * region.inradius).view(np.uint8)
    body = grown(opened(region.mask, radius), radius)
    return cv2.connectedComponents(cores)[0] > 2 or cv2.countNonZero(region.mask & (1 - body)) > 3


def untangled(region: Region) -> tuple[list[Region], View]:
    """The regular shapes in a region, the largest first, and a view of what they leave unexplained."""
    tone = region.view.tone * grown(region.mask, 2)
    lines = (tone > tone.max() // 2).view(np.uint8)
    ink = (region.ink | opened((tone > MIN_CONTRAST * 0.6).view(np.uint8), 1)) & region.mask
    guesses = _guesses(tone, incircles(ink, lines))
    masks = _accepted(fitted([tone] * len(guesses), guesses, rounds=3), ink, lines) if len(guesses) else []
    masks = sorted((mask & region.mask for mask in masks), key=cv2.countNonZero, reverse=True)
    shapes = [replace(Region.cut(region.view, mask), entangled=True, held=True) for mask in masks]
    return shapes, _without(region, shapes) if shapes else region.view


def _guesses(tone: Image, circles: list[Circle]) -> Polygons:
    """For each circle and number of sides, the turn at which most of the outline is an edge, if that is enough."""
    if not circles:
        return _TEMPLATES[[]]
    centres, radii = np.array([centre for centre, _ in circles]), np.array([radius for _, radius in circles])
    scale = ((radii - 1.3) / _UNIT).astype(np.float32)[:, None, None]
    points = centres.astype(np.complex64)[:, None, None] + scale * _POINTS
    inner = sampled(cv2.dilate(tone, np.ones((3, 3), np.uint8)), points).astype(np.int16)
    outer = sampled(tone, points + 3.2 * _NORMALS)
    scores = np.clip(inner - outer, 0, 3 * MIN_CONTRAST).mean(axis=2) / (3 * MIN_CONTRAST)
    scores *= (inner > MIN_CONTRAST).mean(axis=2) > 0.7
    sharpness = scores + sampled(tone, points).mean(axis=2) / 255
    kinds = [np.flatnonzero(_TEMPLATES.sides == sides) for sides in _SIDES]
    best = np.stack([kind[sharpness[:, kind].argmax(axis=1)] for kind in kinds], axis=1)
    merit = np.take_along_axis(scores, best, axis=1)
    circle, kind = np.nonzero((merit > 0.8 * MIN_SEEN) & (merit > merit.max(axis=1, keepdims=True) - 0.25))
    return replace(_TEMPLATES[best[circle, kind]], centre=centres[circle], apothem=radii[circle])


def _accepted(fit: Fit, ink: Image, lines: Image) -> list[Image]:
    """The masks of the best-fitting polygons that explain edges of their own."""
    polygons = fit.polygons
    points, normals, _ = polygons.probes()
    on_ink = sampled(grown(ink) * 255, points - normals).mean(axis=1) > 255 * MIN_INKED
    distinct = (polygons.sides < 8) | (polygons.apothem > 12)
    seen = fit.seen
    claimed = np.zeros_like(ink)
    masks = []
    for row in np.argsort(fit.misfit):
        if not (on_ink[row] and distinct[row] and polygons.apothem[row] > 3.5):
            continue
        fresh = seen[row] & (sampled(claimed, points[row]).ravel() == 0)
        if fresh.mean() >= MIN_SEEN and not _is_crossing(polygons, row, ink, lines):
            masks.append(polygons.mask(row, ink))
            cv2.drawContours(claimed, cv2.findContours(masks[-1], cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0], -1, 1, 2)
    return masks


def _is_crossing(polygons: Polygons, row: int, ink: Image, lines: Image) -> bool:
    """Whether the polygon is only an empty face between lines that run on past most of its corners."""
    if not polygons.sides[row] or sampled(ink, polygons.corners(row, inset=polygons.apothem[row] / 2)).all():
        return False
    corners = polygons.corners(row, inset=1.2)
    onward = np.stack([corners - np.roll(corners, shift) for shift in (1, -1)])
    beyond = corners[:, None] + (onward / np.abs(onward))[..., None] * np.array([5, 7, 9])
    return bool(sampled(lines, beyond).all(axis=2).any(axis=0).mean() > 0.5)


def _without(region: Region, shapes: list[Region]) -> View:
    """The region's view with the shapes rubbed out, and the lines that crossed their outlines joined up again."""
    view, rest = region.view, region.ink.copy()
    pixels = view.pixels.copy()
    for shape in shapes:
        window = view.window_of(shape.view)
        marks = np.zeros_like(shape.mask) if shape.contents is None else shape.contents
        rest[window] = np.where(grown(shape.mask, 2), marks, rest[window])
        if not shape.hollow:  # A mark in the ground's own colour would vanish with the fill around it.
            pixels[window][(marks > 0) & (shape.view.tone < MIN_CONTRAST)] = shape.coat.colour
    joined = rest | (closed(rest, 4) & ink_of(contrast(pixels, view.ground)))
    return replace(view, pixels=pixels).with_only(joined)
