"""Settles each figure's name, form, place, size and pose: by its template if one fits, else with the network."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from autorel_common.base import Guess
from autorel_common.observation import Pose
from autorel_observer.figures.coat import pen_widths
from autorel_observer.figures.fitting.edges import Edges
from autorel_observer.figures.fitting.matching import CLEAR_MISFIT, MAX_MISFIT, MIN_CHANCE, Match, matched
from autorel_observer.figures.fitting.templates import NAMED, TEMPLATES, Template
from autorel_observer.figures.forms import TWIN_LIKENESS, Sighting, sort_into_forms
from autorel_observer.figures.ink import Image
from autorel_observer.figures.network import NAMES, UNNAMED, Opinions
from autorel_observer.figures.region import Region
from autorel_observer.figures.twins import first_twins
from autorel_observer.shapes import REGULAR

MAX_GUESSES = 4
SURE = 0.6
MAX_DOT_RADIUS = 4.5
"""Smaller marks have too few pixels to be anything but dots."""
MAX_DISTORTION = 0.2
"""A regular shape that is no more elongated than this was only drawn or scanned carelessly."""
MAX_BITE = 0.07
"""The share of an outline that may lie far from its template."""
MAX_BLEMISH = 0.03
"""The same, for a regular shape that is known to be one figure: a speck may cling to it."""
NEAR_GAP = 0.05
"""An edge that keeps this near a template, as a share of its radius, is that shape in other proportions."""
MAX_DISTORTED = 0.15
"""The share of the doubtful fits of a regular shape that may be bad ones."""

Name = Guess[str]
Consult = Callable[[list[Region]], dict[Region, Opinions]]
"""Gives the network's opinion of at least those regions."""


class Geometry(NamedTuple):
    """All about a figure but its paint. Lengths are pixels."""

    shape: list[Name]
    form: int
    sides: int | None
    centre: complex
    radius: float
    pose: Pose
    error: float
    """Of the radius and of the centre."""


def guesses(odds: dict[str, float]) -> list[Name]:
    """The likeliest names."""
    total, likeliest = sum(odds.values()), max(odds, key=odds.__getitem__)
    if odds[likeliest] > (1 - MIN_CHANCE) * total:
        return certainly(likeliest)
    ranked = sorted(((each / total, name) for name, each in odds.items()), reverse=True)[:MAX_GUESSES]
    return [Name(value=name, p=p) for p, name in ranked if p >= MIN_CHANCE]


def by_name(names: Iterable[str], chances: Image) -> dict[str, float]:
    return dict(zip(names, chances.tolist(), strict=True))


@cache
def certainly(name: str) -> list[Name]:
    return [Name(value=name, p=1)]


def line_widths(regions: list[Region]) -> dict[Region, float]:
    """The marks of a pattern blur the width of its outline."""
    measured = np.array([region.coat.line_width * (region.pieces == 1) for region in regions])
    _, widths = pen_widths(measured, play=np.array([1 + region.patterned for region in regions]))
    return dict(zip(regions, widths.tolist(), strict=True))


def by_template(widths: dict[Region, float]) -> dict[Region, Geometry]:
    """The geometry of the regions that a template fits."""
    _match([region for region in widths if not region.match and _may_fit(region)], widths)
    kinds: dict[str, dict[Region, Match]] = defaultdict(dict)
    for region in widths:
        if region.match and not region.intricate and region.circle[2] >= MAX_DOT_RADIUS:
            kinds[region.match.template.name][region] = region.match
    return {region: _fitted(kind[region], widths[region]) for kind in kinds.values() for region in _true_to_type(kind)}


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
    bad = {
        region
        for region, match in judged.items()
        if match.misfit > (MAX_MISFIT if match.template.regular else 1.5 * CLEAR_MISFIT)
        or match.bitten > (MAX_BITE if not region.settled else MAX_BLEMISH if match.template.regular else 0)
    }
    near = [region for region in bad if kind[region].gap < NEAR_GAP and not (region.covered or region.clipped)]
    if not next(iter(kind.values())).template.regular:
        return [] if any(not region.remnant for region in near) else [region for region in kind if region not in bad]
    limit = min([CLEAR_MISFIT, *(0.6 * kind[region].misfit for region in near)])
    doubtful = {region for region, match in judged.items() if match.misfit > limit}
    if len(near) > MAX_DISTORTED * len(doubtful):
        bad |= doubtful
    return [region for region in kind if region not in bad]


