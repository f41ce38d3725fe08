"""The small CNN that names a figure's shape, fill and line, and embeds its form."""

import operator
from itertools import accumulate, pairwise
from typing import NamedTuple, Self, cast

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from autorel_common.observation import UNNAMED
from autorel_observer.figures.ink import Image, enclosing_circle, grown
from autorel_observer.inference import Loader, Run, runnable
from autorel_observer.shapes import FILLS, LINES, SHAPES
from autorel_observer.weights import load_weights

WEIGHTS = "figures"
NAMES = (*SHAPES, UNNAMED)
CROP = 32
VIEWS = 4
EMBEDDING = 32
HEADS = [len(NAMES), len(FILLS), len(LINES), EMBEDDING]
"""The widths of the network's outputs."""
GPU_BATCH = 128
"""Crops. A pass over so many takes hardly longer than a pass over one."""


def crop(tone: Image, mask: Image, focus: tuple[float, float] | None = None) -> Image:
    """What the network sees of the figure under `mask`, as (VIEWS, CROP, CROP).

    The views are its contrast and its silhouette, both scaled to fit, and two unscaled details, of its middle and of
    its edge, in which fine patterns and dots survive. A `focus` stands in for a middle that another figure hides.
    """
    x, y, radius = enclosing_circle(mask)
    tone = tone * grown(mask)
    tone = cv2.convertScaleAbs(tone, alpha=255 / max(1, int(tone.max())))
    side = round(2.1 * radius + 4)
    smoothing = cv2.INTER_AREA if side > 1.5 * CROP else cv2.INTER_LINEAR
    scaled = [
        cv2.resize(_around(view, x, y, side), (CROP, CROP), interpolation=smoothing) for view in (tone, mask * 255)
    ]
    top, left = divmod(int(mask.argmax()), mask.shape[1])
    return np.stack([*scaled, _around(tone, *(focus or (x, y)), CROP), _around(tone, left, top + CROP / 4, CROP)])


def _around(image: Image, x: float, y: float, side: int) -> Image:
    shift = np.array([[1, 0, round((side - 1) / 2 - x)], [0, 1, round((side - 1) / 2 - y)]], np.float32)
    return cv2.warpAffine(image, shift, (side, side), flags=cv2.INTER_NEAREST)


class Scores(NamedTuple):
    """Logits over NAMES, FILLS and LINES, and a unit vector that is alike for figures of one form."""

    shape: Tensor
    fill: Tensor
    line: Tensor
    embedding: Tensor


class Opinions(NamedTuple):
    """Scores as arrays, with chances in place of the logits: a row for each crop, or one figure's row."""

    shape: Image
    fill: Image
    line: Image
    embedding: Image


class FigureNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _block(VIEWS, 24, stride=2, kernel=5),  # 16×16
            _block(24, 40, stride=2),  # 8×8
            _block(40, 40),
            _block(40, 64, stride=2),  # 4×4
            _block(64, 64),
            nn.Flatten(),
            nn.Linear(64 * 4 * 4, 192, bias=False),
            nn.BatchNorm1d(192),
            nn.ReLU(inplace=True),
            nn.Linear(192, sum(HEADS)),
        )
        self.to(memory_format=torch.channels_last)  # type: ignore[call-overload]  # A fifth faster on a CPU.

    def forward(self, crops: Tensor) -> Scores:
        shape, fill, line, embedding = self.layers(crops / 255).split(HEADS, dim=1)
        return Scores(shape, fill, line, nn.functional.normalize(embedding, dim=1))

    def opinions(self, crops: Tensor) -> Tensor:
        """The fields of `Opinions` side by side, so that they leave a GPU in one copy."""
        *logits, embedding = self(crops)
        return torch.cat([*(each.softmax(dim=1) for each in logits), embedding], dim=1)

    def fused(self) -> Self:
        """Folds each block's normalisation into its convolution, for inference."""
        for block in self.layers:
            if isinstance(block, nn.Sequential):
                block[0] = nn.utils.fuse_conv_bn_eval(cast(nn.Conv2d, block[0]), cast(nn.BatchNorm2d, block[1]))
                del block[1]
        return self


class Examiner:
    """Runs the shipped network on crops."""

    def __init__(self, device: torch.device, loader: Loader = operator.call) -> None:
        self._run = loader(_load, device)

    def __call__(self, crops: Image) -> Opinions:
        outputs = self._run(crops)
        return Opinions(*(outputs[:, start:end] for start, end in pairwise(accumulate(HEADS, initial=0))))


def _load(device: torch.device) -> Run:
    network = load_weights(FigureNetwork(), WEIGHTS, device).fused()
    return runnable(network.opinions, device, (GPU_BATCH, VIEWS, CROP, CROP))


def _block(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))
