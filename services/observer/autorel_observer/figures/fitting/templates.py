"""The named shapes as templates, and their fitting to edges by moving, scaling and turning them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

import cv2
import numpy as np

from autorel_observer.figures.fitting.edges import as_points, evenly_along, sampled
from autorel_observer.figures.ink import Image
from autorel_observer.shapes import REGULAR, SHAPES, Outline, placed, polygon

_TILE = 96
_CELLS_PER_RADIUS = 36
"""A template's table of tangents is _TILE cells wide, and so reaches a third beyond it."""
_TILE_REACH = np.float32(_TILE / 2 - 1)
_CURVED = {"ellipse", "heart", "half disc", "sector", "notched disc", "crescent"}
_MANY_SIDED = {f"{sides}-sided polygon": sides for sides in range(9, 13)}
_OUTLINES = (
    {name: SHAPES[name] for name in REGULAR}
    | {name: polygon(sides) for name, sides in _MANY_SIDED.items()}
    | {name: outline for name, outline in SHAPES.items() if name != "line"}
)
_CHIRAL = ("parallelogram", "right triangle", "L")
_DAMPING = 0.01 * np.eye(4, dtype=np.float32)


@dataclass(frozen=True, eq=False)
class Template:
    """An upright outline in the unit circle, running anticlockwise as OpenCV's outer contours do."""

    name: str
    outline: Outline
    mirrored: bool | None
    form: int

    @cached_property
    def corners(self) -> Image:
        return as_points(self.outline)

    @cached_property
    def onward(self) -> Image:
        """The directions in which the two sides at each corner would run on past it, as (side, corner)."""
        sides = np.stack([self.corners - np.roll(self.corners, shift) for shift in (1, -1)])
        return np.asarray(sides / np.abs(sides))

    @cached_property
    def regular(self) -> bool:
        return self.name in REGULAR or self.name in _MANY_SIDED

    @cached_property
    def sides(self) -> int | None:
        if self.name in _CURVED:
            return None
        return REGULAR.get(self.name, len(self.outline) // (2 if self.name.endswith("star") else 1))

    @cached_property
    def symmetry(self) -> int:
        if self.regular:
            return self.sides or 0
        turned = {order: self.corners * np.exp(2j * np.pi / order) for order in range(1, 9)}
        return max(n for n, own in turned.items() if np.abs(own[:, None] - self.corners).min(axis=1).max() < 0.01)

    @property
    def smallest(self) -> int:
        """The radius under which its corners are lost among the pixels."""
        if not self.regular:
            return 7
        return 30 if self.name in _MANY_SIDED else {"heptagon": 11, "octagon": 9}.get(self.name, 0)

    @property
    def prior(self) -> float:
        """How often authors draw it, beside the simplest shapes."""
        return 0.03 if self.name in _MANY_SIDED else 1 if self.regular and self.symmetry <= 6 else 0.3

    @cached_property
    def growth(self) -> float:
        """By how much its radius grows when its edges move out by one."""
        return cv2.arcLength(self.outline, closed=True) / (2 * cv2.contourArea(self.outline))

    @cached_property
    def inradius(self) -> float:
        """From its centre to the nearest point of its outline."""
        return cv2.pointPolygonTest(self.outline, (0, 0), measureDist=True)

    def contour(self, centre: complex, turn: complex, margin: float = 0) -> Image:
        """Its corners in whole pixels, once it is placed and its edges are moved out by `margin`."""
        corners = centre + self.corners * turn * (1 + margin * self.growth / abs(turn))
        return np.rint(corners.astype(np.complex64).view(np.float32)).astype(np.int32).reshape(-1, 1, 2)


def _template(name: str, mirrored: bool | None) -> Template:
    outline = placed(_OUTLINES[name].astype(np.float32), 0, 0, 1, mirrored=bool(mirrored))
    clockwise = cv2.contourArea(outline, oriented=True) > 0
    return Template(name, outline[::-1].copy() if clockwise else outline, mirrored, list(_OUTLINES).index(name))


TEMPLATES = [_template(name, flip) for name in _OUTLINES for flip in ((False, True) if name in _CHIRAL else (None,))]
NAMED = {template.name: template for template in TEMPLATES if not template.mirrored}
_BEHIND, TRACKS, _AHEAD = evenly_along([template.outline for template in TEMPLATES], (0.04, 0.05, 0.06))
"""Points at equal steps round each template, from just past a corner."""
_TILE_CENTRES = (_TILE / 2 + 1j * _TILE * (np.arange(len(TEMPLATES)) + 0.5)).astype(np.complex64)[:, None]
_NORMALS = 1j * (_AHEAD - _BEHIND) / np.abs(_AHEAD - _BEHIND)


@dataclass
class Placings:
    """Templates laid on a picture, one at each index of the arrays."""

    kind: Image
    """Its index in TEMPLATES."""
    centre: Image
    turn: Image
    """Its radius and rotation, as the length and angle of a complex number."""

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*[(part.kind, part.centre, part.turn) for part in parts], strict=True)))

    def __post_init__(self) -> None:
        self.radius: Image = np.abs(self.turn)

    def __getitem__(self, rows: Image | list[int]) -> Self:
        return type(self)(self.kind[rows], self.centre[rows], self.turn[rows])

    def __len__(self) -> int:
        return len(self.kind)

    def probes(self, margin: float = 0, step: int = 1) -> tuple[Image, Image]:
        """Points spread round each template, `margin` outside it, and the outward normal at each."""
        turn = self.turn[:, None]
        normals = _NORMALS[self.kind, ::step] * (turn / self.radius[:, None])
        return self.centre[:, None] + turn * TRACKS[self.kind, ::step] + margin * normals, normals

    def distances(self, points: Image) -> tuple[Image, Image]:
        """How far outside its template each point lies, and how much a shift, a growth and a turn would lessen that."""
        local = (points - self.centre[:, None]) * (_CELLS_PER_RADIUS / self.turn)[:, None]
        cells = local.view(np.float32).clip(-_TILE_REACH, _TILE_REACH).view(np.complex64)
        effects = sampled(_tangents(), cells + _TILE_CENTRES[self.kind], cv2.INTER_NEAREST)
        along = local.real * effects[..., 0] + local.imag * effects[..., 1]
        return (along * (1 / _CELLS_PER_RADIUS) - effects[..., 2]) * self.radius[:, None], effects

    def fitted(
        self, points: Image, trust: Image, offsets: Image, rounds: int, strictness: float = 1
    ) -> tuple[Self, Image]:
        """Brings each template to lie `offsets` inside its row of points, and says by how much each point misses it.

        The least squares are reweighted ever more strictly, so that points on other ink stop counting.
        """
        placings = self
        for left in range(rounds - 1, -1, -1):
            outside, effects = placings.distances(points)
            misses, radius = outside - offsets[:, None], placings.radius[:, None]
            weights = trust / np.square(1 + np.square(misses * (strictness / (1 + 0.04 * left * radius))))
            weighted = np.multiply(effects.transpose(0, 2, 1), weights[:, None], order="C")
            step = np.linalg.solve(weighted @ effects + _DAMPING, weighted @ misses[..., None])
            shift, change = (step[..., 0] / radius).clip(-0.3, 0.3).view(np.complex64).T
            placings = type(self)(self.kind, placings.centre + placings.turn * shift, placings.turn * (1 + change))
        return placings, misses - (effects @ step)[..., 0]


