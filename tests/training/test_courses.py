"""The loop under both courses, with a network so small that only the loop takes time."""

import itertools
import signal
from dataclasses import replace

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from torch import nn

from autorel_common.errors import AutorelError
from autorel_lab.training import train
from autorel_lab.training.courses import STOPPING_PATIENCE
from autorel_lab.training.recipe import Recipe


def draw(rng, count):
    return {"x": rng.normal(size=(count, 4)).astype(np.float32)}


def assess(network, batch):
    return {"loss": (network(batch["x"]).squeeze(1) - batch["x"].sum(1)).square().mean()}


def build():
    return nn.Sequential(nn.Linear(4, 8), nn.BatchNorm1d(8), nn.Dropout(0.2), nn.Linear(8, 1))


CYCLE = Recipe("sums", build, draw, assess, samples=40, steps=24, batch_size=4)
EPOCHS = replace(CYCLE, course="epochs")


def interrupted(recipe, at):
    """The recipe, with Ctrl-C pressed while it assesses that batch."""
    calls = itertools.count(1)

    def pressing(network, batch):
        if next(calls) == at:
            signal.raise_signal(signal.SIGINT)
        return assess(network, batch)

    return replace(recipe, assess=pressing)


@pytest.mark.parametrize(("recipe", "at", "kept"), [(CYCLE, 7, True), (EPOCHS, 9, True), (EPOCHS, 13, False)])
def test_an_interruption_loses_nothing(tmp_path, monkeypatch, recipe, at, kept):
    if not kept:
        monkeypatch.setattr("autorel_lab.training.samples.MAX_KEPT_BYTES", 0)
    whole = train(1, tmp_path / "whole", [recipe])
    with pytest.raises(KeyboardInterrupt):
        train(1, tmp_path / "parts", [interrupted(recipe, at)])
    assert [path.name for path in (tmp_path / "parts").iterdir()] == ["sums.checkpoint"]
    assert train(1, tmp_path / "parts", [recipe]) == whole
    first, second = (load_file(tmp_path / name / "sums.safetensors") for name in ("whole", "parts"))
    assert all(torch.equal(first[key], second[key]) for key in first)


def test_a_network_that_was_finished_is_not_trained_again(tmp_path):
    second = replace(CYCLE, name="second")
    with pytest.raises(KeyboardInterrupt):
        train(1, tmp_path, [CYCLE, interrupted(second, 3)])
    measures = train(1, tmp_path, [replace(CYCLE, draw=None, assess=None), second])
    assert measures["sums"] == measures["second"]


def test_a_checkpoint_of_another_run_is_left_alone(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        train(1, tmp_path, [interrupted(CYCLE, 3)])
    with pytest.raises(AutorelError, match=r"seed 1, 40 samples.*delete the file"):
        train(2, tmp_path, [CYCLE])
    (tmp_path / "sums.checkpoint").write_text("damaged")
    with pytest.raises(AutorelError, match=r"damaged.*Delete it"):
        train(1, tmp_path, [CYCLE])


def test_on_a_plateau_the_rate_falls_and_then_training_stops(tmp_path):
    biases = []

    def flat(network, batch):
        """Its value never changes, while its gradient moves the bias by the rate at each step."""
        bias = network[-1].bias.sum()
        biases.append(bias.item())
        return {"loss": 1 + (bias - bias.detach())}

    measures = train(0, tmp_path, [replace(EPOCHS, assess=flat, steps=800)])["sums"]
    moves = [before - after for before, after in itertools.pairwise(biases) if before != after]
    assert measures["epochs"] == 1 + STOPPING_PATIENCE
    assert moves[-1] == pytest.approx(moves[0] / 5, rel=0.01)


@pytest.mark.parametrize("interruptions", [0, 1])
def test_the_best_epoch_is_kept_when_a_later_one_is_worse(tmp_path, interruptions):
    held_out_losses, biases = iter([2.0, 1.0, 900.0]), []

    def spiking(network, batch):
        if network.training:
            return assess(network, batch)
        biases.append(network[-1].bias.clone())
        if interruptions and len(biases) == 3:
            signal.raise_signal(signal.SIGINT)
        return {"loss": torch.tensor(next(held_out_losses, 900.0))}

    recipe = replace(EPOCHS, assess=spiking)
    for _ in range(interruptions):
        with pytest.raises(KeyboardInterrupt):
            train(0, tmp_path, [recipe])
    assert train(0, tmp_path, [recipe])["sums"] == {"loss": 1, "epochs": 3, "best epoch": 2}
    assert load_file(tmp_path / "sums.safetensors")["3.bias"] == biases[1] != biases[2]
