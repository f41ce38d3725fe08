"""Pulls regular shapes out of ink in which they touch, cross or have lines drawn over them."""

from dataclasses import replace

import cv2
import numpy as np

from autorel_observer.figures.guesses import guesses
from autorel_observer.figures.ink import MIN_CONTRAST, Image, closed, depth_in, grown, opened, outer_contours
from autorel_observer.figures.polygons import Fit, Polygons, fitted, sampled
from autorel_observer.figures.region import Region, View

MIN_INKED = 0.95
"""The share of a shape's outline that must lie on ink."""
MIN_SEEN = 0.56
"""The share of it that must be an outer edge of that ink, and of no shape found before."""
CLEARLY_SEEN = 0.8
MIN_APOTHEM = 4.3
"""Anything smaller could be a corner or a crossing of lines."""
MIN_OCTAGON_APOTHEM = 18
"""A smaller octagon is too like a circle to be told from one in a tangle."""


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
    polygons = guesses(tone, ink, lines)
    if not len(polygons):
        return [], region.view
    masks = _accepted(fitted([tone] * len(polygons), polygons, rounds=3), ink, lines, region.circle[2])
    masks = sorted((mask & region.mask for mask in masks), key=cv2.countNonZero, reverse=True)
    shapes = [replace(Region.cut(region.view, mask), entangled=True, held=True) for mask in masks]
    return shapes, _without(region, shapes) if shapes else region.view


def _accepted(fit: Fit, ink: Image, lines: Image, tangle_radius: float) -> list[Image]:
    """The masks of the polygons that explain edges of their own. Those that explain most go first."""
    polygons, seen = fit.polygons, fit.seen
    points, normals, _ = polygons.probes()
    plausible = (
        (sampled(grown(ink) * 255, points - normals).mean(axis=1) > 255 * MIN_INKED)
        & (polygons.apothem > np.where(polygons.sides > 6, MIN_OCTAGON_APOTHEM, MIN_APOTHEM))
        & ((seen.mean(axis=1) > CLEARLY_SEEN) | ~_is_bulge(polygons, lines, tangle_radius))
    )
    claimed = np.zeros_like(ink)
    masks = []
    for row in np.argsort(-((1 - fit.misfit) ** 3) * polygons.apothem * plausible)[: plausible.sum()]:
        fresh = seen[row] & (sampled(claimed, points[row]) == 0)
        if fresh.mean() >= MIN_SEEN and not _is_crossing(polygons, row, ink, lines):
            masks.append(polygons.mask(row, ink))
            cv2.drawContours(claimed, outer_contours(masks[-1]), -1, 1, 2)
    return masks


def _is_bulge(polygons: Polygons, lines: Image, tangle_radius: float) -> Image:
    """Which polygons are just the thick end or the hub of a solid figure, and not a shape with thin lines on it."""
    points, normals, _ = polygons.probes()
    solid = sampled(lines, (points + polygons.centre[:, None]) / 2).all(axis=1)
    attached = sampled(depth_in(lines), points + 4 * normals).max(axis=1)
    hub = (polygons.apothem < 7) & (tangle_radius < 4 * polygons.apothem)
    return np.asarray(solid & (hub | (attached > np.maximum(2.3, 0.4 * polygons.apothem))))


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
        rest[window] &= marks | (1 - grown(shape.mask, 2))
        if not shape.hollow:  # A mark in the ground's own colour would vanish with the fill around it.
            pixels[window][(marks > 0) & (shape.view.tone < MIN_CONTRAST)] = shape.coat.colour
    joined = rest | (closed(rest, 4) & (view.tone > view.tone.max() * 0.7))
    return view.repainted(pixels).with_only(joined)
