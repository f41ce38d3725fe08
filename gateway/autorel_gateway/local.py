"""The stages in this process. They are imported late, since the gateway's own image holds none of them."""

from typing import TYPE_CHECKING

from autorel_common.encoding import Encoding
from autorel_common.hosting.inside import entering
from autorel_common.observation import Look, Observation
from autorel_common.pictures import Pictures
from autorel_common.puzzle import Puzzle
from autorel_common.solution import Mode, Solution
from autorel_gateway.pipeline import Sealed, opened, solve

if TYPE_CHECKING:
    from autorel_observer.observer import Observer

STAGE_MODULES = (
    "autorel_observer.warmup",
    "autorel_encoder.encoder",
    "autorel_reasoner.reasoner",
    "autorel_gateway.jobs",
)
"""What is slow to import, for workers to share."""


class LocalStages:
    """The observer is loaded on first use, so that symbolic puzzles do not wait for PyTorch."""

    def __init__(self, observer: "Observer | None" = None) -> None:
        from autorel_encoder.encoder import Encoder
        from autorel_reasoner.reasoner import Reasoner

        self._observer = observer
        self._encoder = Encoder()
        self._reasoner = Reasoner()

    def load_observer(self) -> "Observer":
        if self._observer is None:
            from autorel_observer.observer import Observer

            self._observer = Observer()
        return self._observer

    def device(self) -> str:
        return self.load_observer().device.type

    def observe(self, pictures: Pictures, look: Look = "all") -> Observation:
        entering("observer")
        return self.load_observer().observe(pictures, look)

    def encode(self, source: Observation | Sealed[Observation] | Puzzle) -> Encoding:
        entering("encoder")
        return self._encoder.encode(source if isinstance(source, Puzzle) else opened(source))

    def reason(self, encoding: Encoding | Sealed[Encoding], mode: Mode) -> Solution:
        entering("reasoner")
        return self._reasoner.reason(opened(encoding), mode)


def warm_stages() -> LocalStages:
    """Stages for a service's worker, which have paid for their first picture before a user does."""
    from autorel_observer.warmup import first_pictures, warm_observer

    stages = LocalStages(warm_observer())
    solve(stages, first_pictures(), "ranked")
    return stages
