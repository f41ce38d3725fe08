import shutil
from dataclasses import replace

import pytest
import torch
from safetensors.torch import save_file

from autorel_common.errors import AutorelError
from autorel_common.pictures import Pictures
from autorel_gateway.local import LocalStages
from autorel_gateway.pipeline import solve
from autorel_lab.composed import composed_symbolic
from autorel_lab.training import glyphs, layout, rules, train
from autorel_lab.training.trials import trials, trials_of
from autorel_observer.observer import Observer
from autorel_observer.text import TextReader
from autorel_observer.text.networks import GlyphNetwork
from autorel_observer.weights import FOLDER_SETTING, SHIPPED, load_weights
from autorel_reasoner.weights import Weights

CPU = torch.device("cpu")
SHORT = replace(glyphs.GLYPH_RECIPE, samples=1000, steps=60, batch_size=32)


def test_a_short_run_learns_and_repeats_from_its_seed(tmp_path):
    first, second = (train(3, tmp_path / name, [SHORT])["glyphs"] for name in "ab")
    assert first["accuracy"] > 0.3
    assert first == pytest.approx(second, abs=0.02)


def test_the_observer_uses_weights_from_another_folder(tmp_path, monkeypatch):
    shipped = load_weights(GlyphNetwork(), "glyphs", CPU)
    train(0, tmp_path, [glyphs.GLYPH_RECIPE, layout.RECIPE], effort=0.0001)
    monkeypatch.setenv(FOLDER_SETTING, str(tmp_path))
    Observer()
    assert not torch.equal(load_weights(GlyphNetwork(), "glyphs", CPU)[-1].weight, shipped[-1].weight)


def test_a_folder_of_format_1_takes_what_it_lacks_from_the_shipped_weights(tmp_path, monkeypatch, sheet):
    for name in ("glyphs", "lines"):
        shutil.copy(SHIPPED / f"{name}.safetensors", tmp_path)
    save_file({"x": torch.zeros(1)}, tmp_path / "figures.safetensors", {"format_version": "1"})
    monkeypatch.setenv(FOLDER_SETTING, str(tmp_path))
    assert solve(LocalStages(), Pictures(image=sheet.path.read_bytes()), "ranked").answer.label == sheet.label


def test_the_reasoner_uses_weights_that_were_fitted_on_a_few_puzzles(tmp_path, monkeypatch):
    puzzles = [trials_of(*composed_symbolic(seed)) for seed in range(150)]
    weights, measures = rules.fit(puzzles, 0)
    assert measures["key first"] > 0.7
    (tmp_path / "rules.json").write_text(weights.dumped())
    monkeypatch.setenv(FOLDER_SETTING, str(tmp_path))
    assert Weights.load().rows == weights.rows


def test_a_puzzle_is_tried_with_its_key_and_without():
    whole, bare, *_ = trials(0, 1)
    assert (whole.key > 0, bare.key, bare.evidence.barred.sum()) == (True, 0, whole.evidence.barred.sum() + 1)


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda path: None, "cannot be loaded"),
        (lambda path: path.write_text("no weights"), "cannot be loaded"),
        (lambda path: save_file({"x": torch.zeros(1)}, path, {"format_version": "0"}), "have format 0"),
        (lambda path: save_file({"x": torch.zeros(1)}, path, {"format_version": "1"}), "cannot be loaded"),
    ],
    ids=["missing", "damaged", "old", "of another network"],
)
def test_bad_weights_are_refused_with_a_remedy(tmp_path, monkeypatch, write, cause):
    write(tmp_path / "glyphs.safetensors")
    monkeypatch.setenv(FOLDER_SETTING, str(tmp_path))
    with pytest.raises(AutorelError, match=rf"(?s){cause}.*autorel train"):
        TextReader()


def test_the_shipped_weights_are_small():
    assert 0 < sum(path.stat().st_size for path in SHIPPED.glob("*.safetensors")) < 10_000_000
