"""Everything that a training needs to go on as if it had never stopped, in one safetensors file and with no pickle."""

import json
import signal
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from autorel_common.errors import AutorelError
from autorel_common.outputs import whole
from autorel_lab.training.courses import Course, Measures
from autorel_lab.training.recipe import Recipe


@dataclass
class Standing:
    """How far a training has come."""

    history: list[Measures] = field(default_factory=list)
    """One entry for each finished epoch."""
    step: int = 0
    """The batches done in this epoch."""
    loss_sum: float | Tensor = 0
    """Over those batches. It stays on the device until it is needed."""
    finished: bool = False
    best: dict[str, Tensor] = field(default_factory=dict)
    """The network after its best epoch so far."""


class Checkpoint:
    """The file of one recipe and seed. One that another run left is refused, never overwritten."""

    def __init__(self, recipe: Recipe, seed: int, folder: Path) -> None:
        self.path = folder / f"{recipe.name}.checkpoint"
        self._run = f"seed {seed}, {recipe.samples} samples and {recipe.steps} steps"

    def restore_network(self, network: nn.Module) -> Standing:
        """Fills a fresh network, and says how far it had come."""
        if not self.path.exists():
            return Standing()
        with self._explained():
            texts = self._texts()
            if texts["run"] != self._run:
                raise AutorelError(
                    f"{self.path} is of an unfinished training with {texts['run']}. "
                    "Repeat that command to finish it, or delete the file to start afresh."
                )
            network.load_state_dict(self._tensors("network/"))
            best = {key: tensor.clone() for key, tensor in self._tensors("best/").items()}
            return Standing(**json.loads(texts["standing"]), best=best)

    def restore_course(self, course: Course) -> None:
        """Sets the optimiser, the schedule and the random numbers to where they were."""
        if not self.path.exists():
            return
        with self._explained():
            moments: dict[int, dict[str, Tensor]] = defaultdict(dict)
            for key, tensor in self._tensors("optimiser/").items():
                parameter, name = key.split("/")
                moments[int(parameter)][name] = tensor.clone()
            texts = self._texts()
            course.optimiser.load_state_dict({"state": moments, "param_groups": json.loads(texts["groups"])})
            course.schedule.load_state_dict(json.loads(texts["schedule"]))
            torch.set_rng_state(self._tensors("random/")["state"].clone())

    def save(self, network: nn.Module, course: Course, standing: Standing) -> None:
        optimiser = course.optimiser.state_dict()
        tensors = {f"network/{key}": tensor for key, tensor in network.state_dict().items()}
        tensors |= {f"best/{key}": tensor for key, tensor in standing.best.items()}
        tensors["random/state"] = torch.get_rng_state()
        for parameter, moments in {} if standing.finished else optimiser["state"].items():
            tensors |= {f"optimiser/{parameter}/{name}": tensor for name, tensor in moments.items()}
        states = {
            "standing": {name: value for name, value in vars(standing).items() if name != "best"},
            "groups": optimiser["param_groups"],
            "schedule": course.schedule.state_dict(),
        }
        texts = {"run": self._run} | {key: json.dumps(state, default=float) for key, state in states.items()}
        with whole(self.path) as draft:
            save_file({key: tensor.cpu().contiguous() for key, tensor in tensors.items()}, draft, texts)

    def _texts(self) -> dict[str, str]:
        with safe_open(self.path, framework="pt") as saved:
            return dict(saved.metadata() or {})

    def _tensors(self, prefix: str) -> dict[str, Tensor]:
        return {key.removeprefix(prefix): each for key, each in load_file(self.path).items() if key.startswith(prefix)}

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (SafetensorError, RuntimeError, KeyError, ValueError) as error:
            raise AutorelError(
                f"{self.path} is damaged, or of a network of another size ({error}). Delete it to start afresh."
            ) from error


@contextmanager
def held_interruptions() -> Iterator[Event]:
    """Ctrl-C and SIGTERM only set the event, so that the step in hand can be finished and saved."""
    interrupted = Event()
    before = {each: signal.signal(each, lambda *_: interrupted.set()) for each in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield interrupted
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
