"""Runs the tiny networks as a few matrix products.

PyTorch prepares its convolutions anew for each shape of input, which takes longer than reading a row of labels.
"""

from collections.abc import Callable, Iterator
from functools import reduce

import numpy as np
from numpy.typing import NDArray
from torch import nn

Features = NDArray[np.float32]
"""With the axes that they would have in PyTorch."""
Step = Callable[[Features], Features]


def frozen(network: nn.Sequential) -> Step:
    """What the network computes in evaluation mode."""
    steps = [_step(layer) for layer in _fused(network)]
    return lambda inputs: reduce(lambda features, step: step(features), steps, inputs)


def _fused(network: nn.Sequential) -> Iterator[nn.Module]:
    """The layers, with each normalisation folded into the one before it."""
    last, *layers = (layer for layer in network.modules() if not isinstance(layer, nn.Sequential))
    for layer in layers:
        if isinstance(layer, nn.BatchNorm1d) and isinstance(last, nn.Linear):
            last = nn.utils.fuse_linear_bn_eval(last, layer)
        elif isinstance(layer, nn.BatchNorm1d | nn.BatchNorm2d) and isinstance(last, nn.Conv1d | nn.Conv2d):
            last = nn.utils.fuse_conv_bn_eval(last, layer)
        else:
            yield last
            last = layer
    yield last


def _step(layer: nn.Module) -> Step:
    if isinstance(layer, nn.ReLU):
        return lambda features: np.maximum(features, 0, out=features)
    if isinstance(layer, nn.Flatten):
        return lambda features: features.reshape(len(features), -1, *features.shape[layer.end_dim :][1:])
    weights, bias = (parameter.detach().numpy() for parameter in layer.parameters())
    if isinstance(layer, nn.Conv2d):
        return _Convolution(weights, bias, layer.stride[0])
    if isinstance(layer, nn.Conv1d):
        convolve = _Convolution(weights[:, :, None], bias, layer.stride[0])
        return lambda features: convolve(features[:, :, None])[:, :, 0]
    weights = weights.T.copy()
    return lambda features: features @ weights + bias


class _Convolution:
    """Padded by half its kernel. In memory the channels come last, so that each row of a patch is one stretch."""

    def __init__(self, weights: Features, bias: Features, stride: int) -> None:
        self._kernel, self._bias, self._stride = weights.shape[2:], bias, stride
        self._weights = weights.transpose(2, 3, 1, 0).reshape(-1, len(weights)).copy()

    def __call__(self, features: Features) -> Features:
        (count, channels, height, width), (tall, wide), stride = features.shape, self._kernel, self._stride
        padded = np.zeros((count, height + tall - 1, width + wide - 1, channels), np.float32)
        padded[:, tall // 2 : tall // 2 + height, wide // 2 : wide // 2 + width] = features.transpose(0, 2, 3, 1)
        places = (count, -(-height // stride), -(-width // stride))
        picture, row, pixel, value = padded.strides
        strides = (picture, stride * row, stride * pixel, row, value)
        patches: Features = np.ndarray((*places, tall, wide * channels), np.float32, padded, strides=strides)
        sums = patches.reshape(-1, len(self._weights)) @ self._weights
        sums += self._bias
        return sums.reshape(*places, -1).transpose(0, 3, 1, 2)
