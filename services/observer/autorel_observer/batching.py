"""One pass of a network for the crops of several requests. On a GPU a pass costs about the same for all as for one."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from itertools import accumulate, pairwise
from queue import SimpleQueue
from threading import Lock, Thread

import numpy as np
from prometheus_client import Summary

from autorel_common.hosting.inside import in_parent
from autorel_observer.figures import Examiner, Opinions
from autorel_observer.panels import Pixels
from autorel_observer.weights import best_device

BATCHES = Summary("autorel_batch_requests", "Requests that shared a pass of the network on the GPU.")

_loading = Lock()


class Batcher:
    """Stands in for `examine`. Each pass takes all that came during the one before, so nothing waits for company."""

    def __init__(self, examine: Callable[[Pixels], Opinions]) -> None:
        self._examine = examine
        self.waiting: SimpleQueue[tuple[Pixels, Future[Opinions]]] = SimpleQueue()
        Thread(target=self._serve, daemon=True).start()

    def __call__(self, crops: Pixels) -> Opinions:
        opinions: Future[Opinions] = Future()
        self.waiting.put((crops, opinions))
        return opinions.result()

    def _serve(self) -> None:
        while True:
            batch = [self.waiting.get()]
            batch += [self.waiting.get() for _ in range(self.waiting.qsize())]
            BATCHES.observe(len(batch))
            try:
                together = self._examine(np.concatenate([crops for crops, _ in batch]))
            except Exception as error:
                for _, opinions in batch:
                    opinions.set_exception(error)
                continue
            bounds = pairwise(accumulate((len(crops) for crops, _ in batch), initial=0))
            for (_, opinions), (start, end) in zip(batch, bounds, strict=True):
                opinions.set_result(Opinions._make(field[start:end] for field in together))


def examine_together(crops: Pixels) -> Opinions:
    """For a worker: has the one network in its service's main process examine the crops, with other workers'."""
    return in_parent(_examine_here, crops)


def _examine_here(crops: Pixels) -> Opinions:
    with _loading:
        batcher = _batcher()
    return batcher(crops)


@cache
def _batcher() -> Batcher:
    return Batcher(Examiner(best_device()))
