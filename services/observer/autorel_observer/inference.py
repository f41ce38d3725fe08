"""Runs a network on arrays, on the CPU or on a GPU, with the same answers."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from threading import Lock

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from autorel_observer.panels import Pixels

CPU = torch.device("cpu")

Outputs = NDArray[np.float32]
Run = Callable[[Pixels], Outputs]
"""A network that is ready for use. It gives a row for each picture."""
Forward = Callable[[Tensor], Tensor]
Loader = Callable[..., Run]
"""Is given a function that loads a network, with its arguments, and decides which process calls it and holds the
result. With `operator.call`, this one does."""


@cache
def best_device() -> torch.device:
    if not torch.cuda.is_available():
        return CPU
    if torch.version.hip or has_kernels(torch.cuda.get_device_capability(), torch.cuda.get_arch_list()):
        return torch.device("cuda")
    logging.getLogger(__name__).warning(
        "PyTorch %s has no kernels for the %s, so the CPU is used.", torch.__version__, torch.cuda.get_device_name()
    )
    return CPU


def has_kernels(capability: tuple[int, int], built_for: list[str]) -> bool:
    """Machine code (`sm_80`) runs on the later GPUs of its generation, and PTX (`compute_80`) on all later ones."""
    builds = [(each.startswith("sm"), divmod(int(each.partition("_")[2].rstrip("af")), 10)) for each in built_for]
    return any(built <= capability and (built[0] == capability[0] or not exact) for exact, built in builds)


def runnable(forward: Forward, device: torch.device, gpu_batch: tuple[int, ...]) -> Run:
    """`gpu_batch` is the shape of the pictures that a GPU takes in one pass."""
    return Recording(forward, device, gpu_batch) if device.type == "cuda" else partial(_run, forward)


class Recording:
    """A network's pass on a GPU, recorded once as a CUDA graph and replayed for any number of pictures.

    Run plainly, each new size of batch costs cuDNN 10 to 30 ms of planning, and a small network's time goes into
    launching its kernels. A replay has neither cost, and a picture's answer does not depend on its company.
    """

    def __init__(self, forward: Forward, device: torch.device, batch: tuple[int, ...]) -> None:
        self._forward = forward  # the graph holds only the addresses of its weights
        self._pictures = torch.zeros(batch, dtype=torch.uint8, device=device)
        self._graph, self._in_use = torch.cuda.CUDAGraph(), Lock()
        with torch.no_grad(), tf32(False):
            forward(self._pictures)  # cuDNN and cuBLAS cannot start during a recording
            with torch.cuda.graph(self._graph, capture_error_mode="thread_local"):
                self._outputs = forward(self._pictures)

    def __call__(self, pictures: Pixels) -> Outputs:
        size = len(self._pictures)
        with self._in_use:
            return np.concatenate([self._pass(pictures[at : at + size]) for at in range(0, len(pictures), size)])

    def _pass(self, pictures: Pixels) -> Outputs:
        self._pictures[: len(pictures)] = torch.from_numpy(pictures)
        self._graph.replay()
        return self._outputs[: len(pictures)].cpu().numpy()


@contextmanager
def tf32(allowed: bool) -> Iterator[None]:
    """TF32 is faster but keeps three digits, which is enough to train with and too few for the CPU's answers."""
    convolutions, products = torch.backends.cudnn, torch.backends.cuda.matmul
    before = convolutions.allow_tf32, products.allow_tf32
    convolutions.allow_tf32 = products.allow_tf32 = allowed
    try:
        yield
    finally:
        convolutions.allow_tf32, products.allow_tf32 = before


def _run(forward: Forward, pictures: Pixels) -> Outputs:
    with torch.inference_mode():
        return forward(torch.from_numpy(pictures)).numpy()
