"""Freehand drawings, in which no stroke is ever drawn twice alike."""

import cv2
import numpy as np
import pytest

import autorel
from autorel_lab.sheets import Style, compose
from autorel_observer.parts.ink import Scan
from autorel_observer.parts.stack import stacked
from autorel_observer.parts.zones import read_zones


def freehand(strokes, rng):
    panel, slip = np.full((160, 160, 3), 255, np.uint8), rng.uniform(-4, 4, 2)
    for stroke in strokes:
        cv2.polylines(panel, [(stroke + slip + rng.uniform(-1.5, 1.5, stroke.shape)).astype(np.int32)], False, 0, 3, 16)
    return panel


def row_of_strokes(rng):
    """Three wavy strokes, each in its own third of the cell."""
    across = np.linspace(25, 135, 6)
    return [np.stack([across, level + rng.uniform(-13, 13, 6)], axis=1) for level in rng.permutation([35, 80, 125])]


def cancelling(seed):
    """The cells and options of a puzzle in which shared strokes cancel out. The key is the second option."""
    rng = np.random.default_rng(seed)
    rows = [row_of_strokes(rng) for _ in range(3)]
    cells = [freehand(each, rng) for a, b, c in rows for each in ([a, c], [b, c], [a, b])]
    a, b, c = rows[2]
    return [*cells[:8], freehand([], rng)], [freehand(each, rng) for each in ([a, b, c], [a, b], [c], [a, b[:, ::-1]])]


@pytest.mark.parametrize("seed", range(3))
def test_a_drawing_is_read_as_the_zones_of_its_row(seed):
    cells, options = cancelling(seed)
    zones = read_zones(Scan(stacked(cells + options)))
    assert zones[:8] == [[0, 2], [1, 2], [0, 1], [4, 6], [5, 6], [4, 5], [8, 10], [9, 10]]
    assert zones[9:] == [[8, 9, 10], [8, 9], [10], [11]]


def test_unrelated_drawings_have_no_zones():
    rng = np.random.default_rng(0)
    panels = [freehand(row_of_strokes(rng), rng) for _ in range(13)]
    assert read_zones(Scan(stacked(panels))) is None


def test_the_rule_is_found_from_the_sheet():
    cells, options = cancelling(0)
    result = autorel.solve(compose([*cells[:8], None], 3, options, Style()).image)
    assert result.answer.index == 2
    assert "symmetric difference" in [rule.operator for rule in result.rules]
