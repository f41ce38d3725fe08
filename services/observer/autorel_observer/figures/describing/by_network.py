"""Names and measures the figures that no template fits, with the network and by comparing them with each other."""

import numpy as np

from autorel_common.observation import UNNAMED, Pose
from autorel_observer.figures.describing.by_template import geometry_of
from autorel_observer.figures.describing.consulting import Consultant
from autorel_observer.figures.describing.forms import TWIN_LIKENESS, Sighting, sort_into_forms
from autorel_observer.figures.describing.geometry import (
    MAX_DOT_RADIUS,
    Geometry,
    Name,
    by_name,
    certainly,
    guesses,
    pose_of,
)
from autorel_observer.figures.fitting.matching import CLEAR_MISFIT
from autorel_observer.figures.fitting.templates import NAMED, TEMPLATES
from autorel_observer.figures.ink import Image
from autorel_observer.figures.network import NAMES
from autorel_observer.figures.region import Region
from autorel_observer.shapes import REGULAR

SURE = 0.6
"""With a smaller chance for its likeliest name, a figure has none."""
MAX_DISTORTION = 0.2
"""A regular shape that is no more elongated than this was only drawn or scanned carelessly."""


def with_the_rest(
    fitted: dict[Region, Geometry], widths: dict[Region, float], consultant: Consultant
) -> dict[Region, Geometry]:
    """Adds the regions that no template fits.

    If a whole one has the name of a template, that shape comes in other proportions here, so the figures that the
    template happens to fit are sorted into forms with the rest.
    """
    rest = [region for region in widths if region not in fitted]
    if not rest:
        return fitted
    names = {geometry.shape[0].value for geometry in fitted.values()}
    found = _by_network(rest, consultant, widths, names)
    varied = {each.shape[0].value for each in found.values() if each.form >= len(TEMPLATES)} & names - set(REGULAR)
    if varied:
        kept = {region: each for region, each in fitted.items() if each.shape[0].value not in varied}
        return with_the_rest(kept, widths, consultant)
    return fitted | found


def _by_network(
    regions: list[Region], consultant: Consultant, widths: dict[Region, float], fitted: set[str]
) -> dict[Region, Geometry]:
    models = consultant.models_of(regions)
    distinct = list(dict.fromkeys(models))
    opinions = consultant.opinions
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
    template, match = NAMED.get(shape[0].value), region.match
    if match and match.template is template and template.regular and match.misfit - match.bitten < CLEAR_MISFIT:
        return geometry_of(match, line_width)  # What sticks out is no part of the shape, and must not add to its size.
    x, y, radius = region.circle
    radius -= min(line_width / 2, region.inradius - 0.5)
    form += len(TEMPLATES)
    if template and template.name in REGULAR and (region.covered or region.elongation < MAX_DISTORTION):
        form, pose = template.form, pose_of(template, pose.rotation)
    elif template and template.name in fitted and (region.covered or region.clipped or region.remnant):
        form, pose = template.form, pose_of(template, pose.rotation).model_copy(update={"mirrored": pose.mirrored})
    sides = template.sides if template else None
    if not template and pose.symmetry > 2 and not region.intricate:
        sides = pose.symmetry
    return Geometry(shape, form, sides, complex(x, y), radius, pose, 0.45 + radius / 150)
