"""From a puzzle's panels to the figures of the observation, by the paper's network alone."""

import cmath
import os
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.typing import NDArray

from autorel_common.base import Guess
from autorel_common.errors import AutorelError
from autorel_common.observation import Figure, Pose
from autorel_observer.panels import Pixels
from autorel_observer.paper import WEIGHTS_SETTING
from autorel_observer.paper.network import PRESENCE, PaperNetwork, Plan
from autorel_observer.paper.vocabulary import ANGLES, FILLS, HUES, POINTED, SHAPES, SLOTS, TINTS
from autorel_observer.shapes import REGULAR
from autorel_observer.weights import opened

COLOURS = tuple((HUES | TINTS).values())
MAX_INK = 128
"""A pixel is ink if one of its channels is darker than this."""
LEAST_CHANCE = 0.05
"""A less likely class is not passed on as an alternative."""
SMALL = 0.2
"""The size that is reported for an object in a sector."""
CENTRE = 0.5 + 0.5j
SECTORS = [CENTRE + cmath.rect(0.28, (turn - 0.25) * cmath.tau) for turn in (0, 0.2, 0.4, 0.6, 0.8, 0.5)]
"""Where each slot's object is reported to be."""
LAST = SLOTS - 1
MISREADINGS = 1
"""How many panels may disagree with what is concluded of all."""

Chances = dict[str, NDArray[np.float32]]
"""For each head, the chances of its classes."""


class PaperReader:
    """Reads up to six objects in each panel. It knows only the drawings of the paper's families."""

    def __init__(self, path: Path, device: torch.device) -> None:
        remedy = (
            f"Write them with `autorel train --network paper`, or unset {WEIGHTS_SETTING} for the default observer."
        )
        with opened(path, remedy) as tensors:
            if "plan" not in tensors:
                raise AutorelError(f"The weights in {path} are not of the paper's network. {remedy}")
            with torch.device("meta"):  # a gigabyte of random weights would only be thrown away
                network = PaperNetwork(Plan(*tensors["plan"].tolist()))
            network.load_state_dict(tensors, assign=True)
        self._network, self._device = network.to(device).eval(), device

    def read(self, panels: list[Pixels]) -> list[list[Figure]]:
        """The figures of each panel, the largest first."""
        chances, extents = self._chances(panels), np.array([_extent(panel) for panel in panels])
        presence = chances[PRESENCE][:, :, 0] * (extents > 0)[:, None]
        cells = []
        for index, rear in enumerate(_rears(presence, extents > 0)):
            slots = [{head: each[index, slot] for head, each in chances.items()} for slot in range(SLOTS)]
            behind = [] if rear is None else [_figure(slots[rear], CENTRE, extents[index], None)]
            small = (slot for slot in range(SLOTS) if slot != rear and presence[index, slot] > 0.5)
            cells.append(behind + [_figure(slots[slot], SECTORS[slot], SMALL, 0 if behind else None) for slot in small])
        return cells

    def _chances(self, panels: list[Pixels]) -> Chances:
        size = (self._network.side,) * 2
        pictures = np.stack([cv2.resize(panel, size, interpolation=cv2.INTER_AREA) for panel in panels])
        with torch.inference_mode():
            logits = self._network(torch.from_numpy(pictures).to(self._device))
        return {
            head: (each.sigmoid() if head == PRESENCE else each.softmax(dim=2)).cpu().numpy()
            for head, each in logits.items()
        }


def chosen_reader(device: torch.device) -> PaperReader | None:
    """The reader, if the environment selects it."""
    path = os.environ.get(WEIGHTS_SETTING)
    return PaperReader(Path(path), device) if path else None


def _rears(presence: NDArray[np.float32], drawn: NDArray[np.bool_]) -> list[int | None]:
    """The slot of each panel's large object. Small ones come and go, so a puzzle has large ones throughout or none."""
    present = presence[drawn] > 0.5
    if (present.sum(axis=1) != 1).sum() <= MISREADINGS:
        slots = presence.argmax(axis=1)
    elif (~present[:, LAST]).sum() <= MISREADINGS:
        slots = np.full(len(presence), LAST)
    else:
        return [None] * len(presence)
    return [int(slot) if inked else None for slot, inked in zip(slots, drawn, strict=True)]


def _extent(panel: Pixels) -> float:
    """The diameter of all the ink, which is the size of a large object. The network has no head for size."""
    ink = cv2.findNonZero((panel.min(axis=2) < MAX_INK).view(np.uint8))
    return 0 if ink is None else 2 * cv2.minEnclosingCircle(ink)[1] / len(panel)


def _figure(chances: Chances, centre: complex, size: float, inside: int | None) -> Figure:
    shapes = _guesses(SHAPES, chances["shape"])
    shape, x, y = shapes[0].value, centre.real, centre.imag
    return Figure(
        shape=shapes,
        form=SHAPES.index(shape),
        sides=REGULAR.get(shape),
        x=x,
        y=y,
        size=size,
        box=(x - size / 2, y - size / 2, size, size),
        pose=Pose(rotation=ANGLES[chances["rotation"].argmax()] if shape in POINTED else 0),
        colour=COLOURS[chances["colour"].argmax()],
        line_colour=(0, 0, 0),
        fill=_guesses(FILLS, chances["fill"]),
        line=[Guess[str](value="solid", p=1)],
        inside=inside,
    )


def _guesses(names: tuple[str, ...], chances: NDArray[np.float32]) -> list[Guess[str]]:
    best, second = (Guess[str](value=names[index], p=float(chances[index])) for index in np.argsort(-chances)[:2])
    return [best, second] if second.p >= LEAST_CHANCE else [best]
