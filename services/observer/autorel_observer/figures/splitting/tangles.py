"""Pulls regular shapes and stars out of ink in which they touch, cross or have lines drawn over them."""

import cv2
import numpy as np

from autorel_observer.figures.fitting.edges import PROBES, middle, sampled
from autorel_observer.figures.fitting.snapping import HALF_LINE, Fit, snapped
from autorel_observer.figures.fitting.templates import TEMPLATES, Placings, Template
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
from autorel_observer.figures.splitting.guesses import Tangle, guesses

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
_PAST_CORNER = np.array([5, 7, 9])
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
    tangle = Tangle(tone, grown(tone), ink, lines)
    fit = snapped(tone, guesses(tangle))
    if not len(fit.placings):
        return []
    masks = _claimed(fit, _merits(fit, tangle, region), tangle)
    masks = sorted((mask & region.mask for mask in masks), key=cv2.countNonZero, reverse=True)
    shapes = [Region.cut(region.view, mask, entangled=True) for mask in masks]
    is_middle_of_star = len(shapes) == 1 and not region.contacts and region.circle[2] < 1.8 * shapes[0].circle[2] < 20
    return [] if is_middle_of_star or (len(shapes) == 1 and _is_mere_holder(shapes[0], region)) else shapes


def _is_mere_holder(shape: Region, tangle: Region) -> bool:
    """Whether the shape is all of the tangle, and holds broad figures on a fill, which need no untangling."""
    if shape.area < 0.97 * tangle.area or tangle.hollow or tangle.contents is None:
        return False
    return not is_thin(tangle.contents)


def _merits(fit: Fit, tangle: Tangle, region: Region) -> Image:
    """How much each shape would explain; 0 if it is implausible."""
    placings, shown = fit.placings, fit.seen.mean(axis=1)
    points, _ = placings.probes(HALF_LINE - 1)
    apothems = placings.radius * _INRADII[placings.kind] + HALF_LINE
    smallest = max(MIN_APOTHEM, min(2 * region.coat.line_width - 2.5, 2 * MIN_APOTHEM))
    outline = sampled(tangle.bold, points).astype(np.float32)
    plausible = (
        (sampled(grown(tangle.ink) * 255, points).mean(axis=1) > 255 * MIN_INKED)
        & (((outline > 0.75 * middle(outline)[:, None]).mean(axis=1) > MIN_EVEN) | (shown > WHOLLY_SEEN))
        & (apothems > np.where(shown > WHOLLY_SEEN, MIN_APOTHEM, smallest))
        & (shown >= np.where(apothems < 1.5 * MIN_APOTHEM, MIN_SEEN_IF_SMALL, MIN_SEEN))
    )
    if (doubtful := plausible & (shown <= CLEARLY_SEEN)).any():
        plausible &= ~(doubtful & _is_bulge(placings, apothems, tangle.lines, region.circle[2]))
    sizes = np.where(_STARS[placings.kind], 0.7 * placings.radius, apothems)
    return np.asarray((1 - fit.misfit) ** 3 * sizes * plausible)


def _claimed(fit: Fit, merits: Image, tangle: Tangle) -> list[Image]:
    """The masks of the shapes that explain edges of their own. Those of most merit claim theirs first."""
    placings, seen = fit.placings, fit.seen
    points, _ = placings.probes(HALF_LINE)
    claimed = np.zeros_like(tangle.ink)
    masks = []
    rows = np.argsort(-merits)[: np.count_nonzero(merits)]
    while len(rows):
        best, rows = rows[0], rows[1:]
        template, centre, turn = TEMPLATES[placings.kind[best]], placings.centre[best], placings.turn[best]
        if not _is_crossing(template, centre, turn, tangle):
            contour = template.contour(centre, turn, HALF_LINE - 0.5)
            masks.append(area_within(contour, claimed))
            cv2.drawContours(claimed, [contour], -1, 1, 3)
            fresh = seen & (sampled(claimed, points) == 0)
            rows = rows[fresh[rows].sum(axis=1) >= MIN_SEEN * PROBES]
    return masks


def _is_bulge(placings: Placings, apothems: Image, lines: Image, tangle_radius: float) -> Image:
    """Which shapes are just the thick end or the hub of a solid figure, and not a shape with thin lines on it."""
    points, normals = placings.probes(HALF_LINE)
    solid = sampled(lines, (points + placings.centre[:, None]) / 2).all(axis=1)
    attached = sampled(depth_in(lines), points + 4 * normals).max(axis=1)
    hub = (apothems < 7) & (tangle_radius < 4 * apothems)
    return np.asarray(solid & (hub | (attached > np.maximum(2.3, 0.4 * apothems))))


def _is_crossing(template: Template, centre: complex, turn: complex, tangle: Tangle) -> bool:
    """Whether the polygon is only an empty face between lines that run on past most of its corners."""
    spokes = template.corners * turn
    if not template.sides or sampled(tangle.ink, centre + spokes[None] / 2).all():
        return False
    beyond = (centre + spokes)[:, None] + template.onward[..., None] * (turn / abs(turn) * _PAST_CORNER)
    return bool(2 * sampled(tangle.lines, beyond).all(axis=2).any(axis=0).sum() > len(spokes))
