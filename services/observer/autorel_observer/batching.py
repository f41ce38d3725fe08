"""One network for all the workers of a service, and one pass of it for the pictures of several requests."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from itertools import accumulate
from queue import SimpleQueue
from threading import Lock

import numpy as np
from prometheus_client import Summary

from autorel_common.hosting.inside import in_parent
from autorel_observer.inference import Outputs, Run
from autorel_observer.panels import Pixels

BATCHES = Summary("autorel_batch_requests", "Requests whose pictures went to the GPU together.")

_batchers: dict[Hashable, "Batcher"] = {}
"""In a service's main process, by the call that loaded each one's network."""
_loading = Lock()


class Batcher:
    """Stands in for `run`. Each pass takes all that came during the one before, so nothing waits for company."""

    def __init__(self, run: Run) -> None:
        self._run, self._turn = run, Lock()
        self.waiting: SimpleQueue[tuple[Pixels, Future[Outputs]]] = SimpleQueue()

    def __call__(self, pictures: Pixels) -> Outputs:
        reply: Future[Outputs] = Future()
        self.waiting.put((pictures, reply))
        with self._turn:
            if not reply.done():  # else a thread whose turn came first has taken these along
                self._run_all_waiting()
        return reply.result()

    def _run_all_waiting(self) -> None:
        batches, replies = zip(*(self.waiting.get() for _ in range(self.waiting.qsize())), strict=True)
        BATCHES.observe(len(batches))
        try:
            together = self._run(np.concatenate(batches))
        except Exception as error:
            for reply in replies:
                reply.set_exception(error)
            return
        for reply, outputs in zip(replies, np.split(together, list(accumulate(map(len, batches[:-1])))), strict=True):
            reply.set_result(outputs)


def load_shared(load: Callable[..., Run], /, *args: Hashable) -> Run:
    """A worker's `Loader`. The network is held once, in the main process, so no worker needs a GPU context."""
    in_parent(_load_once, load, *args)
    return lambda pictures: in_parent(_run_loaded, (load, *args), pictures)


def _load_once(load: Callable[..., Run], *args: Hashable) -> None:
    with _loading:
        if (load, *args) not in _batchers:
            _batchers[load, *args] = Batcher(load(*args))


def _run_loaded(call: Hashable, pictures: Pixels) -> Outputs:
    return _batchers[call](pictures)
