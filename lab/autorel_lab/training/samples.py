"""The samples that a recipe draws, and their way into batches."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np
import torch
from loky import cpu_count
from numpy.typing import NDArray
from rich.progress import Progress
from torch.utils.data import DataLoader, Dataset

from autorel_lab.training.recipe import Arrays, Batch, Recipe

CHUNK = 256
"""Samples drawn between two updates of the progress bar."""
MAX_KEPT_BYTES = 4 << 30
"""More samples than this are drawn anew whenever they are needed. The paper's would take 75 GB."""

Rows = NDArray[np.int64]
"""The numbers of samples: of one batch, or of one batch a row."""


class Samples(Dataset[Batch]):
    """They are the same for the same seed."""

    def __init__(self, recipe: Recipe, seed: int, device: torch.device, progress: Progress) -> None:
        self._draw, self._seed, self._device = recipe.draw, seed, device
        self.rng = np.random.default_rng(seed)
        """For whatever else is drawn for the run."""
        self._kept: Arrays | None = None
        if recipe.samples * sum(array.nbytes for array in self._one(0).values()) <= MAX_KEPT_BYTES:
            starts = progress.track(range(0, recipe.samples, CHUNK), description=f"{recipe.name}: drawing")
            self._kept = _joined([recipe.draw(self.rng, CHUNK) for _ in starts])

    def __getitem__(self, rows: Rows) -> Batch:
        if self._kept is None:
            return _tensors(_joined([self._one(row) for row in rows]))
        return _tensors({key: array[rows] for key, array in self._kept.items()})

    def batches(self, rows: Iterable[Rows]) -> Iterator[Batch]:
        """On the device. While a GPU trains, the cores draw."""
        drawers = cpu_count() if self._kept is None and self._device.type == "cuda" else 0
        loader = DataLoader(
            self,
            batch_size=None,
            sampler=rows,
            num_workers=drawers,
            worker_init_fn=_draw_on_one_core,
            pin_memory=bool(drawers),
            generator=torch.Generator(),  # so that it leaves alone the random numbers that a checkpoint restores
        )
        for batch in loader:
            yield self._on_device(batch)

    def fresh(self, count: int) -> Batch:
        """On the device: so many more samples, which no batch holds."""
        return self._on_device(_tensors(self._draw(self.rng, count)))

    def _on_device(self, batch: Batch) -> Batch:
        return {key: tensor.to(self._device, non_blocking=True) for key, tensor in batch.items()}

    def _one(self, row: int) -> Arrays:
        return self._draw(np.random.default_rng([self._seed, row]), 1)


def _tensors(arrays: Arrays) -> Batch:
    return {key: torch.from_numpy(array) for key, array in arrays.items()}


def _draw_on_one_core(_drawer: int) -> None:
    cv2.setNumThreads(1)


def _joined(chunks: list[Arrays]) -> Arrays:
    return {key: np.concatenate([chunk[key] for chunk in chunks]) for key in chunks[0]}
