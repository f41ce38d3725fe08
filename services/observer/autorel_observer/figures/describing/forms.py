"""Sorts figures of any shape into forms, and finds how each is turned and mirrored."""

from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from autorel_common.observation import Pose
from autorel_observer.figures.fitting.polar import ANGLES, PolarMap
from autorel_observer.figures.ink import Image
from autorel_observer.shapes import SHAPES, placed

MAX_SYMMETRY = 32
MIN_LIKENESS = 0.2
"""Figures whose embeddings have a smaller product are not compared."""
MAX_TRIED = 6
SURE_GAP = 0.5
"""With so close a match, no other form is tried."""
TWIN_LIKENESS = 0.85
"""With a greater one they look the same to the network."""
_ORDERS = np.arange(MAX_SYMMETRY, 1, -1)
_MULTIPLES = (np.arange(1, ANGLES // 2 + 1) % _ORDERS[:, None] == 0).astype(np.float32)
"""The harmonics of which each order of symmetry consists."""


@dataclass(frozen=True)
class Sighting:
    """A figure as the forms know it."""

    map: PolarMap
    name: str | None
    """Set only where the network is sure."""
    embedding: Image
    partial: bool
    """Whether some of it may be hidden."""


@dataclass(frozen=True)
class Form:
    """Figures that are alike but for size, pose and paint, represented by the largest."""

    model: Sighting

    def compared(self, figure: Sighting) -> tuple[float, float, bool]:
        """How well the figure matches, where up to 1 is a match, and how the model is then turned and mirrored."""
        turn, gap, flip = figure.map.best_match(self.model.map, self.chiral)
        same_name = figure.name and figure.name == self.model.name
        alike = same_name or figure.embedding @ self.model.embedding > TWIN_LIKENESS
        leeway = (1.5 if alike else 1) * (2.2 if figure.partial else 1)
        relief = max(figure.map.relief, self.model.map.relief)  # Shallow points or scallops must agree too.
        return gap / min(leeway * figure.map.tolerance, max(figure.map.tolerance, 0.7 * relief)), turn, flip

    def pose(self, turn: float, flip: bool) -> Pose:
        """Of a figure that is the model, so mirrored and turned."""
        own_turn, own_flip = self._own_pose
        rotation = (turn + (-own_turn if flip else own_turn)) % (360 / self.symmetry) if self.symmetry else 0
        return Pose(rotation=rotation, symmetry=self.symmetry, mirrored=flip != own_flip if self.chiral else None)

    @cached_property
    def symmetry(self) -> int:
        own = self.model.map
        if own.relief < 1.2 * own.tolerance:
            return 0
        power = np.square(np.abs(own.spectrum[:, 1:])).sum(axis=0)
        orders = _ORDERS[_MULTIPLES @ power > 0.6 * power.sum()].tolist()
        return next((n for n in orders if own.gap(own, round(ANGLES / n)) < 1.7 * own.tolerance), 1)

    @cached_property
    def chiral(self) -> bool:
        return self._reflection[1] > 1.7 * self.model.map.tolerance

    @cached_property
    def _reflection(self) -> tuple[float, float]:
        return self.model.map.match(self.model.map, mirrored=True)

    @cached_property
    def _own_pose(self) -> tuple[float, bool]:
        """The model's turn and mirroring: from the upright shape if it has a name, and from a mirror axis if any."""
        turn, flip = 0.0, False
        if self.model.name in SHAPES:
            turn, _, flip = self.model.map.best_match(_upright(self.model.name), self.chiral)
        if self.chiral:
            return turn, flip
        axis, step = self._reflection[0] / 2, 180 / max(1, self.symmetry)
        return axis + step * round((turn - axis) / step), False


def sort_into_forms(figures: list[Sighting]) -> list[tuple[int, Pose]]:
    """The form and pose of each figure. Forms are numbered from 0."""
    forms: list[Form] = []
    found = {}
    for index in sorted(range(len(figures)), key=lambda index: (figures[index].partial, -figures[index].map.radius)):
        number, turn, flip = _form_of(figures[index], forms)
        if number == len(forms):
            forms.append(Form(figures[index]))
        found[index] = number, forms[number].pose(turn, flip)
    return [found[index] for index in range(len(figures))]


def _form_of(figure: Sighting, forms: list[Form]) -> tuple[int, float, bool]:
    """The number of the form that it matches, or else the next number, and its turn and mirroring from the model."""
    likeness = [(float(form.model.embedding @ figure.embedding), number) for number, form in enumerate(forms)]
    least, best = 1.0, (len(forms), 0.0, False)
    for product, number in sorted(likeness, reverse=True)[:MAX_TRIED]:
        if least > SURE_GAP and product > MIN_LIKENESS:
            gap, turn, flip = forms[number].compared(figure)
            if gap <= least:
                least, best = gap, (number, turn, flip)
    return best


@cache
def _upright(name: str) -> PolarMap:
    corners = [np.rint(placed(SHAPES[name], 64, 64, 60)).astype(np.int32)]
    return PolarMap(cv2.fillPoly(np.zeros((129, 129), np.uint8), corners, 1))
