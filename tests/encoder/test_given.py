"""Values as people type them give the clean file's result, or an error that names the cause."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autorel_common.errors import UnreadableError
from autorel_common.puzzle import MAX_NUMBER, Puzzle
from autorel_encoder.encoder import Encoder
from autorel_reasoner.reasoner import Reasoner

REASONER = Reasoner()


def solve(values, options, **priors):
    cells = [*([{"v": value}] for value in values), None]
    grid = [cells[start : start + 3] for start in range(0, len(cells), 3)]
    return REASONER.reason(Encoder().encode(Puzzle(grid=grid, options=[[{"v": each}] for each in options], **priors)))


@pytest.mark.parametrize(
    ("values", "options", "key"),
    [
        ([0.1, 0.2, 0.3, 1.25, 2.5, 3.75, 0.7, 0.15], [0.8, 0.85], 0.85),
        (["1/2", "1/3", "5/6", "1/4", "3/2", "7/4", "2/3", 1 / 12], ["3/5", "3/4"], 0.75),
        ([3, "9", 12, " 7", 1, 8.0, "4", 11], [7, "15"], 15),
    ],
)
def test_fractions_and_numerals_are_numbers(values, options, key):
    solution = solve(values, options)
    assert (solution.answer.index, solution.rules[0].operator, solution.prediction[0].values) == (2, "sum", [key])


def test_a_stray_space_changes_nothing():
    assert solve(["ant", "bee ", "cow", " bee", "cow", "ant", "cow", "ant"], ["ant", "bee"]).answer.index == 2


def test_a_stray_capital_is_named():
    with pytest.raises(UnreadableError, match="both 'bee' and 'Bee'"):
        solve(["ant", "bee", "cow", "Bee", "cow", "ant", "cow", "ant"], ["ant", "bee"])


def test_a_word_among_numbers_is_named():
    [note] = solve([3, 9, 12, 7, "n/a", 8, 4, 11], [7, 15]).notes
    assert "'n/a' is among its numbers" in note


def test_a_prior_for_no_trait_is_named():
    solution = solve([3, 9, 12, 7, 1, 8, 4, 11], [7, 15], traits={"w": {"cycle": 8}})
    assert solution.answer.index == 2
    assert "No object has the trait 'w'" in solution.notes[0]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(66_000, MAX_NUMBER), st.integers(1, 2**32 // MAX_NUMBER + 100), st.booleans())
def test_a_product_that_wraps_at_32_bits_is_no_rule(first, laps, as_series):
    second = min(MAX_NUMBER, laps * 2**32 // first + 1)
    wrapped = (first * second + 2**31) % 2**32 - 2**31
    options = [max(-MAX_NUMBER, min(MAX_NUMBER, wrapped)), 1]
    solution = solve(
        [2, 6, 18, 5, 15, 45, first, second] if as_series else [2, 7, 14, 5, 3, 15, first, second], options
    )
    assert not {rule.operator for rule in solution.rules if rule.id not in solution.options[0].breaks} & {"product"}
    assert solution.answer is None or second == 3 * first
