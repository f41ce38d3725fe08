"""A puzzle may come in several files."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from autorel_common.errors import TooLargeError, UnreadableError
from autorel_common.pictures import Pictures
from autorel_lab.sheets import Style, compose
from autorel_observer.sheet import cut_panels


def tiled(pictures, cols):
    return np.vstack([np.hstack(pictures[k : k + cols]) for k in range(0, len(pictures), cols)])


def test_separate_cells_pass_through_untouched(bench):
    panels = bench.cut(cells=bench.files(bench.cells), options=bench.files(bench.options))
    assert (panels.rows, panels.cols, panels.blank) == (3, 3, 9)
    assert np.array_equal(panels.cells[:8] + panels.options, bench.cells + bench.options)
    assert panels.cells[8].min() == 255


@pytest.mark.parametrize(("frame", "ink", "channels"), [("black", 0, 1), ("blue", 0, 1), ("black", (200, 0, 0), 3)])
def test_panels_have_one_channel_unless_a_drawing_has_colour(bench, frame, ink, channels):
    options = [option.copy() for option in bench.options]
    options[3][50:60, 50:60] = ink
    sheet = compose([*bench.cells, None], 3, options, Style(line_colour=frame))
    panels = cut_panels(Pictures(image=bench.file(sheet.image)), bench.text)
    assert {panel.shape[2] for panel in panels.cells + panels.options} == {channels}


def test_the_grid_and_the_blank_may_be_given(bench):
    panels = bench.cut(cells=bench.files(bench.cells[:5]), rows=2, cols=3, blank=2)
    assert (panels.rows, panels.cols, panels.blank, panels.options) == (2, 3, 2, [])
    assert panels.cells[1].min() == 255
    assert np.array_equal(panels.cells[2], bench.cells[1])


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


@pytest.mark.parametrize("frame", ["box", "rules", "none"])
def test_larger_option_files_are_brought_to_the_scale_of_the_matrix(bench, frame):
    matrix = compose([*bench.cells, None], 3, [], Style(frame=frame)).image
    options = [bench.figure(2 * k + 1, side=200) for k in range(6)]
    assert bench.misfit(bench.cut(matrix=bench.file(matrix), options=bench.files(options))) <= 2.5


def test_one_picture_may_hold_all_options(bench):
    sheet = bench.sheet(Style(option_cols=3, label="1"))
    split = sheet.options[0][1] - 30
    matrix, options = np.split(np.array(sheet.image), [split])
    panels = bench.cut(matrix=bench.file(matrix), options=(bench.file(options),))
    assert [caption.label for caption in panels.captions] == list("123456")
    assert panels.captions[0].box[1] == 28
    assert bench.misfit(panels) <= 1


def test_the_edges_of_a_picture_place_figures_that_wander(bench):
    places = [(0.25, 0.25), (0.75, 0.25), (0.75, 0.75), (0.25, 0.75)]
    cells = [bench.figure(4, 0.12, *places[(k + k // 3) % 4]) for k in range(8)]
    options = [bench.figure(4, 0.12, *place) for place in places]
    matrix = tiled([*cells, np.full_like(cells[0], 255)], 3)
    panels = bench.cut(matrix=bench.file(matrix), options=bench.files(options))
    assert bench.misfit(panels, cells, options) <= 1


def test_labels_within_option_files_are_read_and_wiped(bench):
    options = [Image.fromarray(option) for option in bench.options]
    for label, option in zip("ABCDEF", options, strict=True):
        ImageDraw.Draw(option).text((6, 2), label, "black", font_size=18)
    panels = bench.cut(cells=bench.files(bench.cells), options=bench.files(options))
    assert [caption.label for caption in panels.captions] == list("ABCDEF")
    assert bench.misfit(panels) <= 1