@cache
def _tangents() -> Image:
    """A tile for each template, whose cells hold the tangent at the nearest point of the outline.

    The four channels are its normal's x and y, its distance from the centre, and how far along it that point lies.
    Distances read from tangents are exact along a straight side, however coarse the cells.
    """
    across = ((np.arange(_TILE) - _TILE / 2) / _CELLS_PER_RADIUS).astype(np.float32)
    cells = (across + 1j * across[:, None])[..., None]
    tiles = []
    for template in TEMPLATES:
        sides = np.roll(template.corners, -1) - template.corners
        along = ((cells - template.corners) * (1 / sides)).real
        feet = template.corners + sides * along.clip(0.001, 0.999)
        side = np.abs(cells - feet).argmin(axis=2)
        foot, share = (np.take_along_axis(each, side[..., None], axis=2)[..., 0] for each in (feet, along))
        normal, away = (1j * sides / np.abs(sides))[side], cells[..., 0] - foot
        rounded = np.exp(1j * np.angle(away * np.where((away * normal.conj()).real < 0, -1, 1)))
        normal = np.where((np.abs(share - 0.5) > 0.5) & (np.abs(away) > 1 / _CELLS_PER_RADIUS), rounded, normal)
        lever = foot.conj() * normal
        tiles.append(np.stack([normal.real, normal.imag, lever.real, lever.imag], axis=2))
    return np.concatenate(tiles).astype(np.float32)
