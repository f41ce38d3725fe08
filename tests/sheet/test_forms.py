"""A puzzle may come in several files."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from autorel_common.errors import TooLargeError, UnreadableError
from autorel_lab.sheets import Block, Labels, Style


def tiled(pictures, cols):
    return np.vstack([np.hstack(pictures[k : k + cols]) for k in range(0, len(pictures), cols)])


def test_separate_cells_pass_through_in_register(bench):
    cut = bench.cut(cells=bench.files(bench.cells), options=bench.files(bench.options))
    assert cut.shape == (3, 3, 9, 6)
    assert bench.misfit(cut) <= 1


def test_the_grid_and_the_blank_may_be_given(bench):
    panels = bench.cut(cells=bench.files(bench.cells[:5]), rows=2, cols=3, blank=2)
    assert panels.shape == (2, 3, 2, 0)
    assert bench.misfit(panels, bench.known[:5]) <= 1


@pytest.mark.parametrize(
    ("count", "fields", "cause"),
    [(5, {}, "do not fill the grid"), (8, {"rows": 2}, "do not fill the grid"), (3, {"blank": 5}, "from 1 to 4")],
)
def test_cells_must_fit_their_grid(bench, count, fields, cause):
    with pytest.raises(UnreadableError, match=cause):
        bench.cut(cells=bench.files(bench.cells[:count]), **fields)


def test_too_many_options_are_refused(bench):
    with pytest.raises(TooLargeError, match="at most 16"):
        bench.cut(cells=bench.files(bench.cells), options=bench.files(bench.options * 3))


def test_too_many_rows_are_refused(bench):
    with pytest.raises(TooLargeError, match="at most 10 rows"):
        bench.cut(cells=bench.files(bench.cells[:7] * 3), rows=11, cols=2)


@pytest.mark.parametrize("margin", [0, 7])
def test_frames_in_option_files_are_taken_off(bench, margin):
    framed = [
        ImageOps.expand(ImageOps.expand(Image.fromarray(it), 2, "black"), margin, "white") for it in bench.options
    ]
    assert bench.misfit(bench.cut(cells=bench.files(bench.cells), options=bench.files(framed))) <= 1


@pytest.mark.parametrize("frame", [Block(), Block(None, 0, ruled=True), Block(None)], ids=["box", "rules", "none"])
def test_larger_option_files_are_brought_to_the_scale_of_the_matrix(bench, frame):
    matrix = bench.sheet(Style(frame), options=[]).image
    options = bench.pictures(bench.offered, 240)
    assert bench.misfit(bench.cut(matrix=bench.file(matrix), options=bench.files(options))) <= 2.5


def test_one_picture_may_hold_all_options(bench):
    sheet = bench.sheet(Style(options=Block(labels=Labels("1")), option_cols=3))
    split = sheet.options[0][1] - 30
    matrix, options = np.split(np.array(sheet.image), [split])
    panels = bench.cut(matrix=bench.file(matrix), options=(bench.file(options),))
    assert panels.labels == list("123456")
    assert abs(panels.captions[0].box[1] - 30) <= 3
    assert bench.misfit(panels) <= 1


@pytest.mark.xfail(reason="the network finds no lattice in frameless marks that wander")
def test_the_edges_of_a_picture_place_figures_that_wander(bench):
    options = [bench.figure(4, 0.12, (0.25 + 0.25j) * 1j**k) for k in range(4)]
    cells = [options[(k + k // 3) % 4] for k in range(8)]
    matrix = tiled(bench.pictures([*cells, []]), 3)
    cut = bench.cut(matrix=bench.file(matrix), options=bench.files(bench.pictures(options)))
    assert bench.misfit(cut, cells + options) <= 6


@pytest.mark.parametrize("place", [(12, 12), (60, 108)])
def test_labels_within_option_files_are_read_and_wiped(bench, place):
    options = [Image.fromarray(option) for option in bench.options]
    for label, option in zip("ABCDEF", options, strict=True):
        ImageDraw.Draw(option).text(place, label, "black", anchor="mm", font_size=18)
    cut = bench.cut(cells=bench.files(bench.cells), options=bench.files(options))
    assert cut.labels == list("ABCDEF")
    assert bench.misfit(cut) <= 1
