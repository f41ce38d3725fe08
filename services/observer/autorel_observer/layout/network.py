"""A network that marks the centre of each cell and option on a small copy of a page, and describes what it marks."""

from enum import IntEnum

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from autorel_observer.panels import Pixels

NAME = "layout"
SIDE = 256
STRIDE = 8
SPOTS = SIDE // STRIDE
USUAL_SIZE = 40
"""Of a cell, in pixels of the input."""
MOST_STRETCH = 1.8
"""A long page is made up to this much squarer, so that it uses more of the input."""
TURNS = 3
"""Upright, or lying on one side or the other."""


class Channel(IntEnum):
    """What is said of each spot. All after the first two are about the box whose centre is nearest."""

    CELL = 0
    OPTION = 1
    BLANK = 2
    FRAMED = 3
    LABELLED = 4
    ANALOGY = 5
    """Whether a line of four cells is two pairs."""
    X = 6
    """From the spot to the box's centre, in strides."""
    Y = 7
    WIDTH = 8
    """The logarithm, in usual sizes."""
    HEIGHT = 9
    LABEL_X = 10
    """From the box's centre to its label's, in shares of the box."""
    LABEL_Y = 11
    LABEL_WIDTH = 12
    LABEL_HEIGHT = 13
    TURN = 14
    """The first of the logits for how the whole page lies, which are the same at every spot."""


def _convolution(channels_in: int, channels_out: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(channels_in, channels_out, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(channels_out), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.change = _convolution(channels, channels)

    def forward(self, features: Tensor) -> Tensor:
        return torch.add(features, self.change(features))


class _Attention(nn.Module):
    """Lets every spot see every other, since a box is an option only by what else is on the page."""

    def __init__(self, channels: int, side: int, layers: int) -> None:
        super().__init__()
        self.places = nn.Parameter(0.2 * torch.randn(side * side, channels))
        layer = nn.TransformerEncoderLayer(channels, 4, 2 * channels, 0, batch_first=True, norm_first=True)
        self.layers = nn.TransformerEncoder(layer, layers, enable_nested_tensor=False)

    def forward(self, features: Tensor) -> Tensor:
        spots: Tensor = self.layers(features.flatten(2).mT + self.places)  # (batch, side², channels)
        return spots.mT.reshape(features.shape)


class LayoutNetwork(nn.Module):
    """(batch, SIDE, SIDE, 3) bytes -> (batch, Channel.TURN + TURNS, SPOTS, SPOTS)"""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_convolution(4, 32, 4, 6), _convolution(32, 48, 2), _Residual(48))
        self.middle = nn.Sequential(_convolution(48, 80, 2), _Residual(80), _Residual(80))
        self.coarse = nn.Sequential(_convolution(80, 128, 2), _Residual(128), _Attention(128, 8, 3), _Residual(128))
        self.to_middle, self.to_fine = _convolution(128, 80, kernel=1), _convolution(80, 48, kernel=1)
        self.merge = nn.Sequential(_Residual(80), _Residual(80))
        last = nn.Conv2d(48, Channel.TURN, 3, padding=1)
        self.head, self.turn = nn.Sequential(_convolution(48, 48), last), nn.Linear(128, TURNS)
        assert last.bias is not None
        nn.init.normal_(last.weight, std=0.005)
        nn.init.constant_(last.bias[: Channel.FRAMED], -3)

    def forward(self, pages: Tensor) -> Tensor:
        colours = pages.permute(0, 3, 1, 2).float()
        grey = colours.mean(1, keepdim=True)
        edges = torch.tanh((grey - functional.avg_pool2d(grey, 3, 1, 1, count_include_pad=False)) / 6)  # faint frames
        inputs = torch.cat([(colours - grey.mean((2, 3), keepdim=True)) / 64, edges], 1)
        fine = self.fine(inputs.contiguous(memory_format=torch.channels_last))
        middle = self.middle(fine)
        coarse = self.coarse(middle)
        middle = self.merge(middle + functional.interpolate(self.to_middle(coarse), scale_factor=2))
        spots = self.head(fine + functional.interpolate(self.to_fine(middle), scale_factor=2))
        turn = self.turn(coarse.mean((2, 3)))[:, :, None, None].expand(-1, -1, SPOTS, SPOTS)
        return torch.cat([spots, turn], 1)


def network_input(page: Pixels) -> tuple[Pixels, NDArray[np.float64], NDArray[np.float64]]:
    """The page in the middle of a square, with the scale and then the shift, in x and y, that take it there."""
    size = np.array(page.shape[1::-1])
    fitted = np.clip(np.rint(size * MOST_STRETCH * SIDE / size.max()), 1, SIDE).astype(int)
    small = cv2.resize(page, fitted.tolist(), interpolation=cv2.INTER_AREA).reshape(*fitted[::-1], -1)
    square = np.empty((SIDE, SIDE, 3), np.uint8)
    square[:] = np.median(np.concatenate([small[0], small[-1], small[:, 0], small[:, -1]]), axis=0)
    left, top = shift = (SIDE - fitted) // 2
    square[top : top + fitted[1], left : left + fitted[0]] = small
    return square, fitted / size, shift
