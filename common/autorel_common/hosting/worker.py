"""One worker process, as its parent sees it."""

import asyncio
import multiprocessing
import pickle
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil

from autorel_common.errors import StageError
from autorel_common.hosting.environment import START_METHOD
from autorel_common.hosting.inside import LENGTH_BYTES, Job, Outcome, attempt, framed, live

MAX_GROWTH = 1.6
"""A worker is replaced once it holds, between jobs, this many times the memory that it held when warm."""
YOUTH_JOBS = 100
YOUTH_GROWTH_MB = 400
"""A young worker may grow by this much, so that a run of large puzzles does not cost a restart each."""
GONE = (EOFError, OSError)
"""What talking to a dead worker raises."""


class Worker:
    """The event loop itself talks to it, since a thread in between would have to be woken twice for each job."""

    def __init__(self, name: str) -> None:
        self._name = self.stage = name
        self._jobs = 0

    async def start(self, make_stage: Callable[[], object]) -> None:
        """Returns once the stage is warm."""
        near_end, far_end = socket.socketpair()
        self._incoming, self._outgoing = await asyncio.open_connection(sock=near_end)
        try:
            await self._launch(make_stage, far_end)
        except BaseException:
            self._outgoing.close()  # which ends the process
            raise

    async def run(self, job: Job) -> Outcome:
        self._jobs += 1
        self.stage = self._name
        self._send(job)
        return await self._outcome()

    def has_died(self) -> bool:
        return self._incoming.at_eof() or self._outgoing.is_closing()

    def is_overgrown(self) -> bool:
        if self._jobs < YOUTH_JOBS:
            return self.growth_mb() > YOUTH_GROWTH_MB
        return self._memory_mb() > MAX_GROWTH * self._warm_mb

    def growth_mb(self) -> float:
        return self._memory_mb() - self._warm_mb

    def kill(self) -> None:
        """A job in hand ends with one of the errors `GONE`."""
        with suppress(psutil.NoSuchProcess):
            self._process.kill()
        self._outgoing.transport.abort()

    async def ended(self) -> None:
        """Returns once a killed worker's memory is free."""
        await asyncio.to_thread(self._child.join)

    async def _launch(self, make_stage: Callable[[], object], connection: socket.socket) -> None:
        context: Any = multiprocessing.get_context(START_METHOD)
        self._child = context.Process(target=live, args=(self._name, make_stage, connection), daemon=True)
        try:
            await asyncio.to_thread(_start, self._child, connection)
            self._process = psutil.Process(self._child.pid)
            (await self._outcome()).unwrap()
        except (*GONE, psutil.NoSuchProcess) as error:
            raise StageError(f"A worker of the {self._name} could not start. Its traceback is in the log.") from error
        self._warm_mb = self._memory_mb()

    def _memory_mb(self) -> float:
        with suppress(psutil.NoSuchProcess):
            return self._process.memory_info().rss / (1 << 20)
        return 0

    async def _outcome(self) -> Outcome:
        """Waits for the job's end, and meanwhile makes the calls that it asks for with `in_parent`."""
        while not isinstance(message := await self._receive(), Outcome):
            if isinstance(message, str):
                self.stage = message
            else:
                self._send(await asyncio.to_thread(attempt, self._name, message))
        return message

    def _send(self, message: object) -> None:
        if self.has_died():
            raise EOFError
        self._outgoing.write(framed(message))

    async def _receive(self) -> Any:
        length = int.from_bytes(await self._incoming.readexactly(LENGTH_BYTES))
        return pickle.loads(await self._incoming.readexactly(length))


def _start(child: Any, connection: socket.socket) -> None:
    """Closes it only afterwards, even if the caller is cancelled: a start that breaks off ends the fork server."""
    with connection:
        child.start()
