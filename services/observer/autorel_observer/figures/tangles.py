"""Pulls regular shapes out of ink in which they touch, cross or have lines drawn over them."""

from dataclasses import replace

import cv2
import numpy as np

from autorel_observer.figures.guesses import MIN_APOTHEM, guesses
from autorel_observer.figures.ink import MIN_CONTRAST, Image, closed, grown, opened
from autorel_observer.figures.polygons import PROBES, Fit, Polygons, fitted, sampled
from autorel_observer.figures.region import Region, View

MIN_INKED = 0.95
"""The share of a shape's outline that must lie on ink."""
MIN_SEEN = 0.56
"""The share of it that must be an outer edge of that ink, and of no shape found before."""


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
    masks = _accepted(fitted([tone] * len(polygons), polygons, rounds=3), ink, lines) if len(polygons) else []
    masks = sorted((mask & region.mask for mask in masks), key=cv2.countNonZero, reverse=True)
    shapes = [replace(Region.cut(region.view, mask), entangled=True, held=True) for mask in masks]
    return shapes, _without(region, shapes) if shapes else region.view


def _accepted(fit: Fit, ink: Image, lines: Image) -> list[Image]:
    """The masks of the best-fitting polygons that explain edges of their own."""
    polygons = fit.polygons
    points, normals, _ = polygons.probes()
    on_ink = sampled(grown(ink) * 255, points - normals).mean(axis=1) > 255 * MIN_INKED
    distinct = (polygons.sides < 8) | (polygons.apothem > 18)
    buried = sampled(lines, points[..., None] + normals[..., None] * np.array([2, 4, 6, 8])).all(axis=2)
    seen = fit.seen
    claimed = np.zeros_like(ink)
    masks = []
    for row in np.argsort(-((1 - fit.misfit) ** 3) * polygons.apothem):
        if not (on_ink[row] and distinct[row] and polygons.apothem[row] > MIN_APOTHEM) or _is_stump(
            polygons.sides[row], buried[row]
        ):
            continue
        fresh = seen[row] & (sampled(claimed, points[row]).ravel() == 0)
        if fresh.mean() >= MIN_SEEN and not _is_crossing(polygons, row, ink, lines):
            masks.append(polygons.mask(row, ink))
            cv2.drawContours(claimed, cv2.findContours(masks[-1], cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0], -1, 1, 2)
    return masks


def _is_stump(sides: int, buried: Image) -> bool:
    """Whether the polygon is only the end of something longer, into which a whole side of it runs on."""
    stretch = PROBES // min(sides or 4, 5) - 2
    return bool(np.convolve(np.tile(buried, 2), np.ones(stretch)).max() >= stretch)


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
    return replace(view, pixels=pixels).with_only(joined)
