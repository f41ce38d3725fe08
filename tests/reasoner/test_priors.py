"""What a request knows beforehand, and the operators that a deployment adds."""

from pathlib import Path

import pytest

from autorel_common.errors import AutorelError, UnreadableError
from autorel_common.puzzle import Puzzle
from autorel_encoder.encoder import Encoder
from autorel_reasoner.reasoner import OPERATORS_VARIABLE, Reasoner

EXAMPLES = Path(__file__).parents[2] / "examples"
SUM_OR_STEP = [[1, 2, 3], [2, 4, 6], [5, 7, None]]
MEANS = [[2, 16, 9], [45, 3, 24], [41, 31, None]]
PRODUCTS = [[2, 7, 14], [5, 3, 15], [4, 9, None]]


def numbers(grid, options, **priors):
    rows = [[n and [{"n": n}] for n in row] for row in grid]
    return Encoder().encode(Puzzle(grid=rows, options=[[{"n": n}] for n in options], **priors))


@pytest.mark.parametrize(("operators", "answer"), [(["sum"], 1), (["progression", "symmetric difference"], 2)])
def test_a_request_limits_the_operators(reasoner, operators, answer):
    solution = reasoner.reason(numbers(SUM_OR_STEP, [12, 9], operators=operators))
    assert solution.answer.index == answer
    assert {rule.operator for rule in solution.rules} == {operators[0]}


def test_a_misspelt_operator_is_refused_with_the_names_that_exist(reasoner):
    with pytest.raises(UnreadableError, match=r"no operator 'progresion'.* distribution, .* progression, "):
        reasoner.reason(numbers(SUM_OR_STEP, [12, 9], operators=["progresion"]))


def zoo(categories):
    """No single value marks the birds or the fish, so only the user can tell them apart."""

    def cell(k, birds, fish):
        return [{"kind": ["owl", "hen", "tit"][k * k % 7 % 3], "n": birds}, {"kind": f"cod {k}", "n": fish}]

    birds, fish = [1, 3, 5, 10, 12, 14, 6, 8], [4, 19, 23, 9, 2, 11, 13, 7]
    cells = [cell(k, *each) for k, each in enumerate(zip(birds, fish, strict=True))]
    options = [cell(8, 20, 10), cell(8, 10, 20), cell(8, 10, 21)]
    return Puzzle(grid=[cells[:3], cells[3:6], [*cells[6:], None]], options=options, categories=categories)


def test_a_request_gives_categories(reasoner):
    solution = reasoner.reason(Encoder().encode(zoo({"bird": {"kind": ["owl", "hen", "tit"]}})))
    assert solution.answer.index == 2
    assert {("the bird object", "progression"), ("the other object", "sum")} <= {
        (rule.category, rule.operator) for rule in solution.rules
    }
    assert reasoner.reason(Encoder().encode(zoo({}))).answer is None


def test_a_category_without_objects_is_refused():
    with pytest.raises(UnreadableError, match="No object is in category 'bird'"):
        Encoder().encode(zoo({"bird": {"kind": "emu"}}))


def test_a_deployment_adds_an_operator(reasoner, monkeypatch):
    assert reasoner.reason(numbers(MEANS, [35, 36])).answer is None
    monkeypatch.setenv(OPERATORS_VARIABLE, str(EXAMPLES / "operators"))
    extended = Reasoner()
    solution = extended.reason(numbers(MEANS, [35, 36]))
    assert (solution.answer.index, solution.rules[0].operator) == (2, "mean")
    assert solution.rules[0].text == "In each row, the n of the object in the last cell is the mean of the first two."
    assert extended.reason(numbers(MEANS, [])).prediction[0].values == [36]


def test_an_operator_file_of_format_1_works(tmp_path, monkeypatch):
    (tmp_path / "own.lp").write_text(
        "fits(Line,times,X*Y) :- pair(Line,Argument,X,Y), number(Argument), |X| < 40000, |Y| < 40000.\n"
        'price(times,times,0,25). says(times,"the first times the second"). slides(times).\n'
        "fits(Line,within,Z) :- pair(Line,Argument,X,Y), plural(Argument), ends(Line,Z), Z & (X?Y) = Z.\n"
        "price(within,within,0,25).\n"
    )
    monkeypatch.setenv(OPERATORS_VARIABLE, str(tmp_path))
    for grid in (PRODUCTS, [[1, 3, 3, 9, 27, None]]):
        solution = Reasoner().reason(numbers(grid, [35, grid[-1][-2] * grid[-1][-3]], operators=["times"]))
        assert solution.answer.index == 2
        assert solution.rules[0].text.endswith("in the last cell is the first times the second.")


@pytest.mark.parametrize("text", ["fits(L,odd,Z) :- pair(L,A,X,Y).", "fits(L,odd,X) :- piar(L,A,X,Y).", "fits("])
def test_a_faulty_operator_stops_the_reasoner_at_its_start(tmp_path, monkeypatch, text):
    (tmp_path / "odd.lp").write_text(text)
    monkeypatch.setenv(OPERATORS_VARIABLE, str(tmp_path))
    with pytest.raises(AutorelError, match=r"faulty: .*odd\.lp"):
        Reasoner()


def test_a_table_of_records_is_completed(reasoner):
    puzzle = Puzzle.model_validate_json((EXAMPLES / "timetable.json").read_bytes())
    prediction = reasoner.reason(Encoder().encode(puzzle)).prediction
    assert {each.trait: each.values for each in prediction} == {
        "teacher": ["Ben"],
        "room": [203],
        "starts": [12],
        "subject": ["music"],
    }


def test_an_accent_is_the_same_however_it_was_typed(solve):
    grid = [["é", "e\u0301", "é"], ["a", "a", "a"], ["ü", "ü", None]]
    assert solve(grid, ["a", "u\u0308"]).answer.index == 2
