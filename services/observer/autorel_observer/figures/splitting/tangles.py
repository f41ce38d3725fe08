"""Pulls regular shapes and stars out of ink in which they touch, cross or have lines drawn over them."""

from dataclasses import replace

import cv2
import numpy as np

from autorel_observer.figures.fitting.edges import middle, sampled
from autorel_observer.figures.fitting.snapping import HALF_LINE, Fit, snapped
from autorel_observer.figures.fitting.templates import TEMPLATES, Placings
from autorel_observer.figures.ink import (
    MIN_CONTRAST,
    Image,
    area_within,
    depth_in,
    grown,
    is_thin,
    opened,
    outer_contours,
)
from autorel_observer.figures.region import Region
from autorel_observer.figures.splitting.guesses import guesses

MIN_INKED = 0.95
"""The share of a shape's outline that must lie on ink."""
MIN_EVEN = 0.9
"""The share of it that must be as dark as the rest, so that it does not cut through a fill."""
MIN_SEEN = 0.56
"""The share of it that must be an outer edge of that ink, and of no shape found before."""
MIN_SEEN_IF_SMALL = 0.66
"""The corner in which lines meet is more than half of some small shape."""
MIN_WHISKER = 6
"""Shorter ones are the tips of sharp corners."""
MIN_DENT = 2.5
"""Shallower ones are the steps of pixels, or lie beside the spike that a pen leaves at a sharp corner."""
CLEARLY_SEEN = 0.8
WHOLLY_SEEN = 0.95
MIN_APOTHEM = 4.3
"""Anything smaller could be a corner or a crossing of thin lines."""
_STARS = np.array([not template.regular for template in TEMPLATES])
_INRADII = np.array([template.inradius for template in TEMPLATES])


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
    """The shapes in a region, the largest first."""
    tone = region.view.tone * grown(region.mask, 2)
    lines = (tone > tone.max() // 2).view(np.uint8)
    ink = (region.ink | opened((tone > MIN_CONTRAST * 0.6).view(np.uint8), 1)) & region.mask
    placings = guesses(tone, ink, lines)
    if not len(placings):
        return []
    masks = _accepted(snapped(tone, placings), tone, ink, lines, region)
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
    """The masks of the shapes that explain edges of their own. Those that explain most go first."""
    placings, seen = fit.placings, fit.seen
    points, normals = placings.probes(HALF_LINE)
    apothems = placings.radius * _INRADII[placings.kind] + HALF_LINE
    smallest = max(MIN_APOTHEM, min(2 * tangle.coat.line_width - 2.5, 2 * MIN_APOTHEM))
    outline = sampled(grown(tone), points - normals).astype(np.float32)
    shown = seen.mean(axis=1)
    plausible = (
        (sampled(grown(ink) * 255, points - normals).mean(axis=1) > 255 * MIN_INKED)
        & (((outline > 0.75 * middle(outline)[:, None]).mean(axis=1) > MIN_EVEN) | (shown > WHOLLY_SEEN))
        & (apothems > np.where(shown > WHOLLY_SEEN, MIN_APOTHEM, smallest))
        & (shown >= np.where(apothems < 1.5 * MIN_APOTHEM, MIN_SEEN_IF_SMALL, MIN_SEEN))
        & ((shown > CLEARLY_SEEN) | ~_is_bulge(placings, apothems, lines, tangle.circle[2]))
    )
    merits = (1 - fit.misfit) ** 3 * np.where(_STARS[placings.kind], 0.7 * placings.radius, apothems) * plausible
    claimed = np.zeros_like(ink)
    masks = []
    for row in np.argsort(-merits)[: plausible.sum()].tolist():
        fresh = seen[row] & (sampled(claimed, points[[row]])[0] == 0)
        if np.count_nonzero(fresh) >= MIN_SEEN * len(fresh) and not _is_crossing(placings[[row]], ink, lines):
            contour = TEMPLATES[placings.kind[row]].contour(placings.centre[row], placings.turn[row], HALF_LINE - 0.5)
            masks.append(area_within(contour, ink))
            cv2.drawContours(claimed, [contour], -1, 1, 3)
    return masks


def _is_bulge(placings: Placings, apothems: Image, lines: Image, tangle_radius: float) -> Image:
    """Which shapes are just the thick end or the hub of a solid figure, and not a shape with thin lines on it."""
    points, normals = placings.probes(HALF_LINE)
    solid = sampled(lines, (points + placings.centre[:, None]) / 2).all(axis=1)
    attached = sampled(depth_in(lines), points + 4 * normals).max(axis=1)
    hub = (apothems < 7) & (tangle_radius < 4 * apothems)
    return np.asarray(solid & (hub | (attached > np.maximum(2.3, 0.4 * apothems))))


def _is_crossing(placing: Placings, ink: Image, lines: Image) -> bool:
    """Whether the polygon is only an empty face between lines that run on past most of its corners."""
    template = TEMPLATES[placing.kind[0]]
    spokes = template.corners * placing.turn[:, None]
    if not template.sides or sampled(ink, placing.centre + spokes / 2).all():
        return False
    onward = np.stack([spokes - np.roll(spokes, shift) for shift in (1, -1)])
    beyond = (placing.centre + spokes)[..., None] + (onward / np.abs(onward))[..., None] * np.array([5, 7, 9])
    return bool(sampled(lines, beyond).all(axis=3).any(axis=0).mean() > 0.5)
