"""Runs jobs on a Ray cluster, which schedules them and replaces the processes and nodes that die."""

import faulthandler
import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, Concatenate, Generic, cast

import ray
from ray.exceptions import RayError, RayTaskError

from autorel_common.errors import AutorelError, StageError, UnavailableError
from autorel_common.hosting.environment import tune_environment
from autorel_common.hosting.host import P, R, S
from autorel_lab.cluster.guards import place_of

JOBS_A_PROCESS = 10_000
"""A process is then replaced, since clingo never frees a symbol."""
JOBS_A_CORE = 2
"""One runs while the next is on its way."""
KNOCK_S = 5


class Cluster(Generic[S]):
    """A `Host` whose stages are in Ray's processes. Every node must have the same version of autorel installed."""

    def __init__(self, address: str, make_stage: Callable[[], S], deadline_s: float) -> None:
        self._make_stage, self._deadline_s = make_stage, deadline_s
        self._task: Any = ray.remote(num_cpus=1, max_calls=JOBS_A_PROCESS, max_retries=1)(_work)
        with reaching(address):
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False)

    async def start(self) -> None:
        """Ray starts processes as jobs come."""

    def capacity(self) -> int:
        """How many jobs at once keep all its cores busy."""
        return JOBS_A_CORE * max(1, int(ray.cluster_resources().get("CPU", 0)))

    async def call(self, job: Callable[Concatenate[S, P], R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return cast(R, await self._task.remote(self._make_stage, self._deadline_s, job, args, kwargs))
        except RayTaskError as error:
            raise error.cause if isinstance(error.cause, AutorelError) else StageError.crashed("solver") from error
        except RayError as error:
            raise StageError(
                f"A worker of the cluster died, or took over {self._deadline_s:g} s (AUTOREL_DEADLINE_S)."
            ) from error

    def close(self) -> None:
        ray.shutdown()


@contextmanager
def reaching(address: str) -> Iterator[None]:
    """Knocks first: Ray would go on trying a wrong address for minutes. One without a port, such as "auto", is its."""
    try:
        if (place := place_of(address)).port:
            socket.create_connection((place.hostname, place.port), KNOCK_S).close()
        yield
    except (OSError, ValueError, RuntimeError, RayError) as error:
        raise UnavailableError(
            f"The Ray cluster at {address} cannot be reached ({str(error).rstrip('.')}). "
            "Give the host and the port of `autorel cluster`, and have its token in ~/.ray/auth_token."
        ) from None


def _work(make_stage: Callable[[], object], deadline_s: float, job: Callable[..., R], args: Any, kwargs: Any) -> R:
    stage = _stage(make_stage)
    # A grounding cannot be interrupted, so a watchdog outside the interpreter ends the process.
    faulthandler.dump_traceback_later(deadline_s, exit=True)
    try:
        return job(stage, *args, **kwargs)
    finally:
        faulthandler.cancel_dump_traceback_later()


@cache
def _stage(make_stage: Callable[[], object]) -> object:
    tune_environment()
    return make_stage()
