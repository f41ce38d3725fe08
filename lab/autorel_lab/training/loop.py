"""The one training loop. What differs between networks is in their recipes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from rich.progress import Progress
from torch import Tensor, nn

WARM_UP = 0.1
"""The share of the steps over which the learning rate rises, before it falls along a cosine."""
MAX_GRADIENT_NORM = 2.0
CHUNK = 256
"""Samples drawn between two updates of the progress bar."""
HELD_OUT = 1024
"""Samples drawn besides the recipe's own, only to measure the result."""

Arrays = Mapping[str, NDArray[Any]]
Batch = dict[str, Tensor]


@dataclass(frozen=True)
class Recipe:
    """How to make one network."""

    name: str
    """The name under which the observer loads its weights."""
    build: Callable[[], nn.Module]
    draw: Callable[[np.random.Generator, int], Arrays]
    """Draws that many samples, as named arrays with one sample a row. All stay in memory, so keep pictures uint8."""
    assess: Callable[[nn.Module, Batch], dict[str, Tensor]]
    """Runs the network on a batch of those rows. Gives the "loss", and any other scalars worth reporting."""
    samples: int
    steps: int
    batch_size: int = 128
    learning_rate: float = 3e-3
    weight_decay: float = 0.02


def fit(recipe: Recipe, seed: int, device: torch.device, progress: Progress) -> tuple[nn.Module, dict[str, float]]:
    """Train a fresh network. Returns it, with what `recipe.assess` says of it on samples that it never saw."""
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    samples = _draw(recipe, rng, progress)
    network = recipe.build().to(device)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=recipe.weight_decay)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, recipe.learning_rate, recipe.steps, pct_start=WARM_UP)

    bar = progress.add_task(f"{recipe.name}: training", total=recipe.steps)
    for _ in range(recipe.steps):
        rows = rng.integers(recipe.samples, size=recipe.batch_size)
        loss = recipe.assess(network, _tensors({key: array[rows] for key, array in samples.items()}, device))["loss"]
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), MAX_GRADIENT_NORM)
        optimiser.step()
        schedule.step()
        progress.update(bar, advance=1, description=f"{recipe.name}: training, loss {loss.item():.3f}")

    with torch.no_grad():
        measures = recipe.assess(network.eval(), _tensors(recipe.draw(rng, HELD_OUT), device))
    return network, {name: float(value) for name, value in measures.items()}


def _draw(recipe: Recipe, rng: np.random.Generator, progress: Progress) -> Arrays:
    starts = progress.track(range(0, recipe.samples, CHUNK), description=f"{recipe.name}: drawing")
    chunks = [recipe.draw(rng, CHUNK) for _ in starts]
    return {key: np.concatenate([chunk[key] for chunk in chunks]) for key in chunks[0]}


def _tensors(arrays: Arrays, device: torch.device) -> Batch:
    return {key: torch.from_numpy(array).to(device) for key, array in arrays.items()}
