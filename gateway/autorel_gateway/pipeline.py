"""The one path from a puzzle to its answer, wherever the stages are."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, Literal, Protocol, get_args

from autorel_common.documents import M
from autorel_common.encoding import Encoding
from autorel_common.errors import AutorelError, StageError
from autorel_common.observation import Look, Observation
from autorel_common.pictures import Pictures
from autorel_common.puzzle import Puzzle
from autorel_common.solution import SETTLED, Mode, Reply, Solution

Extra = Literal["observation", "hierarchy", "atoms"]
"""An output of a stage that a reply holds only when asked."""
EXTRAS: tuple[Extra, ...] = get_args(Extra)


@dataclass(frozen=True)
class Sealed(Generic[M]):
    """A service's reply, unread. The next service parses it anyway, so it is passed on as it came."""

    json: bytes
    open: Callable[[], M]


def opened(message: M | Sealed[M]) -> M:
    return message.open() if isinstance(message, Sealed) else message


class Stages(Protocol):
    """The three stages, in this process or behind HTTP."""

    def observe(self, pictures: Pictures, look: Look) -> Observation | Sealed[Observation]: ...

    def encode(self, source: Observation | Sealed[Observation] | Puzzle) -> Encoding | Sealed[Encoding]: ...

    def reason(self, encoding: Encoding | Sealed[Encoding], mode: Mode) -> Solution: ...


def solve(
    stages: Stages, puzzle: Pictures | Observation | Puzzle, mode: Mode, include: Collection[Extra] = ()
) -> Reply:
    timings_ms: dict[str, float] = {}
    source, encoding, solution = examine(stages, puzzle, mode, timings_ms)
    reading = (
        [first := opened(encoding), *first.further][solution.reading] if {"hierarchy", "atoms"} & {*include} else None
    )
    return Reply(
        **dict(solution),
        timings_ms=timings_ms,
        observation=opened(source) if "observation" in include and not isinstance(source, Puzzle) else None,
        hierarchy=reading.hierarchy if reading and "hierarchy" in include else None,
        atoms=reading.atoms if reading and "atoms" in include else None,
    )


def examine(
    stages: Stages, puzzle: Pictures | Observation | Puzzle, mode: Mode, timings_ms: dict[str, float] | None = None
) -> tuple[Observation | Sealed[Observation] | Puzzle, Encoding | Sealed[Encoding], Solution]:
    """What each stage gives. A picture gets a second look only if the first leaves doubt."""
    source: Observation | Sealed[Observation] | Puzzle
    for look in get_args(Look):
        if isinstance(puzzle, Pictures):
            with stage("observer", timings_ms):
                source = stages.observe(puzzle, look)
        else:
            source = puzzle
        with stage("encoder", timings_ms):
            encoding = stages.encode(source)
        with stage("reasoner", timings_ms):
            solution = stages.reason(encoding, mode)
        if source is puzzle or solution.confidence is None or solution.confidence >= SETTLED:
            break
    return source, encoding, solution


def absent_extras(reply: Reply) -> set[str]:
    """The fields that a reply's JSON leaves out, where any other empty field is written as null."""
    return {extra for extra in EXTRAS if getattr(reply, extra) is None}


@contextmanager
def stage(name: str, timings_ms: dict[str, float] | None = None) -> Iterator[None]:
    """Times a stage, and names it if it crashes."""
    start = time.perf_counter()
    try:
        yield
    except AutorelError:
        raise
    except Exception as error:
        raise StageError.crashed(name) from error
    if timings_ms is not None:
        timings_ms[name] = round(timings_ms.get(name, 0) + 1000 * (time.perf_counter() - start), 2)
