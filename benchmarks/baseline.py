"""The yardstick for speed: the paper's network alone on 16 cells, at its best on all of this machine's cores."""

import statistics
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from multiprocessing import get_context
from typing import TypeVar

from autorel_lab.pool import CORES
from benchmarks.measuring import elapsed_ms

CELLS = 16
PASSES = 2
"""Before a measurement, and again after it."""

T = TypeVar("T")


class Baseline:
    """A shared machine's speed drifts, so each measurement gets a baseline of its own, from just before and after."""

    def __init__(self, process: Executor) -> None:
        self._process = process
        self._passes()  # the first ones are slow
        self._before = self._passes()

    def beside(self, measure: Callable[[], T]) -> tuple[T, float]:
        """The measurement, and the baseline in milliseconds."""
        measured, after = measure(), self._passes()
        around, self._before = self._before + after, after
        return measured, statistics.median(around)

    def _passes(self) -> list[float]:
        return [self._process.submit(_pass_ms).result() for _ in range(PASSES)]


@contextmanager
def baseline() -> Iterator[Baseline]:
    """The network takes a gigabyte and all cores, so it has a process of its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        yield Baseline(process)


def _pass_ms() -> float:
    return elapsed_ms(_forward_pass())


@cache
def _forward_pass() -> Callable[[], object]:
    import torch

    from autorel_observer.paper.network import PaperNetwork

    torch.set_num_threads(CORES)
    network = PaperNetwork().eval().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    cells = torch.randint(256, (CELLS, network.side, network.side, 3), dtype=torch.uint8)
    return partial(torch.inference_mode()(network.forward), cells)
