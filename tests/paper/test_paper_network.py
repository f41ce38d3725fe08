"""The paper's network: its shape, its training data, and its use as the observer."""

from random import Random

import cv2
import numpy as np
import pytest
import torch
from torch import nn
from typer.testing import CliRunner

from autorel.cli import app
from autorel_common.errors import AutorelError
from autorel_common.pictures import Pictures
from autorel_lab.drawing.marks import picture
from autorel_lab.puzzles import Settings, make_puzzle
from autorel_lab.puzzles.files import png
from autorel_lab.puzzles.pieces import drawing_of
from autorel_lab.sheets import Style
from autorel_lab.training import paper, train
from autorel_observer.observer import Observer
from autorel_observer.paper import WEIGHTS_SETTING
from autorel_observer.paper.network import PaperNetwork, Plan
from autorel_observer.weights import SHIPPED, save_weights

SIDE = 16


def test_it_is_the_network_of_section_3_1():
    with torch.device("meta"):
        network = PaperNetwork()
        logits = network(torch.zeros(2, 250, 250, 3))
    block = [nn.Conv2d, nn.ReLU, nn.BatchNorm2d, nn.MaxPool2d]
    layers = [type(layer) for layer in network.modules() if not list(layer.children())]
    assert layers == [*block, *block, nn.Linear, nn.ReLU, nn.Linear, nn.ReLU, nn.Linear]
    assert sum(each.numel() for each in network.parameters()) == pytest.approx(244e6, rel=0.002)
    assert list(logits) == ["presence", "shape", "colour", "fill", "rotation"]
    assert all(each.shape[:2] == (2, 6) for each in logits.values())


def test_the_full_recipe_is_the_papers():
    recipe = paper.Run().recipe()
    assert (recipe.samples, recipe.batch_size, recipe.learning_rate) == (400_000, 32, 0.001)
    assert recipe.steps * recipe.batch_size == 20 * 320_000


def test_no_two_objects_share_a_slot():
    scenes = [paper.random_scene(Random(seed)) for seed in range(500)]
    assert all(len({paper.slot(piece) for piece in scene}) == len(scene) for scene in scenes)
    assert max(map(len, scenes)) == 6


def test_a_short_run_learns_where_objects_are(tmp_path):
    measures = train(0, tmp_path, [paper.Run(Plan(SIDE), drawings=640, epochs=4).recipe()])["paper"]
    assert measures["presence"] > 0.85
    assert [path.name for path in tmp_path.glob("paper*")] == ["paper.safetensors"]


def taught(puzzle):
    """A small network that knows this puzzle's drawings by heart."""
    scenes = [*(scene for row in puzzle.grid for scene in row), *puzzle.options]
    framed = [
        cv2.copyMakeBorder(picture(drawing_of(scene), Style().side), *[2] * 4, cv2.BORDER_REPLICATE) for scene in scenes
    ]
    batch = {
        "pictures": torch.tensor(np.stack([cv2.resize(p, (SIDE, SIDE), interpolation=cv2.INTER_AREA) for p in framed])),
        "classes": torch.tensor(np.stack([paper.classes_of(scene) for scene in scenes])),
    }
    torch.manual_seed(0)
    network = PaperNetwork(Plan(SIDE, dense=1))
    optimiser = torch.optim.Adam(network.parameters(), 0.003)
    for _ in range(80):
        optimiser.zero_grad()
        paper.assess(network, batch)["loss"].backward()
        optimiser.step()
    return network


TIED = pytest.mark.xfail(reason="a rule is not found, so the key ties with two other options")


@pytest.mark.parametrize(
    ("family", "seed"), [pytest.param("combination", 847, marks=TIED), ("union", 1), ("progression", 1)]
)
def test_what_it_reads_solves_the_puzzle(stages, tmp_path, monkeypatch, family, seed):
    puzzle = make_puzzle(seed, Settings(families=(family,)))
    monkeypatch.setenv(WEIGHTS_SETTING, str(save_weights(taught(puzzle), "paper", tmp_path)))
    observation = Observer().observe(Pictures(image=png(puzzle.sheet().image)))
    assert all(figure.line_width == 0 for option in observation.options for figure in option.figures)  # unmeasured
    assert stages.reason(stages.encode(observation), "ranked").answer.index == puzzle.answer


@pytest.mark.parametrize(
    ("path", "cause"), [("absent.safetensors", "cannot be loaded"), (SHIPPED / "layout.safetensors", "not of the")]
)
def test_bad_weights_are_refused_with_a_remedy(monkeypatch, path, cause):
    monkeypatch.setenv(WEIGHTS_SETTING, str(path))
    with pytest.raises(AutorelError, match=f"{cause}.*autorel train --network paper"):
        Observer()


def test_the_flag_wants_a_file():
    result = CliRunner().invoke(app, ["--paper-weights", "absent.safetensors", "solve", "sheet.png"])
    assert result.exit_code == 2
    assert "'absent.safetensors' does not exist" in result.output
