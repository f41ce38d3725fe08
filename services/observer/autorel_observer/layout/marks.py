"""Asks the network about a page, or a part of one, and reads its peaks off."""

import operator
from typing import NamedTuple

import cv2
import numpy as np
import torch

from autorel_observer import masks
from autorel_observer.inference import Loader, Run, runnable
from autorel_observer.layout.network import NAME, SIDE, STRIDE, USUAL_SIZE, Channel, LayoutNetwork, network_input
from autorel_observer.masks import Pixels
from autorel_observer.page import cut_out
from autorel_observer.text import TextReader
from autorel_observer.weights import load_weights

FAINT = 0.12
"""A lower peak is no mark."""
EMPTY = 0.7
"""All empty cells are as likely to be the blank, so that the last one is taken."""
GPU_BATCH = 4


class Mark(NamedTuple):
    """A box that the network found. Its flags are probabilities."""

    centre: complex
    size: complex
    strength: float
    option: float
    blank: float = 0
    framed: float = 0
    labelled: float = 0
    analogy: float = 0
    label_offset: complex = 0
    label_size: complex = 0


class Marker:
    def __init__(self, text: TextReader, device: torch.device, loader: Loader = operator.call) -> None:
        self.text, self._run = text, loader(_load, device)

    def marks(self, page: Pixels, start: complex = 0, end: complex | None = None) -> tuple[list[Mark], list[float]]:
        """Between two corners, the strongest first. With the chances that the page needs 0, 1 or -1 quarter turns."""
        left, top = max(0, int(start.real)), max(0, int(start.imag))
        square, scale, shift = network_input(page if end is None else page[top : int(end.imag), left : int(end.real)])
        said = self._run(square[None])[0]
        chances = 1 / (1 + np.exp(-said[: Channel.X].clip(-30, 30)))
        heat = chances[Channel.CELL] + chances[Channel.OPTION]
        marks: list[Mark] = []
        peaks = np.argwhere((heat == cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > FAINT))
        for y, x in sorted(peaks.tolist(), key=lambda peak: -heat[tuple(peak)]):
            own, strength = said[:, y, x].astype(float), float(heat[y, x])
            centre = (np.add((x + 0.5, y + 0.5), own[Channel.X : Channel.WIDTH]) * STRIDE - shift) / scale + (left, top)
            size = np.exp(own[Channel.WIDTH : Channel.LABEL_X].clip(-3, 3)) * USUAL_SIZE / scale
            label = own[Channel.LABEL_X : Channel.TURN].reshape(2, 2) * size
            option, *flags = chances[Channel.OPTION :, y, x].tolist()
            mark = Mark(
                complex(*centre),
                complex(*size),
                strength,
                option / strength,
                *flags,
                *(complex(*each) for each in label),
            )
            if not any(overlap(mark, other) for other in marks):
                marks.append(mark)
        turns = np.exp(said[Channel.TURN :, 0, 0] - said[Channel.TURN :, 0, 0].max())
        least = 0.03 * any(mark.blank > 0.03 for mark in marks if mark.option < 0.5)
        marks = [
            mark._replace(blank=self._blank(page, mark))
            if mark.blank > (least if mark.option < 0.5 else 0.03)
            else mark
            for mark in _in_company(marks)
            if mark.option < 0.5 or max(mark.framed, mark.strength) > 0.5 or _ink(page, mark) is not None
        ]
        return _round_the_blank(marks), (turns / turns.sum()).tolist()

    def _blank(self, page: Pixels, mark: Mark) -> float:
        """The full-size pixels tell: a blank is empty, or shows a question mark."""
        if (strength := _ink(page, mark)) is None:
            return EMPTY if mark.blank > 0.15 else float(mark.blank**0.7)
        x, y, width, height = cv2.boundingRect(masks.as_mask(strength > strength.max() / 2))
        off_centre = abs(complex((x + width / 2) / strength.shape[1], (y + height / 2) / len(strength)) - (0.5 + 0.5j))
        asking = float(self.text.likelihoods("?", [255 - strength])[0])
        if asking > (0.3 if mark.blank > 0.03 else 0.8):
            return float(max(asking, mark.blank) ** 0.5)
        return (0.9 if off_centre < 0.25 else 0.55) if mark.blank > 0.95 else mark.blank**2 / 2


def _ink(page: Pixels, mark: Mark) -> Pixels | None:
    """The contrast in the middle of a box, or None if that is empty."""
    crop = cut_out(page, mark.centre, 0.74 * mark.size, min(1, 80 / abs(mark.size)))
    strength = masks.contrast(crop, masks.usual_colour(crop.reshape(-1, 3)))
    return None if np.count_nonzero(strength > 1.5 * masks.FAINTEST) < 0.003 * strength.size else strength


def _in_company(marks: list[Mark]) -> list[Mark]:
    """A box that may be a cell or an option is what the others in its row are."""

    def shared(mark: Mark) -> float:
        row = [other for other in marks if abs((other.centre - mark.centre).imag) < 0.2 * mark.size.imag]
        return sum(other.option * other.strength for other in row) / sum(other.strength for other in row)

    return [
        mark._replace(option=(mark.option + 2 * shared(mark)) / 3) if 0.15 < mark.option < 0.85 else mark
        for mark in marks
    ]


def _round_the_blank(marks: list[Mark]) -> list[Mark]:
    """Where framed boxes stand apart from frameless ones, the cells are the kind among which the blank lies."""
    if not marks or (blank := max(marks, key=lambda mark: mark.blank * mark.strength)).blank < EMPTY:
        return marks
    kinds = [
        [m for m in marks if m is not blank and m.strength > 0.5 and (m.framed > 0.5) == framed] for framed in (0, 1)
    ]

    def is_among(mark: Mark, kind: list[Mark]) -> bool:
        aways = [mark.centre - other.centre for other in kind]
        return all(
            min(own) < reach and max(own) > -reach
            for own, reach in (
                ([a.real for a in aways], mark.size.real / 2),
                ([a.imag for a in aways], mark.size.imag / 2),
            )
        )

    for cells, options in (kinds, kinds[::-1]) if min(map(len, kinds)) > 3 else ():
        if (
            is_among(blank, cells)
            and not any(is_among(mark, cells) for mark in options)
            and not is_among(blank, options)
        ):
            return [
                m._replace(option=1.0 if m in options else 0.0 if m in (blank, *cells) else m.option) for m in marks
            ]
    return marks


def overlap(a: Mark, b: Mark) -> bool:
    apart, size = a.centre - b.centre, (a.size + b.size) / 2
    return abs(apart.real) < 0.6 * size.real and abs(apart.imag) < 0.6 * size.imag


def _load(device: torch.device) -> Run:
    return runnable(load_weights(LayoutNetwork(), NAME, device), device, (GPU_BATCH, SIDE, SIDE, 3))
