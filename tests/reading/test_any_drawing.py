"""What holds of any puzzle, with no key: nothing visible is lost, and how it is printed changes no answer."""

from itertools import combinations

import pytest

from autorel_lab.composed import composed_item
from autorel_lab.drawing.marks import Pen, picture
from autorel_lab.puzzles import Settings, make_puzzle

VISIBLE = 40
"""Pixels of a panel that differ clearly."""


def test_options_that_look_different_have_different_atoms(reader):
    told_apart = []
    for item in (each for each in map(composed_item, range(16)) if each.cells[-1] is None and not each.surround):
        encoding = reader.encoding(reader.pictures(item.cells[:-1], item.options, item.cols))
        arguments = [encoding, *encoding.further][bool(encoding.further)].hierarchy.arguments
        shown = [picture(option, 160).astype(int) for option in item.options]
        told_apart += [
            any(each.values[len(item.cells) + a] != each.values[len(item.cells) + b] for each in arguments)
            for a, b in combinations(range(len(shown)), 2)
            if (abs(shown[a] - shown[b]).max(axis=2) > 60).sum() > VISIBLE
        ]
    assert len(told_apart) > 100
    assert sum(told_apart) >= 0.99 * len(told_apart)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "printing",
    [{"pen": Pen(ink="#1a2a80")}, {"pen": Pen(width=0.022)}, {"side": 110}, {"side": 400}],
    ids=["ink", "weight", "small", "large"],
)
def test_another_print_and_order_keep_the_answer(reader, seed, printing):
    item = make_puzzle(seed, Settings(difficulty=2)).item()
    solution = reader.solve(reader.pictures(item.cells[:-1], item.options[::-1], **printing))
    assert solution.answer.index == len(item.options) + 1 - item.answer
