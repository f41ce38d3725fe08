"""What only a GPU can show: that it gives the CPU's answers, alone and in a busy service, and that it trains."""

import signal
from dataclasses import replace
from itertools import count

import numpy as np
import pytest
import torch

from autorel.servers import Server
from autorel_common.calls import body_of
from autorel_lab.puzzles import Settings, make_puzzle
from autorel_lab.training import RECIPES, paper, train
from autorel_observer.inference import CPU, tf32
from autorel_observer.layout.marks import Marker
from autorel_observer.observer import Observer
from autorel_observer.paper.network import Plan
from autorel_observer.paper.reader import PaperReader
from autorel_observer.text import TextReader
from benchmarks.cases import as_sheet
from benchmarks.gpu import alike, busy, requests_a_pass

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="PyTorch finds no GPU")

CUDA = torch.device("cuda")


def test_the_layout_network_gives_the_marks_of_the_cpu_even_where_tf32_is_allowed():
    page, text = np.asarray(make_puzzle(0).sheet().image), TextReader()
    with tf32(True):
        marks, _ = Marker(text, CUDA).marks(page)
        assert torch.backends.cuda.matmul.allow_tf32
    np.testing.assert_allclose(marks, Marker(text, CPU).marks(page)[0], atol=1e-3)


def test_outside_a_service_the_small_networks_stay_on_the_cpu():
    assert Observer().device == CPU


def test_a_busy_service_sees_what_the_cpu_sees_and_so_does_a_replaced_worker(tmp_path):
    puzzles = [as_sheet(make_puzzle(seed, Settings(families=("turns-and-mirrors",)))) for seed in range(24)]
    observer, bodies = Observer(CPU), [body_of(puzzle) for puzzle in puzzles]
    expected = [observer.observe(puzzle).model_dump(mode="json") for puzzle in puzzles]
    with Server("observer", tmp_path, {"AUTOREL_WORKERS": "4"}) as server:
        server.wait_until_ready()
        assert alike(busy(server.url, "/observe", bodies, clients=8, seconds=0)[1], expected)
        workers = [process for process in server.processes()[1:] if process.ppid() != server.process.pid]
        for worker in workers:
            worker.kill()
        server.wait_until_ready()
        assert alike(busy(server.url, "/observe", bodies, clients=8, seconds=0)[1], expected)
        assert requests_a_pass(server.url) >= 1


def test_the_papers_network_resumes_while_the_cores_draw_and_then_reads_as_on_the_cpu(tmp_path, monkeypatch):
    monkeypatch.setattr("autorel_lab.training.samples.MAX_KEPT_BYTES", 0)
    recipe, calls = paper.Run(Plan(side=32), drawings=2000, epochs=2).recipe(), count()

    def pressing_ctrl_c(network, batch):
        if next(calls) == 20:
            signal.raise_signal(signal.SIGINT)
        return recipe.assess(network, batch)

    with pytest.raises(KeyboardInterrupt):
        train(0, tmp_path, [replace(recipe, assess=pressing_ctrl_c)])
    assert train(0, tmp_path, [recipe])["paper"]["presence"] > 0.85
    panels = [panel for seed in range(3) for panel in make_puzzle(seed).option_pictures()]
    readings = (PaperReader(tmp_path / "paper.safetensors", device).read(panels) for device in (CPU, CUDA))
    assert alike(*([[figure.model_dump(mode="json") for figure in cell] for cell in cells] for cells in readings))


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.name)
def test_the_default_networks_train(tmp_path, recipe):
    assert np.isfinite(train(0, tmp_path, [recipe], effort=0.001)[recipe.name]["loss"])
