"""Guessers that see only the options. If one beats chance, the generator gives its keys away."""

import torch
from torch import Tensor, nn

from autorel_lab.reproduction.features import FEATURES
from autorel_lab.reproduction.tables import Share

RULES_OF_THUMB = {
    "The option with the most common values": ("commonness", 1),
    "The one with the least common": ("commonness", -1),
    "The one whose rarest value is most common": ("rarest value", 1),
    "The nearest to the centroid": ("distance to the centroid", -1),
    "The farthest from it": ("distance to the centroid", 1),
    "The one with most near neighbours": ("neighbours", 1),
    "The one with most objects": ("objects", 1),
    "The one with the least area": ("area", -1),
    "The first": ("position", -1),
}
"""Each picks the option with the greatest product of a feature and a sign."""
LEARNED = "A small network, trained on the other half of the puzzles"
UNITS = 32
STEPS = 150


def guess(features: list[list[list[float]]], answers: list[int]) -> dict[str, Share]:
    """How each guesser fares on puzzles with these options, whose keys are counted from 1."""
    options, keys = torch.tensor(features), torch.tensor(answers) - 1  # (puzzles, options, features), (puzzles,)
    scores = {name: sign * options[:, :, FEATURES.index(feature)] for name, (feature, sign) in RULES_OF_THUMB.items()}
    scores[LEARNED] = _learned_scores(options, keys)
    return {name: Share.of((each.argmax(1) == keys).tolist()) for name, each in scores.items()}


def _learned_scores(options: Tensor, keys: Tensor) -> Tensor:
    """It sees each feature as it is, and against the puzzle's other options."""
    relative = (options - options.mean(1, keepdim=True)) / (options.std(1, keepdim=True) + 1e-3)
    inputs = torch.cat([(options - options.mean((0, 1))) / (options.std((0, 1)) + 1e-3), relative], dim=2)
    even, scores = torch.arange(len(keys)) % 2 == 0, torch.empty(options.shape[:2])
    for taught in (even, ~even):
        scores[~taught] = _trained(inputs[taught], keys[taught])(inputs[~taught]).squeeze(2).detach()
    return scores


def _trained(inputs: Tensor, keys: Tensor) -> nn.Module:
    torch.manual_seed(0)
    network = nn.Sequential(nn.Linear(inputs.shape[2], UNITS), nn.ReLU(), nn.Linear(UNITS, 1))
    optimiser = torch.optim.Adam(network.parameters(), 0.01, weight_decay=0.01)
    for _ in range(STEPS):
        optimiser.zero_grad()
        torch.autograd.backward(nn.functional.cross_entropy(network(inputs).squeeze(2), keys))
        optimiser.step()
    return network
