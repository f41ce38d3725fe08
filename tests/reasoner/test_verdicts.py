"""When the reasoner answers, when it declines, and what it says."""

from random import Random

import pytest

from autorel_common.base import Caption

STEPS = [[1, 3, 5], [10, 12, 14], [6, 8, None]]


def test_equal_options_are_ambiguous(solve):
    solution = solve(STEPS, [10, 9, 10])
    assert (solution.status, solution.answer) == ("ambiguous", None)
    assert solution.confidence <= 0.5


def test_the_best_of_bad_options_does_not_fit(solve):
    def thing(number, name):
        return [{"number": number, "name": name}]

    grid = [[n and thing(n, name) for n in row] for row, name in zip(STEPS, "abc", strict=True)]
    solution = solve(grid, [thing(11, "c"), thing(11, "a")])
    assert solution.status == "unsolved"
    assert {each.trait: each.values for each in solution.prediction} == {"number": [10], "name": ["c"]}
    assert [len(option.breaks) for option in solution.options] == [1, 2]


@pytest.mark.parametrize(("options", "answer"), [([9, 11], 3), ([9, 10], 2)])
def test_none_of_these_is_the_answer_only_if_no_other_fits(reasoner, encode, options, answer):
    encoding = encode(STEPS, options)
    encoding.hierarchy.options.append(Caption(text="none of these", says_none=True))
    assert reasoner.reason(encoding).answer.index == answer


def test_noise_is_mostly_declined_and_seldom_answered_surely(solve):
    rng = Random(0)
    solutions = []
    for _ in range(30):
        *cells, a, b, c, d = ([{trait: rng.randrange(8) for trait in "xyz"}] for _ in range(12))
        solutions.append(solve([cells[:3], cells[3:6], [*cells[6:], None]], [a, b, c, d]))
    assert sum(solution.status == "solved" for solution in solutions) < len(solutions) / 3
    assert sum(solution.confidence >= 0.9 for solution in solutions) <= 2  # a sum holds in every row by chance


def test_how_often_a_value_is_among_the_options_is_no_evidence(solve):
    once, often = (solve(STEPS, options).options for options in ([10, 9, 4], [10, 9, 4, 9, 9, 9]))
    assert [option.score for option in often[:3]] == [option.score for option in once]


def test_each_category_has_its_own_rule(solve):
    def pair(left, right):
        return [{"side": "left", "n": left}, {"side": "right", "n": right}]

    grid = [[pair(a, b) for a in row] for row, b in zip([[1, 3, 5], [10, 12, 14], [6, 8, 10]], (7, 2, 4), strict=True)]
    grid[2][2] = None
    solution = solve(grid, [pair(4, 10), pair(10, 7), pair(10, 4)])
    assert solution.answer.index == 3
    assert {rule.text for rule in solution.rules} == {
        "The n of the object with side left rises by 2 along each row.",
        "The n of the object with side right stays the same along each row.",
    }


def test_objects_that_follow_one_rule_are_a_category_for_further_rules(solve):
    def cell(colour, n, other, m):
        return sorted([{"colour": colour, "n": n}, {"colour": other, "n": m}], key=str)

    others = iter(zip("pqrstuvwx", [4, 19, 23, 9, 2, 11, 13, 7, 20], strict=True))
    grid = [
        [cell(c, n or 10, *next(others)) for n in row] for row, c in zip(STEPS, ("red", "blue", "tan"), strict=True)
    ]
    key, grid[2][2] = grid[2][2], None
    solution = solve(grid, [cell("tan", 20, "x", 10), key])
    assert solution.answer.index == 2
    assert any(rule.trait == "n" and "object whose colour" in rule.category for rule in solution.rules)


def test_a_withheld_option_is_judged_but_not_chosen(reasoner, encode):
    encoding = encode(STEPS, [10, 9, 10]).model_copy(update={"withheld": [1]})
    solution = reasoner.reason(encoding)
    assert solution.answer.index == 3
    assert solution.options[0].score == solution.options[2].score


@pytest.mark.parametrize(("row", "col"), [(0, 1), (1, 2), (2, 0)])
def test_a_doubtful_reading_is_revised(solve, row, col):
    grid = [list(each) for each in STEPS]
    true = grid[row][col]
    grid[row][col] = [{"v": [{"value": 30, "p": 0.6}, {"value": true, "p": 0.4}]}]
    solution = solve(grid, [9, 10])
    assert solution.answer.index == 2
    [revision] = solution.revisions
    assert (revision.where, revision.read, revision.taken) == (f"row {row + 1}, column {col + 1}", 30, true)


def test_a_latin_square_is_mended_in_its_first_row(solve):
    doubtful = [{"v": [{"value": "x", "p": 0.6}, {"value": "b", "p": 0.4}]}]
    solution = solve([["a", doubtful, "c"], ["b", "c", "a"], ["c", "a", None]], ["x", "b", "a"])
    assert solution.answer.index == 2
    assert [(each.where, each.read, each.taken) for each in solution.revisions] == [("row 1, column 2", "x", "b")]


def test_the_cheaper_of_two_revisions_is_believed(solve):
    def doubtful(read, other, p):
        return [{"v": [{"value": read, "p": 1 - p}, {"value": other, "p": p}]}]

    grid = [[doubtful(3, 4, 0.2), doubtful(9, 10, 0.45), 13], [7, 1, 8], [4, 11, None]]
    assert [(each.read, each.taken) for each in solve(grid, [15, 7]).revisions] == [(9, 10)]


def test_a_doubtful_option_is_revised_only_if_no_sure_one_fits(solve):
    doubtful = [{"v": [{"value": 9, "p": 0.7}, {"value": 10, "p": 0.3}]}]
    solution = solve(STEPS, [11, doubtful])
    assert (solution.answer.index, solution.revisions[0].where) == (2, "option 2")
    first, second = solve(STEPS, [10, doubtful]).options
    assert first.score > second.score


def test_the_papers_modes_know_only_its_operators(solve):
    sums = [[3, 9, 12], [7, 1, 8], [4, 11, None]]
    assert [solve(sums, [15, 7], mode).status for mode in ("ranked", "paper", "count")] == ["solved", *["unsolved"] * 2]
    assert [solve(STEPS, [9, 10], mode).answer.index for mode in ("paper", "count")] == [2, 2]


def test_mode_paper_needs_an_operator_for_every_argument_and_mode_count_does_not(solve):
    noise = iter([5, 1, 9, 2, 2, 7, 8, 3, 4, 6])
    grid = [[n and [{"n": n, "noise": next(noise)}] for n in row] for row in STEPS]
    options = [[{"n": n, "noise": next(noise)}] for n in (9, 10)]
    assert solve(grid, options, "paper").status == "unsolved"
    assert solve(grid, options, "count").answer.index == 2
