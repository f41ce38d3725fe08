"""The bounded queue in front of a stage."""

import asyncio
import gc
import logging
import os
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import Concatenate, Generic

from prometheus_client import Gauge

from autorel_common.errors import AutorelError, BusyError, DeadlineError
from autorel_common.hosting.host import Host, P, R, S
from autorel_common.settings import Settings

GRACE_S = 2
"""Hosts keep the deadline themselves, since they know which stage overran. One may first wait as long for a worker."""

work_began: ContextVar[float] = ContextVar("work_began")
"""When this request got its turn, by `time.monotonic`."""

IN_FLIGHT = Gauge("autorel_requests_in_flight", "Requests being worked on or waiting their turn.")

log = logging.getLogger(__name__)


class Dispatcher(Generic[S]):
    """Runs `lanes` jobs at once on a host, lets `settings.queue` more wait, and refuses the rest."""

    def __init__(self, name: str, host: Host[S], lanes: int, settings: Settings) -> None:
        self.name = name
        self.settings = settings
        self.warm = False
        self._host = host
        self._lanes = lanes
        # No turns until the stage is warm, so that early requests wait for it.
        self._turns = asyncio.Semaphore(0)
        self._in_flight = 0

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Warms the stage in the background, so that the service is alive before it is ready."""
        IN_FLIGHT.set_function(lambda: self._in_flight)
        warming = asyncio.create_task(self._warm_up())
        try:
            yield
        finally:
            warming.cancel()
            self._host.close()

    async def run(self, job: Callable[Concatenate[S, P], R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        if self._in_flight >= self._lanes + self.settings.queue:
            raise self._busy()
        self._in_flight += 1
        try:
            await self._wait_for_a_turn()
            work_began.set(time.monotonic())
            try:
                async with asyncio.timeout(2 * self.settings.deadline_s + GRACE_S):
                    return await self._host.call(job, *args, **kwargs)
            except TimeoutError:
                raise DeadlineError.overran(self.name, self.settings.deadline_s) from None
            finally:
                self._turns.release()
        finally:
            self._in_flight -= 1

    async def _wait_for_a_turn(self) -> None:
        try:
            async with asyncio.timeout(self.settings.deadline_s):
                await self._turns.acquire()
        except TimeoutError:
            raise self._busy() from None

    def _busy(self) -> BusyError:
        return BusyError(f"The {self.name} has too many requests waiting. Try again in a moment.")

    async def _warm_up(self) -> None:
        try:
            await self._host.start()
        except Exception as error:
            log.error("cannot start: %s", error, exc_info=not isinstance(error, AutorelError))
            os._exit(1)  # `sys.exit` inside the server would bury that line under its own traceback
        gc.freeze()  # a full collection of the libraries' objects would stall every request in flight
        self.warm = True
        for _ in range(self._lanes):
            self._turns.release()
        log.info("ready")
