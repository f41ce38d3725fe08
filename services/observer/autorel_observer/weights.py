"""The files that hold the networks' weights."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from autorel_common.errors import AutorelError

FORMAT_VERSION = "1"
"""Raised whenever a network's inputs or outputs change their meaning, which the tensors' shapes would not show."""
SHIPPED = Path(__file__).parent / "shipped"
FOLDER_SETTING = "AUTOREL_WEIGHTS"
"""The environment variable that names a folder to use in place of the shipped weights."""

Network = TypeVar("Network", bound=nn.Module)


def load_weights(network: Network, name: str, device: torch.device) -> Network:
    """Fill `network` with the weights saved under `name`, ready for inference on `device`."""
    folder = Path(os.environ.get(FOLDER_SETTING) or SHIPPED)
    path = weights_file(folder, name)
    if not path.exists() and any(
        each.suffix in (".safetensors", ".json") for each in folder.glob("*")
    ):  # a folder need not have every network
        path = weights_file(SHIPPED, name)
    remedy = f"Write them with `autorel train`, or unset {FOLDER_SETTING} to use the shipped ones."
    with opened(path, remedy) as tensors:
        network.load_state_dict(tensors)
    return network.to(device).eval().requires_grad_(False)


@contextmanager
def opened(path: Path, remedy: str) -> Iterator[dict[str, Tensor]]:
    """A file's tensors. If it is bad, or they do not suit their use in the block, the error says so with the remedy."""
    try:
        with safe_open(path, framework="pt") as saved:
            if (version := (saved.metadata() or {}).get("format_version")) != FORMAT_VERSION:
                raise AutorelError(f"The weights in {path} have format {version}, not {FORMAT_VERSION}. {remedy}")
            yield {key: saved.get_tensor(key) for key in saved.keys()}  # noqa: SIM118 (no dict)
    except (OSError, SafetensorError, RuntimeError) as error:
        raise AutorelError(f"The weights in {path} cannot be loaded ({error}). {remedy}") from error


def save_weights(network: nn.Module, name: str, folder: Path) -> Path:
    """Write the weights of `network` to `folder`, where `load_weights` finds them under `name`."""
    folder.mkdir(parents=True, exist_ok=True)
    path = weights_file(folder, name)
    tensors = {key: tensor.detach().cpu().contiguous() for key, tensor in network.state_dict().items()}
    save_file(tensors, path, metadata={"format_version": FORMAT_VERSION})
    path.chmod(0o644)  # safetensors writes for the owner alone, and the service runs as another user
    return path


def weights_file(folder: Path, name: str) -> Path:
    return folder / f"{name}.safetensors"
