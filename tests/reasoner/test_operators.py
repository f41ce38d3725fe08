"""Each operator finds its rule, judges the options and predicts the blank."""

from random import Random

import pytest


def sets(text):
    return [[None if cell == "?" else set(cell) - {"-"} for cell in row.split()] for row in text.split("/")]


CASES = [
    ("constant", [[4, 4, 4], [9, 9, 9], [2, 2, None]], 2, [4, 9]),
    ("progression", [[1, 3, 5], [10, 12, 14], [6, 8, None]], 10, [9, 14]),
    ("progression", [[3, 6, 12], [5, 10, 20], [7, 14, None]], 28, [21, 20]),
    ("progression", [[1, 2, 3], [9, 14, 19], [40, 33, None]], 26, [34, 19]),
    ("progression", [[5, 8, 11, 14, None]], 17, [15, 11]),
    ("progression", [[81, 27, 9], [18, 6, 2], [45, 15, None]], 5, [9, 15]),
    ("progression", [[1, 2, 4, 7, 11, 16, None]], 22, [21, 32]),
    ("sum", [[2, 5, 7, 12, 19, None]], 31, [26, 45]),
    ("same change", [[3, 4, 11], [20, 21, 28], [9, 10, None]], 17, [11, 18]),
    ("repetition", [[*"ababa", None]], "b", ["a", "c"]),
    ("repetition", [[*"abcabca", None]], "b", ["a", "c"]),
    ("repetition", [[*"abb"], [*"cdd"], [*"ef", None]], "f", ["e", "a"]),
    ("sum", [[3, 9, 12], [7, 1, 8], [4, 11, None]], 15, [7, 12]),
    ("sum", [[3, 9, 1, 13], [7, 1, 22, 30], [5, 5, 2, 12], [4, 11, 6, None]], 21, [17, 12]),
    ("difference", [[19, 5, 14], [8, 7, 1], [13, 2, None]], 11, [15, 1]),
    ("product", [[2, 7, 14], [5, 3, 15], [4, 9, None]], 36, [35, 13]),
    ("quotient", [[84, 7, 12], [15, 3, 5], [36, 9, None]], 4, [27, 3]),
    ("total", [[3, 9, 28], [17, 1, 22], [24, 11, None]], 5, [35, 13]),
    ("distribution", [["a", "b", "c"], ["b", "c", "a"], ["c", "a", None]], "b", ["a", "c"]),
    ("distribution", [list("abcd"), list("badc"), list("dcab"), [*"cdb", None]], "a", ["b", "d"]),
    ("union", sets("ab bc abc / d ade ade / ce bc ?"), set("bce"), [set("be"), set("c")]),
    ("intersection", sets("abc bcd bc / ade abe ae / cde bcd ?"), set("cd"), [set("be"), set("bcde")]),
    ("symmetric difference", sets("ab bc ac / ade cd ace / bde abe ?"), set("ad"), [set("be"), set("abde")]),
    ("difference", sets("abc cd ab / ade bd ae / bcde ace ?"), set("bd"), [set("abd"), set("ce")]),
    ("complement of union", sets("ab bc def / df ad bce / ce e ?"), set("abdf"), [set("ce"), set("c")]),
]


@pytest.mark.parametrize(("operator", "grid", "key", "wrong"), CASES)
def test_an_operator_is_found_and_judges_the_options(solve, operator, grid, key, wrong):
    solution = solve(grid, [wrong[0], key, wrong[1]])
    assert (solution.status, solution.answer.index) == ("solved", 2)
    [rule] = [rule for rule in solution.rules if (rule.trait, rule.operator) == ("v", operator)]
    assert [rule.id in option.breaks for option in solution.options] == [True, False, True]


@pytest.mark.parametrize(("operator", "grid", "key", "wrong"), CASES)
def test_an_operator_predicts_the_blank_without_options(solve, operator, grid, key, wrong):
    solution = solve(grid, [])
    assert solution.status == "unsolved"
    [values] = [each.values for each in solution.prediction if each.trait == "v"]
    assert set(values) == (key if isinstance(key, set) else {key})


@pytest.mark.parametrize("blank", range(9))
@pytest.mark.parametrize("full", [[21, 24, 27, 50, 53, 56, 7, 10, 13], [3, 9, 12, 17, 1, 18, 4, 31, 35]])
def test_the_blank_may_be_anywhere(solve, full, blank):
    cells = [None if index == blank else value for index, value in enumerate(full)]
    grid = [cells[:3], cells[3:6], cells[6:]]
    assert solve(grid, [full[blank] + 1, full[blank]]).answer.index == 2
    assert solve(grid, []).prediction[0].values == [full[blank]]


def test_rules_run_down_columns_too(solve):
    [rule] = solve([[3, 17, 4], [9, 1, 31], [12, 18, None]], [35, 30]).rules
    assert (rule.operator, rule.direction) == ("sum", "columns")


@pytest.mark.parametrize("blank", range(7))
def test_the_blank_may_be_anywhere_in_a_series(solve, blank):
    series = [4 + 13 * k for k in range(7)]
    key, series[blank] = series[blank], None
    assert solve([series], [key + 1, key, key - 13]).answer.index == 2
    assert solve([series], []).prediction[0].values == [key]


