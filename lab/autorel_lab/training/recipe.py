"""What differs between the trainings of two networks."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from torch import Tensor, nn

Arrays = Mapping[str, NDArray[Any]]
Batch = dict[str, Tensor]


@dataclass(frozen=True)
class Recipe:
    """How to make one network."""

    name: str
    """The name under which the observer loads its weights."""
    build: Callable[[], nn.Module]
    draw: Callable[[np.random.Generator, int], Arrays]
    """Draws that many samples, as named arrays with one sample a row. Keep pictures uint8, to fit in memory."""
    assess: Callable[[nn.Module, Batch], dict[str, Tensor]]
    """Runs the network on a batch of those rows. Gives the "loss", and any other measures, whose means are reported."""
    samples: int
    steps: int
    batch_size: int = 128
    learning_rate: float = 3e-3
    weight_decay: float = 0.02
    course: Literal["cycle", "epochs"] = "cycle"
    """The order of the batches and the learning rate's path; see `courses.py`."""
