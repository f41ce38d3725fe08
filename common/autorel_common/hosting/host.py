"""What every home of a stage offers, and the simplest one."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import Concatenate, Generic, ParamSpec, Protocol, TypeVar

S = TypeVar("S")
S_co = TypeVar("S_co", covariant=True)
P = ParamSpec("P")
R = TypeVar("R")


class Host(Protocol[S_co]):
    """Holds a stage and runs jobs on it, off the event loop. A job is a function whose first argument is the stage."""

    async def start(self) -> None:
        """Returns once the stage is warm."""

    async def call(self, job: Callable[Concatenate[S_co, P], R], /, *args: P.args, **kwargs: P.kwargs) -> R: ...

    def close(self) -> None:
        """Gives up the jobs in hand."""


class Resident(Generic[S]):
    """One stage in this process, shared by so many threads."""

    def __init__(self, stage: S, threads: int) -> None:
        self._stage = stage
        self._threads = ThreadPoolExecutor(threads)

    async def start(self) -> None:
        """The stage came warm."""

    async def call(self, job: Callable[Concatenate[S, P], R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        work = partial(job, self._stage, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(self._threads, copy_context().run, work)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
