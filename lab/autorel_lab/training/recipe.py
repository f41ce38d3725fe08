"""What a network's training is made of: its recipe, and the samples that the recipe draws."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from rich.progress import Progress
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset

CHUNK = 256
"""Samples drawn between two updates of the progress bar."""
MAX_KEPT_BYTES = 4 << 30
"""More samples than this are drawn anew whenever they are needed. The paper's would take 75 GB."""

Arrays = Mapping[str, NDArray[Any]]
Batch = dict[str, Tensor]
Rows = NDArray[np.int64]
"""The numbers of samples: of one batch, or of one batch a row."""


@dataclass(frozen=True)
class Recipe:
    """How to make one network."""

    name: str
    """The name under which the observer loads its weights."""
    build: Callable[[], nn.Module]
    draw: Callable[[np.random.Generator, int], Arrays]
    """Draws that many samples, as named arrays with one sample a row. Keep pictures uint8, to fit in memory."""
    assess: Callable[[nn.Module, Batch], dict[str, Tensor]]
    """Runs the network on a batch of those rows. Gives the "loss", and any other measures, whose means are reported."""
    samples: int
    steps: int
    batch_size: int = 128
    learning_rate: float = 3e-3
    weight_decay: float = 0.02
    course: Literal["cycle", "epochs"] = "cycle"
    """The order of the batches and the learning rate's path; see `courses.py`."""
    compiled: bool = False
    """With `torch.compile`, which is faster for a large network on a GPU, and needs a C compiler."""


class Samples(Dataset[Batch]):
    """A recipe's samples, which are the same for the same seed."""

    def __init__(self, recipe: Recipe, seed: int, progress: Progress) -> None:
        self._draw, self._seed = recipe.draw, seed
        self.rng = np.random.default_rng(seed)
        """For whatever else is drawn for the run."""
        self._kept: Arrays | None = None
        if recipe.samples * sum(array.nbytes for array in self._one(0).values()) <= MAX_KEPT_BYTES:
            starts = progress.track(range(0, recipe.samples, CHUNK), description=f"{recipe.name}: drawing")
            self._kept = _joined([recipe.draw(self.rng, CHUNK) for _ in starts])

    def __getitem__(self, rows: Rows) -> Batch:
        if self._kept is None:
            return tensors(_joined([self._one(row) for row in rows]))
        return tensors({key: array[rows] for key, array in self._kept.items()})

    def batches(self, rows: Iterable[Rows], device: torch.device) -> Iterator[Batch]:
        """While a GPU trains, the cores draw."""
        drawers = (os.cpu_count() or 1) if self._kept is None and device.type == "cuda" else 0
        loader = DataLoader(
            self,
            batch_size=None,
            sampler=rows,
            num_workers=drawers,
            worker_init_fn=_draw_on_one_core,
            pin_memory=bool(drawers),
            generator=torch.Generator(),  # so that it leaves alone the random numbers that a checkpoint restores
        )
        return iter(loader)

    def _one(self, row: int) -> Arrays:
        return self._draw(np.random.default_rng([self._seed, row]), 1)


def tensors(arrays: Arrays) -> Batch:
    return {key: torch.from_numpy(array) for key, array in arrays.items()}


def _draw_on_one_core(_drawer: int) -> None:
    cv2.setNumThreads(1)


def _joined(chunks: list[Arrays]) -> Arrays:
    return {key: np.concatenate([chunk[key] for chunk in chunks]) for key in chunks[0]}
