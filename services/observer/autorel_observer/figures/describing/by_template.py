"""Names and measures the figures that a template fits."""

from collections import defaultdict

import numpy as np

from autorel_observer.figures.describing.geometry import MAX_DOT_RADIUS, Geometry, guesses, pose_of
from autorel_observer.figures.fitting.edges import Edges
from autorel_observer.figures.fitting.matching import CLEAR_MISFIT, Match, matched
from autorel_observer.figures.region import Region

MAX_MISFIT = 0.36
MAX_ODD_MISFIT = 1.5 * CLEAR_MISFIT
"""Of a shape that is not regular. Such shapes come in many proportions."""
MAX_BITE = 0.07
"""The share of an outline that may lie far from its template."""
MAX_BLEMISH = 0.03
"""The same, for a regular shape that is known to be one figure: a speck may cling to it."""
NEAR_GAP = 0.05
"""An edge that keeps this near a template, as a share of its radius, is that shape in other proportions."""
MAX_DISTORTED = 0.15
"""The share of the doubtful fits of a regular shape that may be bad ones."""


def by_template(widths: dict[Region, float]) -> dict[Region, Geometry]:
    """The geometry of the regions that a template fits."""
    _match([region for region in widths if not region.match and _may_fit(region)], widths)
    kinds: dict[str, dict[Region, Match]] = defaultdict(dict)
    for region in widths:
        if region.match and not region.intricate and region.circle[2] >= MAX_DOT_RADIUS:
            kinds[region.match.template.name][region] = region.match
    return {
        region: geometry_of(kind[region], widths[region]) for kind in kinds.values() for region in _true_to_type(kind)
    }


def _may_fit(region: Region) -> bool:
    return not (region.intricate or region.pieces > 1 or region.stroke) and region.circle[2] >= MAX_DOT_RADIUS


def _match(regions: list[Region], widths: dict[Region, float]) -> None:
    if regions:
        edges = Edges.along([region.corners for region in regions], [region.view.tone for region in regions])
        crossed = np.array([region.pulled_out for region in regions])
        matches = matched(edges, np.array([widths[region] for region in regions]), crossed)
        for region, match in zip(regions, matches, strict=True):
            region.match = match._replace(centre=match.centre + complex(region.view.left, region.view.top))


def _true_to_type(kind: dict[Region, Match]) -> list[Region]:
    """Drops those that fit badly, and with them their like, so that no limit runs through the figures of one form."""
    judged = {region: match for region, match in kind.items() if not (region.pulled_out or match.partial)}
    bad = {region for region, match in judged.items() if _fits_badly(match, region.settled)}
    near = [region for region in bad if kind[region].gap < NEAR_GAP and not (region.covered or region.clipped)]
    if not next(iter(kind.values())).template.regular:
        return [] if any(not region.remnant for region in near) else [region for region in kind if region not in bad]
    limit = min([CLEAR_MISFIT, *(0.6 * kind[region].misfit for region in near)])
    doubtful = {region for region, match in judged.items() if match.misfit > limit}
    if len(near) > MAX_DISTORTED * len(doubtful):
        bad |= doubtful
    return [region for region in kind if region not in bad]


def _fits_badly(match: Match, settled: bool) -> bool:
    if match.template.regular:
        return match.misfit > MAX_MISFIT or match.bitten > (MAX_BLEMISH if settled else MAX_BITE)
    return match.misfit > MAX_ODD_MISFIT or match.bitten > (0 if settled else MAX_BITE)


def geometry_of(match: Match, line_width: float) -> Geometry:
    template = match.template
    error = (0.25 + 0.5 * match.misfit) * (1 if template.regular else 1.6) * (1.5 if match.partial else 1)
    shape, pose = guesses(match.odds), pose_of(template, match.rotation)
    return Geometry(shape, template.form, template.sides, match.centre, match.radius(line_width), pose, error)
