"""A stage in worker processes that are replaced when they grow, die or overrun.

clingo's grounding cannot be interrupted and its symbols are never freed, so it has to run where it can be killed.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Sequence
from typing import Concatenate, Generic, cast

from autorel_common.errors import AutorelError, BusyError, DeadlineError, StageError, TooLargeError
from autorel_common.hosting.environment import start_loading
from autorel_common.hosting.host import P, R, S
from autorel_common.hosting.inside import Job
from autorel_common.hosting.worker import GONE, Worker
from autorel_common.settings import Settings

WATCH_S = 0.05
RESTART_PAUSE_S = 1

log = logging.getLogger(__name__)


class Workers(Generic[S]):
    """A `Host` with one stage in each of `settings.workers` processes.

    Args:
        name: What errors call the stage.
        make_stage: Called in each worker. It must be importable by name, as must every job.
        settings: The number of workers, and the time and memory that a job may take.
        preload: Modules that are imported once for all workers.
    """

    def __init__(
        self,
        name: str,
        make_stage: Callable[[], S],
        settings: Settings,
        preload: Sequence[str] = (),
    ) -> None:
        self._name = name
        self._make_stage = make_stage
        self._settings = settings
        self._preload = preload
        self._all: set[Worker] = set()
        self._idle: asyncio.Queue[Worker] = asyncio.Queue()
        self._starting: set[asyncio.Task[None]] = set()

    async def start(self) -> None:
        start_loading(self._preload)
        await asyncio.gather(*(self._until_closed(self._add_worker()) for _ in range(self._settings.workers)))

    async def call(self, job: Callable[Concatenate[S, P], R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        worker = await self._take_worker()
        watch = _Watch(worker, self._settings)
        try:
            outcome = await worker.run(Job(job, args, kwargs))
        except GONE:
            self._replace(worker, "overran" if watch.fault else "died")
            died = StageError(f"A worker of the {self._name} died and is being replaced. Try again.")
            raise watch.fault or died from None
        except BaseException:
            self._replace(worker, "was abandoned")
            raise
        finally:
            watch.stop()
        if watch.fault:  # it was killed just as it answered
            self._replace(worker, "overran")
        else:
            asyncio.get_running_loop().call_soon(self._take_back, worker)  # after the caller has sent its reply
        return cast(R, outcome.unwrap())

    def close(self) -> None:
        for task in self._starting:
            task.cancel()
        while self._all:
            self._all.pop().kill()

    async def _take_worker(self) -> Worker:
        try:
            async with asyncio.timeout(self._settings.deadline_s):
                while (worker := await self._idle.get()).has_died():
                    self._replace(worker, "died")
        except TimeoutError:
            raise BusyError(f"The workers of the {self._name} are restarting. Try again in a moment.") from None
        return worker

    def _take_back(self, worker: Worker) -> None:
        if worker.is_overgrown():
            self._replace(worker, "grew")
        else:
            self._idle.put_nowait(worker)

    async def _add_worker(self) -> None:
        worker = Worker(self._name)
        await worker.start(self._make_stage)
        self._all.add(worker)
        self._idle.put_nowait(worker)

    def _replace(self, worker: Worker, reason: str) -> None:
        if worker not in self._all:  # the host has been closed
            return
        log.info("replacing a worker that %s", reason)
        self._all.remove(worker)
        worker.kill()
        self._until_closed(self._restart(worker))

    def _until_closed(self, starting: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(starting)
        self._starting.add(task)
        task.add_done_callback(self._starting.remove)
        return task

    async def _restart(self, worker: Worker) -> None:
        await worker.ended()
        while True:
            try:
                return await self._add_worker()
            except (AutorelError, OSError) as error:
                log.error("cannot replace a worker: %s", error)
                await asyncio.sleep(RESTART_PAUSE_S)


class _Watch:
    """Kills a worker whose job takes too long or too much memory, and keeps the reason as `fault`."""

    def __init__(self, worker: Worker, settings: Settings) -> None:
        self.fault: AutorelError | None = None
        self._worker, self._settings = worker, settings
        self._started = time.monotonic()
        self._look_again()

    def stop(self) -> None:
        self._timer.cancel()

    def _look_again(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(WATCH_S, self._look)

    def _look(self) -> None:
        if time.monotonic() - self._started > self._settings.deadline_s:
            self.fault = DeadlineError.overran(self._worker.stage, self._settings.deadline_s)
        elif self._worker.growth_mb() > self._settings.max_memory_mb:
            self.fault = TooLargeError(
                f"The {self._worker.stage} needed over {self._settings.max_memory_mb} MB for this puzzle. "
                "Send a smaller one, or raise AUTOREL_MAX_MEMORY_MB."
            )
        if self.fault:
            self._worker.kill()
        else:
            self._look_again()
