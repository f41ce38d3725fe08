"""One worker process, from both ends of its pipe."""

import gc
import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from multiprocessing import forkserver
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, Protocol, cast, runtime_checkable

import psutil

from autorel_common.errors import AutorelError, StageError
from autorel_common.service.hosts import P, R

START_METHOD = "forkserver" if sys.platform == "linux" else "spawn"
"""Forked workers share one copy of the libraries, and a replacement does not wait for them to load."""
ENVIRONMENT = {
    # The workers fill the cores; the libraries' own threads would only fight over them.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OPENCV_FOR_THREADS_NUM": "1",
    "GLIBC_TUNABLES": ":".join(
        [
            # Freed memory is kept up to these sizes, so that each puzzle does not fault its pages in afresh.
            f"glibc.malloc.mmap_threshold={32 << 20}",
            f"glibc.malloc.trim_threshold={64 << 20}",
            # Small blocks are merged as they are freed. Merging all of clingo's at once took milliseconds a solve.
            "glibc.malloc.mxfast=0",
        ]
    ),
}
ALLOCATIONS_PER_COLLECTION = 20_000
"""Python's 700 would look for cycles dozens of times in one puzzle."""
MAX_GROWTH = 1.6
"""A worker is replaced once it holds, between jobs, this many times the memory that it held when warm."""
YOUTH_JOBS = 100
YOUTH_GROWTH_MB = 400
"""A young worker may grow by this much, so that a run of large puzzles does not cost a restart each."""

_parent: Connection
"""In a worker, its end of the pipe."""


@runtime_checkable
class Preparing(Protocol):
    """A stage with work that no request need wait for."""

    def get_ready(self) -> None:
        """Its worker calls this after sending each outcome, and before it takes the next job."""


class Outcome(NamedTuple):
    """How a job ended, and the bytes of memory that the worker held afterwards."""

    result: Any
    error: AutorelError | None
    memory: int


class Worker:
    """The parent's end. Making it blocks until the stage is warm."""

    def __init__(self, name: str, make_stage: Callable[[], object], preload: Sequence[str]) -> None:
        start_loading(preload)
        context: Any = multiprocessing.get_context(START_METHOD)
        self._pipe, far_end = context.Pipe()
        self._child = context.Process(target=_work, args=(name, make_stage, far_end), daemon=True)
        self._child.start()
        far_end.close()
        self._name, self._jobs = name, 0
        try:
            self._process = psutil.Process(self._child.pid)
            _, error, self.warm_memory = self.outcome()
        except (EOFError, psutil.NoSuchProcess):
            raise StageError(f"A worker of the {name} could not start. Its traceback is in the log.") from None
        if error is not None:
            self.close()
            raise error

    def give(self, job: Callable[..., object], args: Sequence[object], kwargs: dict[str, Any]) -> None:
        self._jobs += 1
        self._pipe.send((job, args, kwargs))

    def outcome(self) -> Outcome:
        """Waits for the job's end, and meanwhile makes the calls that it asks for with `in_parent`."""
        while not isinstance(message := self._pipe.recv(), Outcome):
            self._pipe.send(_attempt(self._name, message))
        return message

    def memory_limit(self) -> float:
        if self._jobs < YOUTH_JOBS:
            return self.warm_memory + (YOUTH_GROWTH_MB << 20)
        return MAX_GROWTH * self.warm_memory

    def memory(self) -> int:
        with suppress(psutil.NoSuchProcess):
            return self._process.memory_info().rss
        return 0

    def kill(self) -> None:
        """A thread that waits for its outcome gets an `EOFError` or an `OSError`."""
        with suppress(psutil.NoSuchProcess):
            self._process.kill()

    def close(self) -> None:
        self.kill()
        self._child.join()
        self._pipe.close()


def start_loading(modules: Sequence[str]) -> None:
    """Starts the process that workers are forked from, and returns while it imports. Only the first call counts."""
    tune_environment()
    if START_METHOD == "forkserver":
        forkserver.set_forkserver_preload([__name__, *modules])
        forkserver.ensure_running()


def tune_environment() -> None:
    """For the libraries and processes that start from now on. What the user has set stays."""
    os.environ.update({**ENVIRONMENT, **os.environ})


def in_parent(function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    """Called in a worker, runs the function in the parent process, where all workers can share one GPU."""
    _parent.send(partial(function, *args, **kwargs))
    result, error = _parent.recv()
    if error is not None:
        raise error
    return cast(R, result)


def _work(name: str, make_stage: Callable[[], object], pipe: Connection) -> None:
    """A worker's whole life. It ends when the parent closes the pipe, or is gone."""
    global _parent
    _parent = pipe
    # These often go to the whole process group, while the parent still has requests to finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    gc.freeze()  # a collection that walked the libraries' objects would stall a request, and unshare their pages
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    process = psutil.Process()
    stage = result = failure = None
    try:
        stage = make_stage()
    except AutorelError as error:
        failure = error
    get_ready = stage.get_ready if isinstance(stage, Preparing) else lambda: None
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(Outcome(result, failure, process.memory_info().rss))
            get_ready()
            job, args, kwargs = pipe.recv()
            result, failure = _attempt(name, partial(job, stage, *args, **kwargs))


def _attempt(name: str, call: Callable[[], object]) -> tuple[object, AutorelError | None]:
    """The result, or else one of our errors, which can cross the pipe, with the traceback as a note."""
    try:
        return call(), None
    except Exception as error:
        portable = error if isinstance(error, AutorelError) else StageError.crashed(name)
        portable.add_note(traceback.format_exc())
        return None, portable
