"""A stage in worker processes that are replaced when they grow, die or overrun.

clingo's grounding cannot be interrupted and its symbols are never freed, so it has to run where it can be killed.
"""

import logging
import queue
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Concatenate, Generic, Self, cast

from autorel_common.errors import AutorelError, BusyError, DeadlineError, StageError, TooLargeError
from autorel_common.service.hosts import P, R, S
from autorel_common.service.settings import MAX_MEMORY_MB, Settings
from autorel_common.service.worker import Worker

WATCH_S = 0.05
RESTART_PAUSE_S = 1

log = logging.getLogger(__name__)


class Workers(Generic[S]):
    """A `Host` with one stage in each of `count` processes. Jobs and `make_stage` must be importable by name.

    The modules in `preload` are imported once for all workers.
    """

    def __init__(
        self,
        name: str,
        make_stage: Callable[[], S],
        count: int,
        deadline_s: float,
        max_memory_mb: int = MAX_MEMORY_MB,
        preload: Sequence[str] = (),
    ) -> None:
        self._name = name
        self._count = count
        self._deadline_s = deadline_s
        self._new_worker = partial(Worker, name, make_stage, preload)
        self._watchdog = _Watchdog(name, deadline_s, max_memory_mb)
        # Last in, first out: a lone client keeps the worker whose caches are hot.
        self._idle: queue.LifoQueue[Worker] = queue.LifoQueue()
        self._closed = threading.Event()

    @classmethod
    def as_set(cls, settings: Settings, name: str, make_stage: Callable[[], S], preload: Sequence[str]) -> Self:
        return cls(name, make_stage, settings.workers, settings.deadline_s, settings.max_memory_mb, preload)

    def start(self) -> None:
        threading.Thread(target=self._watchdog.run, args=(self._closed,), daemon=True).start()
        with ThreadPoolExecutor(self._count) as starting:
            for added in [starting.submit(self._add_worker) for _ in range(self._count)]:
                added.result()

    def call(self, job: Callable[Concatenate[S, P], R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        worker, began = self._take_worker(), False
        try:
            with self._watchdog.watching(worker):
                worker.give(job, args, kwargs)
                began = True
                outcome = worker.outcome()
        except (DeadlineError, TooLargeError):
            self._replace(worker, "overran")
            raise
        except (EOFError, OSError):
            self._replace(worker, "died")
            if not began:
                return self.call(job, *args, **kwargs)
            raise StageError(f"A worker of the {self._name} died and is being replaced. Try again.") from None
        if outcome.memory > worker.memory_limit():
            self._replace(worker, "grew")
        else:
            self._put_back(worker)
        if outcome.error is not None:
            raise outcome.error
        return cast(R, outcome.result)

    def close(self) -> None:
        """Ends the idle workers now, and each of the others when it has finished."""
        self._closed.set()
        with suppress(queue.Empty):
            while True:
                self._idle.get_nowait().close()

    def _take_worker(self) -> Worker:
        try:
            return self._idle.get(timeout=self._deadline_s)
        except queue.Empty:
            raise BusyError(f"The workers of the {self._name} are restarting. Try again in a moment.") from None

    def _add_worker(self) -> None:
        self._put_back(self._new_worker())

    def _put_back(self, worker: Worker) -> None:
        self._idle.put(worker)
        if self._closed.is_set():
            self.close()

    def _replace(self, worker: Worker, reason: str) -> None:
        log.info("replacing a worker that %s", reason)
        threading.Thread(target=self._restart, args=(worker,), daemon=True).start()

    def _restart(self, worker: Worker) -> None:
        worker.close()
        while not self._closed.is_set():
            try:
                self._add_worker()
                return
            except (AutorelError, EOFError, OSError) as error:
                log.error("cannot replace a worker: %s", error)
                self._closed.wait(RESTART_PAUSE_S)


class _Watchdog:
    """Kills a worker whose job takes too long or too much memory."""

    def __init__(self, name: str, deadline_s: float, max_memory_mb: int) -> None:
        self._name = name
        self._deadline_s = deadline_s
        self._max_memory_mb = max_memory_mb
        self._lock = threading.Lock()
        self._started: dict[Worker, float] = {}
        self._killed: dict[Worker, AutorelError] = {}

    @contextmanager
    def watching(self, worker: Worker) -> Iterator[None]:
        """If the worker is killed during the block, the reason is raised in place of its broken pipe."""
        with self._lock:
            self._started[worker] = time.monotonic()
        try:
            yield
        finally:
            with self._lock:
                del self._started[worker]
            if reason := self._killed.pop(worker, None):
                raise reason from None

    def run(self, closed: threading.Event) -> None:
        while self._started or not closed.is_set():
            time.sleep(WATCH_S)
            with self._lock:
                for worker, started in self._started.items():
                    if reason := self._fault(worker, time.monotonic() - started):
                        self._killed[worker] = reason
                        worker.kill()

    def _fault(self, worker: Worker, seconds: float) -> AutorelError | None:
        if seconds > self._deadline_s:
            return DeadlineError.overran(self._name, self._deadline_s)
        if worker.memory() - worker.warm_memory > self._max_memory_mb << 20:
            return TooLargeError(
                f"The {self._name} needed over {self._max_memory_mb} MB for this puzzle. "
                "Send a smaller one, or raise AUTOREL_MAX_MEMORY_MB."
            )
        return None
