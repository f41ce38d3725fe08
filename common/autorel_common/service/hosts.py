"""Where a stage lives: in this process, or in worker processes (see `workers`)."""

from collections.abc import Callable
from typing import Concatenate, Generic, ParamSpec, Protocol, TypeVar

S = TypeVar("S")
S_co = TypeVar("S_co", covariant=True)
P = ParamSpec("P")
R = TypeVar("R")


class Host(Protocol[S_co]):
    """Holds a stage and runs jobs on it. A job is a plain function whose first argument is the stage."""

    def start(self) -> None:
        """Returns once the stage is warm."""

    def call(self, job: Callable[Concatenate[S_co, P], R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        """Blocks until the job is done. Several threads may call at once."""

    def close(self) -> None: ...


class Resident(Generic[S]):
    """One stage in this process, shared by the threads that call it."""

    def __init__(self, make_stage: Callable[[], S]) -> None:
        self._make_stage = make_stage

    def start(self) -> None:
        self._stage = self._make_stage()

    def call(self, job: Callable[Concatenate[S, P], R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        return job(self._stage, *args, **kwargs)

    def close(self) -> None:
        """The stage ends with the process."""
