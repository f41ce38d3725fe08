"""From a puzzle's panels to the figures of the observation, by the paper's network alone."""

import cmath
import operator
import os
from itertools import accumulate, pairwise
from pathlib import Path

import cv2
import numpy as np
import torch

from autorel_common.base import Guess
from autorel_common.errors import AutorelError
from autorel_common.observation import Figure, Pose
from autorel_observer.inference import Loader, Outputs, Run, runnable
from autorel_observer.panels import Pixels
from autorel_observer.paper import WEIGHTS_SETTING
from autorel_observer.paper.network import CLASSES, PaperNetwork, Plan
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
GPU_BATCH = 16
"""Panels: one usual puzzle. They fill a GPU, so a larger batch would gain little."""
HEAD_ENDS = list(accumulate(CLASSES.values()))


class PaperReader:
    """Reads up to six objects in each panel. It knows only the drawings of the paper's families."""

    def __init__(self, path: Path, device: torch.device, loader: Loader = operator.call) -> None:
        self._side = _network(path).side
        self._run = loader(_load, path, device)

    def read(self, panels: list[Pixels | None]) -> list[list[Figure]]:
        """The figures of each panel, the largest first."""
        extents = [0 if panel is None else _extent(panel) for panel in panels]
        cells: list[list[Figure]] = [[] for _ in panels]
        if drawn := [index for index, extent in enumerate(extents) if extent]:
            chances = self._run(
                np.stack(
                    [
                        self._resized(each)
                        for each, extent in zip(panels, extents, strict=True)
                        if extent and each is not None
                    ]
                )
            )
            for index, slots, rear in zip(drawn, chances.tolist(), _rears(chances[:, :, 0]), strict=True):
                cells[index] = _figures(slots, rear, extents[index])
        return cells

    def _resized(self, panel: Pixels) -> Pixels:
        return np.asarray(cv2.resize(panel, (self._side, self._side), interpolation=cv2.INTER_AREA), np.uint8)


def chosen_weights() -> Path | None:
    """The file of the network's weights, if the environment selects this observer."""
    path = os.environ.get(WEIGHTS_SETTING)
    return Path(path) if path else None


def _network(path: Path) -> PaperNetwork:
    """Its weights are mapped from the file, so they cost nothing until they are used."""
    remedy = f"Write them with `autorel train --network paper`, or unset {WEIGHTS_SETTING} for the default observer."
    with opened(path, remedy) as tensors:
        if "plan" not in tensors:
            raise AutorelError(f"The weights in {path} are not of the paper's network. {remedy}")
        with torch.device("meta"):
            network = PaperNetwork(Plan(*tensors["plan"].tolist()))
        network.load_state_dict(tensors, assign=True)
    return network.eval()


def _load(path: Path, device: torch.device) -> Run:
    network = _network(path).to(device)
    return runnable(network.chances, device, (GPU_BATCH, network.side, network.side, 3))


def _rears(presence: Outputs) -> list[int | None]:
    """The slot of each panel's large object. Small ones come and go, so a puzzle has large ones throughout or none."""
    present = presence > 0.5
    if (present.sum(axis=1) != 1).sum() <= MISREADINGS:
        return list(presence.argmax(axis=1).tolist())
    return [LAST if (~present[:, LAST]).sum() <= MISREADINGS else None] * len(presence)


def _extent(panel: Pixels) -> float:
    """The diameter of all the ink, which is the size of a large object. The network has no head for size."""
    ink = cv2.bitwise_not(cv2.inRange(panel, (MAX_INK,) * 3, (255,) * 3))
    outlines, _ = cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return 2 * cv2.minEnclosingCircle(np.concatenate(outlines))[1] / len(panel) if outlines else 0


def _figures(slots: list[list[float]], rear: int | None, extent: float) -> list[Figure]:
    behind = [] if rear is None else [_figure(slots[rear], CENTRE, extent, None)]
    small = (slot for slot, (presence, *_) in enumerate(slots) if slot != rear and presence > 0.5)
    return behind + [_figure(slots[slot], SECTORS[slot], SMALL, 0 if behind else None) for slot in small]


def _figure(chances: list[float], centre: complex, size: float, inside: int | None) -> Figure:
    shapes, colours, fills, angles = (chances[start:end] for start, end in pairwise(HEAD_ENDS))
    guesses = _guesses(SHAPES, shapes)
    shape, x, y = guesses[0].value, centre.real, centre.imag
    return Figure(
        shape=guesses,
        form=SHAPES.index(shape),
        sides=REGULAR.get(shape),
        x=x,
        y=y,
        size=size,
        box=(x - size / 2, y - size / 2, size, size),
        pose=Pose(rotation=ANGLES[angles.index(max(angles))] if shape in POINTED else 0),
        colour=COLOURS[colours.index(max(colours))],
        line_colour=(0, 0, 0),
        fill=_guesses(FILLS, fills),
        line=[Guess[str](value="solid", p=1)],
        inside=inside,
    )


def _guesses(names: tuple[str, ...], chances: list[float]) -> list[Guess[str]]:
    best, second, *_ = sorted(zip(chances, names, strict=True), reverse=True)
    return [Guess[str](value=name, p=p) for p, name in ([best, second] if second[0] >= LEAST_CHANCE else [best])]
