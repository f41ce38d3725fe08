"""The two courses that a training can take: which batches come when, how the rate changes, and when it ends."""

import math
from collections.abc import Iterable
from typing import Protocol

import numpy as np
from torch import nn
from torch.optim import Adam, AdamW, Optimizer
from torch.optim.lr_scheduler import LRScheduler, OneCycleLR, ReduceLROnPlateau

from autorel_lab.training.recipe import Batch, Recipe
from autorel_lab.training.samples import Rows, Samples

WARM_UP = 0.1
"""The share of a cycle over which the learning rate rises, before it falls along a cosine."""
MAX_GRADIENT_NORM = 2.0
HELD_OUT = 1024
"""Samples drawn besides a cycle's own, only to measure the result."""

TRAINING_SHARE = 0.8
MEASURING_BATCH = 128
"""Held-out samples need no gradients, so more fit in memory at once."""
PLATEAU_PATIENCE = 2
"""The rate is lowered when more epochs than this have passed without a gain in the training loss."""
PLATEAU_GAIN = 0.01
PLATEAU_FACTOR = 0.2
STOPPING_PATIENCE = 5
"""Training ends after so many epochs without a better held-out loss. It gives a lowered rate time to help."""

Measures = dict[str, float]
"""The means of what a recipe's `assess` says of the held-out samples after an epoch."""


class Course(Protocol):
    optimiser: Optimizer
    schedule: LRScheduler

    def rows(self, epoch: int) -> Rows:
        """The batches of an epoch, counted from 0."""

    def held_out(self) -> Iterable[Batch]: ...

    def step(self) -> None:
        """Applies the gradients."""

    def goes_on(self, training_loss: float, history: list[Measures]) -> bool:
        """Ends an epoch, and says whether another is to follow."""


class Cycle:
    """One long epoch of random batches, under AdamW and a rate that rises and falls once."""

    def __init__(self, recipe: Recipe, network: nn.Module, samples: Samples, _seed: int) -> None:
        self._network = network
        self._rows = samples.rng.integers(recipe.samples, size=(recipe.steps, recipe.batch_size))
        self._held_out = samples.fresh(min(HELD_OUT, recipe.samples))
        self.optimiser: Optimizer = AdamW(network.parameters(), weight_decay=recipe.weight_decay)
        self.schedule: LRScheduler = OneCycleLR(self.optimiser, recipe.learning_rate, recipe.steps, pct_start=WARM_UP)

    def rows(self, epoch: int) -> Rows:
        return self._rows

    def held_out(self) -> Iterable[Batch]:
        return [self._held_out]

    def step(self) -> None:
        nn.utils.clip_grad_norm_(self._network.parameters(), MAX_GRADIENT_NORM)
        self.optimiser.step()
        self.schedule.step()

    def goes_on(self, training_loss: float, history: list[Measures]) -> bool:
        return False


class Epochs:
    """The paper's section 3.1.2: an 80/20 split, Adam, a rate that is lowered on a plateau, and early stopping."""

    def __init__(self, recipe: Recipe, network: nn.Module, samples: Samples, seed: int) -> None:
        self._recipe, self._samples, self._seed = recipe, samples, seed
        self._epoch_steps = epoch_steps(recipe.samples, recipe.batch_size)
        self._split = self._epoch_steps * recipe.batch_size
        adam = Adam(network.parameters(), recipe.learning_rate, weight_decay=recipe.weight_decay, fused=True)
        self._plateau = ReduceLROnPlateau(adam, "min", PLATEAU_FACTOR, PLATEAU_PATIENCE, PLATEAU_GAIN)
        self.optimiser: Optimizer = adam
        self.schedule: LRScheduler = self._plateau

    def rows(self, epoch: int) -> Rows:
        shuffled = np.random.default_rng([self._seed, epoch, self._split]).permutation(self._split)
        return shuffled.reshape(self._epoch_steps, -1)

    def held_out(self) -> Iterable[Batch]:
        rows = np.arange(self._split, self._recipe.samples)
        return self._samples.batches(np.array_split(rows, math.ceil(len(rows) / MEASURING_BATCH)))

    def step(self) -> None:
        self.optimiser.step()

    def goes_on(self, training_loss: float, history: list[Measures]) -> bool:
        self._plateau.step(training_loss)
        since_best = len(history) - best_epoch(history)
        return len(history) * self._epoch_steps < self._recipe.steps and since_best < STOPPING_PATIENCE


def best_epoch(history: list[Measures]) -> int:
    """The first with the least held-out loss, counted from 1."""
    losses = [measures["loss"] for measures in history]
    return losses.index(min(losses)) + 1


def epoch_steps(samples: int, batch_size: int) -> int:
    """The whole batches in the training share of the samples."""
    return round(samples * TRAINING_SHARE) // batch_size


COURSES: dict[str, type[Cycle | Epochs]] = {"cycle": Cycle, "epochs": Epochs}
