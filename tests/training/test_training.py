from dataclasses import replace

import pytest
import torch
from safetensors.torch import save_file

from autorel_common.errors import AutorelError
from autorel_lab.training import glyphs, train
from autorel_observer.text import TextReader
from autorel_observer.text.networks import GlyphNetwork
from autorel_observer.weights import FOLDER_SETTING, SHIPPED, load_weights

CPU = torch.device("cpu")
SHORT = replace(glyphs.GLYPH_RECIPE, samples=1000, steps=60, batch_size=32)


def test_a_short_run_learns_and_repeats_from_its_seed(tmp_path):
    first, second = (train(3, tmp_path / name, [SHORT])["glyphs"] for name in "ab")
    assert first["accuracy"] > 0.3
    assert first == pytest.approx(second, abs=0.02)


def test_the_observer_uses_weights_from_another_folder(tmp_path, monkeypatch):
    shipped = load_weights(GlyphNetwork(), "glyphs", CPU)
    train(0, tmp_path, [glyphs.GLYPH_RECIPE, glyphs.LINE_RECIPE], effort=0.001)
    monkeypatch.setenv(FOLDER_SETTING, str(tmp_path))
    TextReader()
    assert not torch.equal(load_weights(GlyphNetwork(), "glyphs", CPU)[-1].weight, shipped[-1].weight)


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
    assert 0 < sum(path.stat().st_size for path in SHIPPED.glob("*.safetensors")) < 5_000_000