def _fitted(match: Match, line_width: float) -> Geometry:
    template = match.template
    error = (0.25 + 0.5 * match.misfit) * (1 if template.regular else 1.6) * (1.5 if match.partial else 1)
    shape, pose = guesses(match.odds), _pose(template, match.rotation)
    return Geometry(shape, template.form, template.sides, match.centre, match.radius(line_width), pose, error)


def _pose(template: Template, rotation: float) -> Pose:
    symmetry = template.symmetry
    return Pose(rotation=rotation % (360 / symmetry) if symmetry else 0, symmetry=symmetry, mirrored=template.mirrored)


def by_text(regions: list[Region]) -> dict[Region, Geometry]:
    """Print is upright, and its size is its height, which differs little from one character to another."""
    texts = [region.text for region in regions]
    found = {}
    for region in (region for region in regions if region.text):
        left, top, width, height = region.box
        form, centre = len(TEMPLATES) + texts.index(region.text), complex(left + width / 2, top + height / 2)
        found[region] = Geometry(certainly(UNNAMED), form, None, centre, height / 2, Pose(), 0.5 + height / 80)
    return found


def with_the_rest(
    fitted: dict[Region, Geometry], widths: dict[Region, float], consult: Consult
) -> dict[Region, Geometry]:
    """Adds the regions that no template fits.

    If a whole one has the name of a template, that shape comes in other proportions here, so the figures that the
    template happens to fit are sorted into forms with the rest.
    """
    rest = [region for region in widths if region not in fitted]
    if not rest:
        return fitted
    names = {geometry.shape[0].value for geometry in fitted.values()}
    found = _by_network(rest, consult(rest), widths, names)
    varied = {each.shape[0].value for each in found.values() if each.form >= len(TEMPLATES)} & names - set(REGULAR)
    if varied:
        return with_the_rest(
            {r: each for r, each in fitted.items() if each.shape[0].value not in varied}, widths, consult
        )
    return fitted | found


def _by_network(
    regions: list[Region], opinions: dict[Region, Opinions], widths: dict[Region, float], fitted: set[str]
) -> dict[Region, Geometry]:
    models = first_twins(regions)
    distinct = list(dict.fromkeys(models))
    radii = np.array([region.circle[2] for region in distinct])
    embeddings = np.array([opinions[region].embedding for region in distinct])
    chances = _pooled_names(radii, embeddings, np.array([opinions[region].shape for region in distinct]))
    forms = sort_into_forms([_sighting(*each) for each in zip(distinct, chances, embeddings, strict=True)])
    numbers = np.array([form for form, _ in forms])
    votes = radii * (numbers[:, None] == numbers)  # Figures of one form are named together, the larger having more say.
    chances = votes @ chances / votes.sum(axis=1, keepdims=True)
    rows = zip(regions, map(distinct.index, models), strict=True)
    return {region: _free(region, chances[row], *forms[row], widths[region], fitted) for region, row in rows}


def _pooled_names(radii: Image, embeddings: Image, chances: Image) -> Image:
    """The chances of each name, averaged over figures that look the same, so that noise cannot split them."""
    twins = (embeddings @ embeddings.T > TWIN_LIKENESS) & (np.abs(radii[:, None] - radii) < 1)
    pooled: Image = twins @ chances / twins.sum(axis=1, keepdims=True)
    pooled[radii < MAX_DOT_RADIUS] = np.equal(NAMES, "circle")
    return pooled


def _sighting(region: Region, chances: Image, embedding: Image) -> Sighting:
    name = _names(region, chances)[0].value
    body = region.ink_map if region.intricate else region.silhouette_map
    return Sighting(body, None if name == UNNAMED else name, embedding, region.covered or region.clipped)


def _names(region: Region, chances: Image) -> list[Name]:
    return certainly(UNNAMED) if region.intricate or chances.max() < SURE else guesses(by_name(NAMES, chances))


def _free(region: Region, chances: Image, form: int, pose: Pose, line_width: float, fitted: set[str]) -> Geometry:
    shape = _names(region, chances)
    template = NAMED.get(shape[0].value)
    x, y, radius = region.circle
    radius -= min(line_width / 2, region.inradius - 0.5)
    form += len(TEMPLATES)
    if template and template.name in REGULAR and (region.covered or region.elongation < MAX_DISTORTION):
        form, pose = template.form, _pose(template, pose.rotation)
    elif template and template.name in fitted and (region.covered or region.clipped or region.remnant):
        form, pose = template.form, _pose(template, pose.rotation).model_copy(update={"mirrored": pose.mirrored})
    sides = template.sides if template else None
    if not template and pose.symmetry > 2 and not region.intricate:
        sides = pose.symmetry
    return Geometry(shape, form, sides, complex(x, y), radius, pose, 0.45 + radius / 150)
