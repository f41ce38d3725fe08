"""Applies a function to many things: on this machine's cores, on a Ray cluster, or in threads."""

import asyncio
import operator
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import islice
from typing import TypeVar

from anyio.from_thread import BlockingPortal, start_blocking_portal
from loky import cpu_count
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from autorel_common.errors import AutorelError, BusyError, StageError, UnauthorizedError, UnavailableError
from autorel_common.hosting.host import Host, Resident
from autorel_common.hosting.workers import Workers
from autorel_common.settings import read_settings
from autorel_lab.cluster.guards import guarded

CORES = cpu_count()
AHEAD = 64
"""How many results for each lane may wait for a slow one before them. It bounds the memory that a run holds."""
PATIENCE_S = 120
RETRY_S = 0.5
NOT_THE_THINGS_FAULT = (UnavailableError, UnauthorizedError)
"""These would befall every other thing too, so they end the run."""

T = TypeVar("T")
R = TypeVar("R")
F = TypeVar("F")


class Pool:
    """Runs `lanes` jobs at once on a host. Make one with `workers` or `threads`."""

    def __init__(self, host: Host[object], lanes: int, loop: BlockingPortal) -> None:
        self._host, self._lanes, self._loop = host, lanes, loop
        self._turns = asyncio.Semaphore(lanes)

    def map(
        self,
        job: Callable[[T], R],
        things: Sequence[T],
        title: str,
        failed: Callable[[T, AutorelError], F] | None = None,
        packed: Callable[[T], T] | None = None,
    ) -> Iterator[R | F]:
        """The job's results in the order of the things, with a progress bar.

        Args:
            job: A function that can be imported by name, or a `partial` of one. It may be run twice on a thing.
            things: Its arguments.
            title: What the progress bar says.
            failed: Gives the result for a thing whose job raises our error, overruns or crashes twice. Else it raises.
            packed: Adds to a thing, just before it is sent, whatever the job cannot fetch from another machine.
        """

        async def result_of(thing: T) -> R | F:
            try:
                async with self._turns:
                    return await self._persevere(job, await asyncio.to_thread(packed, thing) if packed else thing)
            except AutorelError as error:
                if failed is None or isinstance(error, NOT_THE_THINGS_FAULT):
                    raise
                return failed(thing, error)

        submitted = (self._loop.start_task_soon(result_of, thing) for thing in things)
        pending = deque(islice(submitted, AHEAD * self._lanes))
        with _progress(title, len(things)) as advance:
            while pending:
                result = pending.popleft().result()
                pending.extend(islice(submitted, 1))
                advance()
                yield result

    def ask(self, question: Callable[[], R]) -> R:
        """Calls a function where the jobs run."""
        return self._loop.call(self._persevere, operator.call, question)

    async def _persevere(self, job: Callable[[T], R], thing: T) -> R:
        """A worker may have died by no fault of the thing, so it gets a second one."""
        with suppress(StageError):
            return await self._when_free(job, thing)
        return await self._when_free(job, thing)

    async def _when_free(self, job: Callable[[T], R], thing: T) -> R:
        """Waits out a full gateway or a restarting worker."""
        give_up = time.monotonic() + PATIENCE_S
        while time.monotonic() < give_up:
            with suppress(BusyError):
                return await self._host.call(_apply, job, thing)
            await asyncio.sleep(RETRY_S)
        return await self._host.call(_apply, job, thing)


@contextmanager
def workers(
    jobs: int | None = None, ray: str | None = None, warm: Callable[[], object] = object, preload: Sequence[str] = ()
) -> Iterator[Pool]:
    """A pool of processes, to use in a `with` block.

    Args:
        jobs: How many jobs run at once. Unless told, enough to fill this machine or the cluster.
        ray: The address of a Ray cluster to work on, or "local" to start one.
        warm: Loads what the jobs need. Each process calls it once, outside any deadline.
        preload: Modules that are slow to import, which this machine's processes then share.
    """
    settings = read_settings()
    if not ray:
        settings.workers = jobs or CORES
        with _pool(Workers("solver", warm, settings, preload), settings.workers) as pool:
            yield pool
        return
    with guarded(ray, is_head=ray == "local"):
        from autorel_lab.cluster.host import Cluster

        cluster = Cluster(ray, warm, settings.deadline_s)
        with _pool(cluster, jobs or cluster.capacity()) as pool:
            yield pool


def threads(jobs: int | None = None) -> AbstractContextManager[Pool]:
    """A pool in this process, for jobs that wait on a gateway or are too few to repay starting workers."""
    return _pool(Resident(None, jobs or CORES), jobs or CORES)


@contextmanager
def _pool(host: Host[object], lanes: int) -> Iterator[Pool]:
    """The host runs on an event loop in another thread. Leaving the block cancels the jobs that are left."""
    with start_blocking_portal() as loop:
        try:
            loop.call(host.start)
            yield Pool(host, lanes, loop)
        finally:
            loop.call(host.close)
            loop.call(loop.stop, True)


def _apply(_stage: object, job: Callable[[T], R], thing: T) -> R:
    return job(thing)


@contextmanager
def _progress(title: str, total: int) -> Iterator[Callable[[], None]]:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=4, disable=not total) as progress:
        task = progress.add_task(title, total=total)
        yield lambda: progress.advance(task)
