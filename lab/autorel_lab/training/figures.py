"""The recipe of the network that names figures. It takes about fifteen minutes on one core."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from autorel_common.observation import UNNAMED
from autorel_lab.training.recipe import Arrays, Batch, Recipe
from autorel_lab.training.specimens import draw_specimen, random_design
from autorel_observer.figures.network import NAMES, WEIGHTS, FigureNetwork
from autorel_observer.shapes import FILLS, LINES

TEMPERATURE = 0.15
"""Of the contrastive loss, by which two drawings of one design must be nearer each other than other designs."""
_MIRROR_FILLS = {"rising lines": "falling lines", "falling lines": "rising lines"}


def draw(rng: np.random.Generator, count: int) -> Arrays:
    """Each sample is two drawings of one design."""
    designs = [random_design(rng) for _ in range(count)]
    pairs = [(draw_specimen(rng, design), draw_specimen(rng, design)) for design in designs]
    return {
        "crops": np.array([[specimen.crop for specimen in pair] for pair in pairs]),
        "shape": np.array([[NAMES.index(design.name)] * 2 for design in designs]),
        "fill": np.array([[FILLS.index(specimen.fill) for specimen in pair] for pair in pairs]),
        "line": np.array([[LINES.index(specimen.line) for specimen in pair] for pair in pairs]),
    }


def assess(network: nn.Module, batch: Batch) -> dict[str, Tensor]:
    rows = {key: pairs.flatten(0, 1) for key, pairs in batch.items()}
    if network.training:
        rows = _randomly_flipped(rows)
    scores = network(rows["crops"])
    loss = 0.5 * _contrastive_loss(scores.embedding, rows["shape"])
    accuracies = {}
    for trait, weight in (("shape", 1.5), ("fill", 1), ("line", 0.5)):
        logits = getattr(scores, trait)
        loss = loss + weight * cross_entropy(logits, rows[trait])
        accuracies[trait] = (logits.argmax(1) == rows[trait]).float().mean()
    return {"loss": loss, **accuracies}


def _randomly_flipped(rows: Batch) -> Batch:
    """Makes four drawings of each, so that the network cannot learn them by heart."""
    crops, fill = rows["crops"], rows["fill"]
    mirrored = fill.new_tensor([FILLS.index(_MIRROR_FILLS.get(name, name)) for name in FILLS])
    for axis in (2, 3):
        if torch.rand(()) < 0.5:
            crops, fill = crops.flip(axis), mirrored[fill]
    return {**rows, "crops": crops, "fill": fill}


def _contrastive_loss(embedding: Tensor, shape: Tensor) -> Tensor:
    """Rows 2k and 2k + 1 show one design. Other drawings of the same named shape count neither for nor against."""
    rows = torch.arange(len(shape), device=shape.device)
    partner = rows ^ 1
    ignored = (shape[:, None] == shape) & (shape != NAMES.index(UNNAMED))
    ignored[rows, rows] = True
    ignored[rows, partner] = False
    return cross_entropy((embedding @ embedding.T / TEMPERATURE).masked_fill(ignored, -torch.inf), partner)


RECIPE = Recipe(WEIGHTS, FigureNetwork, draw, assess, samples=90_000, steps=13_000, batch_size=64, learning_rate=4e-3)