@pytest.mark.parametrize("blank", range(5))
def test_the_blank_may_be_anywhere_in_a_long_sum(solve, blank):
    grid = [[3, 9, 1, 20, 33], [7, 1, 22, 5, 35], [5, 15, 2, 8, 30], [4, 11, 6, 17, 38]]
    key, grid[1][blank] = grid[1][blank], None
    assert solve(grid, [key + 1, key]).answer.index == 2
    assert solve(grid, []).prediction[0].values == [key]


def test_a_step_that_breaks_after_the_blank_is_no_rule(solve):
    assert solve([[1, 2, None, 40, 41, 42, 43]], [3, 39]).answer is None


def test_rules_run_along_diagonals(solve):
    grid = [[10, 41, 70], [75, 15, 46], [51, 80, None]]
    solution = solve(grid, [25, 20])
    assert solution.answer.index == 2
    assert solution.rules[0].text == "The v of the object rises by 5 along each diagonal down to the right."


@pytest.mark.parametrize("mode", ["ranked", "paper"])
def test_operators_compose(solve, mode):
    pairs = [({0}, {1, 3}), ({2, 5}, {5, 6}), ({1, 4}, {4, 7, 0})]
    grid = [[a, b, {(member + 2) % 8 for member in a | b}] for a, b in pairs]
    key, grid[2][2] = grid[2][2], None
    solution = solve(grid, [{0, 1, 4, 7}, key, {1, 2, 3}], mode, v={"cycle": 8})
    assert (solution.answer.index, solution.rules[0].operator) == (2, "composition")


def test_ten_by_ten_with_values_to_a_million(solve):
    rng = Random(2)
    order = [rng.randrange(1_000_000) for _ in range(10)]
    grid = [
        [[{"a": value, "b": 99_999 * row + col}] for col, value in enumerate(rng.sample(order, 10))]
        for row in range(10)
    ]
    key, grid[4][6] = grid[4][6], None
    solution = solve(grid, [[{**key[0], "a": 5}], key, [{**key[0], "b": 7}]])
    assert solution.answer.index == 2
    assert {rule.operator for rule in solution.rules} == {"distribution", "progression"}


def test_numbers_wrap_around_a_cycle(solve):
    grid = [[6, 1, 4], [2, 5, 0], [4, 7, None]]
    assert solve(grid, [5, 2, 7], v={"cycle": 8}).answer.index == 2


def test_a_set_shifts_round_a_cycle(solve):
    grid = [[{0, 1}, {1, 2}, {2, 3}], [{2, 5}, {3, 0}, {4, 1}], [{1, 3, 4}, {2, 4, 5}, None]]
    solution = solve(grid, [{2, 4, 5}, {3, 5, 0}, {1, 3, 5}], v={"cycle": 6})
    assert (solution.answer.index, solution.rules[0].operator) == (2, "shift")


def test_names_progress_in_a_given_order(solve):
    order = ["do", "re", "mi", "fa", "sol", "la", "ti"]
    solution = solve([order[:3], order[3:6], ["sol", "la", None]], ["do", "ti"], v={"order": order})
    assert solution.prediction[0].values == ["ti"]


@pytest.mark.parametrize("seed", range(5))
def test_sets_may_have_more_members_than_a_machine_word(solve, seed):
    rng = Random(seed)
    rows = [[set(rng.sample(range(1000, 1060), rng.randint(15, 28))) for _ in "ab"] for _ in range(3)]
    grid = [[a, b, a ^ b] for a, b in rows]
    key, grid[2][2] = grid[2][2], None
    solution = solve(grid, [key ^ {min(key)}, key ^ {max(key)}, key, key | {7}])
    assert solution.answer.index == 3


def test_a_long_matrix_with_large_numbers_and_noise(solve):
    rng = Random(1)

    def thing(value):
        return [{"real": value, **{f"noise {k}": rng.randrange(1000) for k in range(5)}}]

    grid = [[thing(start + 7919 * k) for k in range(10)] for start in (12, 500_000, 77_777)]
    key, grid[2][9] = 77_777 + 9 * 7919, None
    solution = solve(grid, [thing(key - 1), thing(key + 7919), thing(key)])
    assert solution.answer.index == 3
    assert [rule.trait for rule in solution.rules] == ["real"]


def _pair(left, right):
    return [{"side": "left", "v": left}, {"side": "right", "v": right}]


@pytest.mark.parametrize(
    ("rows", "key", "operator"),
    [
        (("ab ba ba", "cd dc cd", "ef fe"), "ef", "constant"),
        (("ab bc ac", "de fd fe", "ga ah"), "hg", "symmetric difference"),
        (("ab cd ef", "ea fc bd", "db ac"), "fe", "complement"),
    ],
)
def test_values_may_pass_between_objects_that_keep_their_roles(solve, rows, key, operator):
    grid = [[_pair(*cell) for cell in row.split()] for row in rows]
    grid[-1].append(None)
    solution = solve(grid, [_pair("a", "c"), _pair(*key), _pair("b", "d")])
    assert solution.answer.index == 2
    assert solution.rules[0].operator.startswith(operator)
