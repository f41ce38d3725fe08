"""A stage in worker processes that are replaced when they grow, die or overrun.

clingo's grounding cannot be interrupted and its symbols are never freed, so it has to run where it can be killed.
"""

import logging
import multiprocessing
import os
import queue
import signal
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, Concatenate, Generic, cast

import psutil

from autorel_common.errors import AutorelError, BusyError, DeadlineError, StageError
from autorel_common.service.hosts import P, R, S

MAX_GROWTH = 1.6
"""A worker is replaced once it holds this many times the memory that it held when warm."""
YOUTH_JOBS = 500
YOUTH_GROWTH_MB = 400
"""A young worker may grow by this much, so that a run of large puzzles does not cost a restart each."""
RESTART_PAUSE_S = 1
THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM")

log = logging.getLogger(__name__)


class Workers(Generic[S]):
    """A `Host` with one stage in each of `count` processes. Jobs and `make_stage` must be importable by name."""

    def __init__(self, name: str, make_stage: Callable[[], S], count: int, deadline_s: float) -> None:
        self._name = name
        self._make_stage = make_stage
        self._count = count
        self._deadline_s = deadline_s
        # Last in, first out: a lone client keeps the worker whose caches are hot.
        self._idle: queue.LifoQueue[_Worker] = queue.LifoQueue()
        self._closed = threading.Event()

    def start(self) -> None:
        with ThreadPoolExecutor(self._count) as starting:
            for added in [starting.submit(self._add_worker) for _ in range(self._count)]:
                added.result()

    def call(self, job: Callable[Concatenate[S, P], R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        worker = self._take_worker()
        try:
            result, error, memory = worker.exchange((job, args, kwargs), self._deadline_s)
        except TimeoutError:
            self._replace(worker, "overran")
            raise DeadlineError.overran(self._name, self._deadline_s) from None
        except (EOFError, OSError):
            self._replace(worker, "died")
            raise StageError(f"A worker of the {self._name} died and is being replaced. Try again.") from None
        if memory > worker.memory_limit():
            self._replace(worker, "grew")
        else:
            self._put_back(worker)
        if error is not None:
            raise error
        return cast(R, result)

    def close(self) -> None:
        """Ends the idle workers now, and each of the others when it has finished."""
        self._closed.set()
        with suppress(queue.Empty):
            while True:
                self._idle.get_nowait().kill()

    def _take_worker(self) -> "_Worker":
        give_up = time.monotonic() + self._deadline_s
        with suppress(queue.Empty):
            while not (worker := self._idle.get(timeout=max(0, give_up - time.monotonic()))).is_alive():
                self._replace(worker, "died")
            return worker
        raise BusyError(f"The workers of the {self._name} are restarting. Try again in a moment.")

    def _add_worker(self) -> None:
        self._put_back(_Worker(self._name, self._make_stage))

    def _put_back(self, worker: "_Worker") -> None:
        self._idle.put(worker)
        if self._closed.is_set():
            self.close()

    def _replace(self, worker: "_Worker", reason: str) -> None:
        log.info("replacing a worker that %s", reason)
        worker.kill()
        threading.Thread(target=self._restart, daemon=True).start()

    def _restart(self) -> None:
        while not self._closed.is_set():
            try:
                self._add_worker()
                return
            except (StageError, OSError):
                self._closed.wait(RESTART_PAUSE_S)


class _Worker:
    """The parent's end of one process. Making it blocks until the stage is warm."""

    def __init__(self, name: str, make_stage: Callable[[], object]) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_work, args=(name, make_stage, far_end), daemon=True)
        self._process.start()
        far_end.close()
        self._jobs = 0
        try:
            self._warm_memory: int = self._pipe.recv()
        except EOFError:
            self.kill()
            raise StageError(f"A worker of the {name} could not start. Its traceback is in the log.") from None

    def exchange(self, task: object, deadline_s: float) -> tuple[Any, AutorelError | None, int]:
        self._jobs += 1
        self._pipe.send(task)
        if not self._pipe.poll(deadline_s):
            raise TimeoutError
        return cast(tuple[Any, AutorelError | None, int], self._pipe.recv())

    def memory_limit(self) -> float:
        if self._jobs < YOUTH_JOBS:
            return self._warm_memory + (YOUTH_GROWTH_MB << 20)
        return MAX_GROWTH * self._warm_memory

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def kill(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _work(name: str, make_stage: Callable[[], object], pipe: Connection) -> None:
    """A worker's whole life. It ends when the parent closes the pipe, or is gone."""
    # These often go to the whole process group, while the parent still has requests to finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    # The workers fill the cores; the libraries' own threads would only fight over them.
    for limit in THREAD_LIMITS:
        os.environ.setdefault(limit, "1")
    stage, process = make_stage(), psutil.Process()
    with suppress(EOFError, ConnectionError):
        pipe.send(process.memory_info().rss)
        while True:
            job, args, kwargs = pipe.recv()
            result = failure = None
            try:
                result = job(stage, *args, **kwargs)
            except Exception as error:
                failure = _portable(name, error)
            pipe.send((result, failure, process.memory_info().rss))


def _portable(name: str, error: Exception) -> AutorelError:
    """One of our errors, which can cross the pipe, with the traceback as a note."""
    if not isinstance(error, AutorelError):
        error = StageError.crashed(name)
    error.add_note(traceback.format_exc())
    return error
