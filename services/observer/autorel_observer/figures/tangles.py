"""Pulls regular shapes out of ink in which they touch, cross or have lines drawn over them."""

from dataclasses import replace

import cv2
import numpy as np

from autorel_observer.figures.edges import sampled
from autorel_observer.figures.guesses import guesses
from autorel_observer.figures.ink import MIN_CONTRAST, Image, depth_in, grown, is_thin, opened, outer_contours
from autorel_observer.figures.polygons import Fit, Polygons, fitted
from autorel_observer.figures.region import Region

MIN_INKED = 0.95
"""The share of a shape's outline that must lie on ink."""
MIN_EVEN = 0.9
"""The share of it that must be as dark as the rest, so that it does not cut through a fill."""
MIN_SEEN = 0.56
"""The share of it that must be an outer edge of that ink, and of no shape found before."""
MIN_WHISKER = 6
"""Shorter ones are the tips of sharp corners."""
MIN_DENT = 2.5
"""Shallower ones are the steps of pixels, or lie beside the spike that a pen leaves at a sharp corner."""
CLEARLY_SEEN = 0.8
MIN_APOTHEM = 4.3
"""Anything smaller could be a corner or a crossing of thin lines."""
MIN_OCTAGON_APOTHEM = 18
"""A smaller octagon is too like a circle to be told from one in a tangle."""


def looks_tangled(region: Region) -> bool:
    """Whether marks reach its outline from inside, or it is dented and has many contents, a waist or whiskers."""
    if region.contacts:
        return True
    if region.inradius < MIN_APOTHEM or region.circle[2] < 2.5 * MIN_APOTHEM or region.convex:
        return False
    if region.dent < MIN_DENT:
        return False
    if region.contents is not None and len(outer_contours(region.contents)) > 4:
        return True
    cores = outer_contours((region.depth > max(MIN_APOTHEM, 0.6 * region.inradius)).view(np.uint8))
    radius = min(4, int(region.inradius / 2))
    whiskers = outer_contours(region.mask & (1 - grown(opened(region.mask, radius), radius)))
    return len(cores) > 1 or any(cv2.arcLength(whisker, closed=True) > 2 * MIN_WHISKER for whisker in whiskers)


def untangled(region: Region) -> list[Region]:
    """The regular shapes in a region, the largest first."""
    tone = region.view.tone * grown(region.mask, 2)
    lines = (tone > tone.max() // 2).view(np.uint8)
    ink = (region.ink | opened((tone > MIN_CONTRAST * 0.6).view(np.uint8), 1)) & region.mask
    polygons = guesses(tone, ink, lines)
    if not len(polygons):
        return []
    masks = _accepted(fitted([tone], polygons, rounds=3), tone, ink, lines, region)
    masks = sorted((mask & region.mask for mask in masks), key=cv2.countNonZero, reverse=True)
    shapes = [replace(Region.cut(region.view, mask), entangled=True) for mask in masks]
    is_middle_of_star = len(shapes) == 1 and not region.contacts and region.circle[2] < 1.8 * shapes[0].circle[2] < 20
    return [] if is_middle_of_star or (len(shapes) == 1 and _is_mere_holder(shapes[0], region)) else shapes


def _is_mere_holder(shape: Region, tangle: Region) -> bool:
    """Whether the shape is all of the tangle, and holds broad figures on a fill, which need no untangling."""
    if shape.area < 0.97 * tangle.area or tangle.hollow or tangle.contents is None:
        return False
    return not is_thin(tangle.contents)


def _accepted(fit: Fit, tone: Image, ink: Image, lines: Image, tangle: Region) -> list[Image]:
    """The masks of the polygons that explain edges of their own. Those that explain most go first."""
    polygons, seen = fit.polygons, fit.seen
    points, normals, _ = polygons.probes()
    smallest = max(MIN_APOTHEM, min(2 * tangle.coat.line_width - 2.5, 2 * MIN_APOTHEM))
    outline = sampled(grown(tone), points - normals)
    plausible = (
        (sampled(grown(ink) * 255, points - normals).mean(axis=1) > 255 * MIN_INKED)
        & ((outline > 0.75 * np.median(outline, axis=1, keepdims=True)).mean(axis=1) > MIN_EVEN)
        & (polygons.apothem > np.where(polygons.sides > 6, MIN_OCTAGON_APOTHEM, smallest))
        & ((seen.mean(axis=1) > CLEARLY_SEEN) | ~_is_bulge(polygons, lines, tangle.circle[2]))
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
