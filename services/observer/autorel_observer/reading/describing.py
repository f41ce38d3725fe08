"""Takes the views of a puzzle's panels, and describes each region that they find."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from autorel_common.base import Guess
from autorel_common.observation import Cell, Colour, Figure, Gaps, Look, Measure, Part, Patches, Pose, View
from autorel_observer import masks
from autorel_observer.masks import Pixels
from autorel_observer.panels import SIDE, Panels
from autorel_observer.reading.forms import COARSE, FINE, Form, Likeness, Signatures, classified
from autorel_observer.reading.measuring import Geometry, measured
from autorel_observer.reading.painting import paint_of
from autorel_observer.reading.printed import with_print
from autorel_observer.reading.scenes import Board, Region, Scene, Shade
from autorel_observer.reading.views import parts
from autorel_observer.reading.views.figures import figures
from autorel_observer.reading.views.layers import layers
from autorel_observer.reading.views.likeness import likenesses
from autorel_observer.reading.views.patches import shared_ink
from autorel_observer.shapes import REGULAR
from autorel_observer.text.series import Probabilities

VIEWS: dict[View, Callable[[Scene, Board], list[Region]]] = {
    "layers": layers,
    "faces": parts.faces,
    "groups": parts.groups,
    "covered": parts.covered,
    "pieces": parts.pieces,
    "slots": parts.slots,
    "changes": parts.changes,
    "limbs": parts.limbs,
    "strokes": parts.strokes,
}
POLYGONS = {sides: name for name, sides in REGULAR.items()}
MOST_STROKES = 14
"""A cell, on average."""

Regions = dict[int, list[Region]]
"""By panel."""


class Seen(NamedTuple):
    cells: list[Cell]
    """And then the options."""
    patches: Sequence[Patches] = ()
    likenesses: Sequence[Gaps] = ()


def read_panels(panels: Panels, cells: int, look: Look, glyphs: Callable[[list[Pixels]], Probabilities]) -> Seen:
    """The first `cells` of the panels are the matrix."""
    board, seen = Board.of(panels, cells), [Cell() for _ in panels.pixels]
    if not board.scenes:
        return Seen(seen)
    describer = _Describer(board, panels)
    found = with_print(board, {k: figures(scene) for k, scene in board.scenes.items()}, glyphs)
    for k, _, fields in describer.described(found, exactly=True):
        seen[k].figures.append(Figure(**fields))
    if look == "first":
        return Seen(seen)
    board.choose_pen()
    taken = [_outline(found), _outline({k: [e for e in own if e.inside is None] for k, own in found.items()})]
    for view, take in VIEWS.items():
        regions = {k: take(scene, board) for k, scene in board.scenes.items()}
        counts = [len(own) for own in regions.values()]
        if (
            max(counts) <= parts.MOST
            and (view != "strokes" or np.mean(counts) <= MOST_STROKES)
            and _is_new(regions, taken)
        ):
            for k, region, fields in describer.described(regions):
                seen[k].parts.append(Part(**fields, view=view, name=region.name))
    return Seen(seen, list(shared_ink(board, len(seen))), list(likenesses(board)))


def _outline(regions: Regions) -> list[Any]:
    return [np.array(sorted((masks.area(each.mask), *each.mask.shape) for each in own)) for own in regions.values()]


def _is_new(regions: Regions, taken: list[list[Any]]) -> bool:
    """Whether a view found other regions than those before it. It is then noted."""
    own = _outline(regions)
    if any(
        all(a.shape == b.shape and np.allclose(a, b, 0.04, 1) for a, b in zip(own, other, strict=True))
        for other in taken
    ):
        return False
    taken.append(own)
    return True


class _Describer:
    def __init__(self, board: Board, panels: Panels) -> None:
        self._board, self._negative, self._frames = board, panels.negative, panels.frames
        self._full = max(float(scene.contrast.max()) for scene in board.scenes.values())
        self._geometries: dict[tuple[int, bytes], Geometry] = {}

    def described(self, regions: Regions, exactly: bool = False) -> list[tuple[int, Region, dict[str, Any]]]:
        """With each region its panel and its fields. To be `exactly` sized, a polygon's outline must be known."""
        found = [(k, each, self._geometry(each)) for k, own in regions.items() for each in own]
        if not found:
            return []
        geometries = list(dict.fromkeys(geometry for _, _, geometry in found))
        signatures, numbers = Signatures(geometries), {geometry: n for n, geometry in enumerate(geometries)}
        (fine, forms), (coarse, families) = (
            classified(geometries, signatures, each, exactly) for each in (FINE, COARSE)
        )
        outline = median([each.line_width for _, each, _ in found if each.line_width] or [0]) if exactly else None
        texts = {text: n for n, text in enumerate(dict.fromkeys(each.text for _, each, _ in found), len(geometries))}
        described = []
        for k, region, geometry in found:
            form, family = fine[numbers[geometry]], coarse[numbers[geometry]]
            named, axes = forms[form.form], families[family.form]
            if region.text:
                form = family = Likeness(texts[region.text], Pose())
            fields = self._fields(k, region, geometry, named, axes, outline)
            described.append((k, region, fields | {"form": form.form, "pose": form.pose, "family": tuple(family)}))
        return described

    def _geometry(self, region: Region) -> Geometry:
        share = region.mask * 255 if region.share is None or masks.area(region.share > 120) < 3 else region.share
        if (key := (len(share), share.tobytes())) not in self._geometries:
            self._geometries[key] = measured(share, region.share is not None)
        return self._geometries[key]

    def _fields(
        self, panel: int, region: Region, geometry: Geometry, form: Form, family: Form, outline: float | None
    ) -> dict[str, Any]:
        scene, (left, top, wide, tall), extent = self._board.scenes[panel], self._frames[panel], geometry.extent / SIDE
        origin, paint = complex(region.window[1].start, region.window[0].start), paint_of(region, scene, self._full)
        centre, mass, corner = ((origin + each) / SIDE for each in (geometry.centre, geometry.mass, geometry.corner))
        is_plain = geometry.area > 0.93 * geometry.hull_area
        name = POLYGONS.get(geometry.sides, form.name) if geometry.sides is not None and is_plain else form.name
        measures: dict[Measure, float | None] = {
            "mass_x": mass.real,
            "mass_y": mass.imag,
            "width": extent.real,
            "height": extent.imag,
            "area": geometry.area / SIDE**2,
            "corners": None if geometry.sides == 0 and is_plain else geometry.corners,
            "holes": geometry.holes,
            "direction": geometry.direction,
            "opening": geometry.opening,
            "axis": geometry.axis,
            "axes": family.mirror_axes,
            "covers": region.covers,
        }
        if region.name in ("drawing", "changes", "linework"):
            measures |= _lines(scene, region)
        return {
            "shape": _surely(name),
            "sides": geometry.sides,
            "x": round(centre.real, 4),
            "y": round(centre.imag, 4),
            "size": round(2 * _radius(geometry, outline) / SIDE, 4),
            "box": tuple(
                round(each, 4)
                for each in (
                    (corner.real - left) / wide,
                    (corner.imag - top) / tall,
                    extent.real / wide,
                    extent.imag / tall,
                )
            ),
            "colour": self._seen(paint.colour),
            "line_colour": self._seen(paint.colour if region.line_colour is None else region.line_colour),
            "fill": _surely(paint.fill),
            "line": _surely(region.line),
            "line_width": round(region.line_width / SIDE, 4),
            "pieces": min(geometry.pieces, 1000),
            "text": region.text,
            "inside": region.inside,
            "measures": {key: round(value, 4) for key, value in measures.items() if value is not None},
        }

    def _seen(self, shade: Shade) -> Colour:
        red, green, blue = (round(255 - each if self._negative else each) for each in shade.tolist())
        return red, green, blue


@cache
def _surely(name: str) -> list[Guess[str]]:
    return [Guess[str](value=name, p=1)]


def _lines(scene: Scene, region: Region) -> Mapping[Measure, float]:
    """Of the centre lines in a region."""
    near = masks.pasted([masks.Blob(region.mask, region.window, 0)], scene.ink.shape)
    ends, crossings = (int(near[tuple(places.T)].sum()) for places in scene.nodes)
    return {"ends": ends, "crossings": crossings, "length": masks.area(scene.skeleton & near) / SIDE}


def _radius(geometry: Geometry, outline: float | None) -> float:
    """A regular polygon's follows from its area, however its corners were drawn or blurred."""
    if outline is None or geometry.sides is None:
        return geometry.radius
    if not geometry.sides:
        return math.sqrt(geometry.hull_area / math.pi)
    half = math.pi / geometry.sides
    apothem = math.sqrt(geometry.hull_area / (geometry.sides * math.tan(half)))
    return (apothem - outline / 2) / math.cos(half) + outline / 2
