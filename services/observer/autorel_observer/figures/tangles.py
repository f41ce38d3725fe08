"""Pulls regular shapes out of ink in which they touch, cross or have lines drawn over them."""

from dataclasses import replace

import cv2
import numpy as np

from autorel_observer.figures.guesses import guesses
from autorel_observer.figures.ink import MIN_CONTRAST, Image, closed, depth_in, grown, opened, outer_contours
from autorel_observer.figures.polygons import Fit, Polygons, fitted, sampled
from autorel_observer.figures.region import Region
from autorel_observer.figures.view import View

MIN_INKED = 0.95
"""The share of a shape's outline that must lie on ink."""
MIN_EVEN = 0.9
"""The share of it that must be as dark as the rest, so that it does not cut through a fill."""
MIN_SEEN = 0.56
"""The share of it that must be an outer edge of that ink, and of no shape found before."""
CLEARLY_SEEN = 0.8
MIN_APOTHEM = 4.3
"""Anything smaller could be a corner or a crossing of thin lines."""
MIN_OCTAGON_APOTHEM = 18
"""A smaller octagon is too like a circle to be told from one in a tangle."""


def looks_tangled(region: Region) -> bool:
    """Whether marks reach its outline from inside, or its silhouette has a waist or whiskers."""
    if region.contacts:
        return True
    if (
        region.inradius < 4
        or region.circle[2] < 11
        or cv2.contourArea(cv2.convexHull(region.border)) < 1.02 * region.area
    ):
        return False
    radius = max(2, min(4, int(region.inradius / 2)))
    cores = (region.depth > 0.6 * region.inradius).view(np.uint8)
    body = grown(opened(region.mask, radius), radius)
    return cv2.connectedComponents(cores)[0] > 2 or cv2.countNonZero(region.mask & (1 - body)) > 3


def untangled(region: Region) -> list[Region]:
    """The regular shapes in a region, the largest first."""
    tone = region.view.tone * grown(region.mask, 2)
    lines = (tone > tone.max() // 2).view(np.uint8)
    ink = (region.ink | opened((tone > MIN_CONTRAST * 0.6).view(np.uint8), 1)) & region.mask
    polygons = guesses(tone, ink, lines)
    if not len(polygons):
        return []
    masks = _accepted(fitted([tone] * len(polygons), polygons, rounds=3), tone, ink, lines, region)
    masks = sorted((mask & region.mask for mask in masks), key=cv2.countNonZero, reverse=True)
    shapes = [replace(Region.cut(region.view, mask), entangled=True) for mask in masks]
    is_middle_of_star = len(shapes) == 1 and not region.contacts and region.circle[2] < 1.8 * shapes[0].circle[2] < 20
    return [] if is_middle_of_star else shapes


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


def without(region: Region, shapes: list[Region]) -> View:
    """The region's view with the shapes rubbed out, and the lines that crossed their outlines joined up again."""
    view = region.view
    rest = region.paint.copy()
    pixels, cover = view.pixels.copy(), np.zeros_like(rest)
    for shape in shapes:
        window = view.window_of(shape.view)
        marks = np.zeros_like(shape.mask) if shape.contents is None else shape.contents
        taken = grown(shape.mask, 2) & (1 - marks)
        cover[window] |= taken
        if (under := _colour_under(shape)) is not None:
            pixels[window][taken > 0] = under
            continue
        rest[window] &= 1 - taken
        if not shape.hollow:  # A mark in the ground's own colour would vanish with the fill around it.
            pixels[window][(marks > 0) & (shape.view.tone < MIN_CONTRAST)] = shape.coat.colour
    joined = closed(rest, 4) & (view.tone > view.tone.max() * 0.7) & (1 - rest)
    return view.repainted(pixels).with_only(rest | joined).under(cover & (1 - joined))


def _colour_under(shape: Region) -> Image | None:
    """The colour of the fill that lies around most of the shape, if there is one."""
    around = shape.view.pixels[grown(shape.mask, 4) > grown(shape.mask, 2)].astype(np.int16)
    colour: Image = np.sort(around, axis=0)[len(around) // 2]
    agreed = (np.abs(around - colour).max(axis=1) < MIN_CONTRAST).mean() > 0.5
    return colour if agreed and np.abs(colour - shape.view.ground).mean() > MIN_CONTRAST else None
