"""What must hold of the whole pipeline, from true traits and from pictures, on the project's own puzzles."""

import io
from dataclasses import replace

import pytest

from autorel_common.pictures import Pictures
from autorel_lab.puzzles import PAPER_FAMILIES, GeneratedPuzzle, Settings, make_puzzle
from autorel_lab.puzzles.pieces import Piece, border


@pytest.fixture(params=["traits", "picture"])
def solve(request, stages):
    def solution(puzzle, mode="ranked"):
        if request.param == "traits":
            return stages.reason(stages.encode(puzzle.symbolic()), mode)
        file = io.BytesIO()
        puzzle.sheet().image.save(file, "BMP")
        return stages.reason(stages.encode(stages.observe(Pictures(image=file.getvalue()))), mode)

    return solution


@pytest.fixture(params=PAPER_FAMILIES)
def puzzle(request):
    return make_puzzle(1, Settings(families=(request.param,)))


def answer(solution):
    return solution.answer.index if solution.status == "solved" else solution.status


def test_shuffling_the_options_moves_the_answer(solve, puzzle):
    moved = next(other for other in map(puzzle.shuffled, range(9)) if other.answer != puzzle.answer)
    assert [answer(solve(puzzle)), answer(solve(moved))] == [puzzle.answer, moved.answer]


@pytest.mark.parametrize(("family", "seed"), [("overlay", 0), ("overlay", 2), ("turns-and-mirrors", 1), ("analogy", 1)])
def test_a_poor_reading_of_the_same_ink_does_not_outrank_a_good_one(solve, family, seed):
    puzzle = make_puzzle(seed, Settings(families=(family,)))
    assert max(solve(puzzle).options, key=lambda option: option.score).index == puzzle.answer


def test_transposing_keeps_the_answer(solve, puzzle):
    assert answer(solve(puzzle.transposed())) == puzzle.answer


def test_another_palette_keeps_the_answer(solve, puzzle):
    assert answer(solve(puzzle.recoloured())) == puzzle.answer


@pytest.mark.parametrize("seed", range(3))
def test_the_blank_may_be_anywhere(solve, seed):
    puzzle = make_puzzle(seed, Settings(families=("latin-square", "progression"), blank="anywhere"))
    assert answer(solve(puzzle)) == puzzle.answer


# The four worked examples of the paper's section 4.2, drawn from its text.

MARKS = {
    name: Piece(shape, 20, colour, place=place)
    for name, shape, colour, place in zip(
        "abcd",
        ("triangle", "square", "circle", "cross"),
        ("red", "blue", "green", "amber"),
        border(0.17)[1::2],
        strict=True,
    )
}
UNIONS = ("a b ab", "bc cd bcd", "ad ac acd")


def marks(names):
    return tuple(MARKS[name] for name in names)


def example(grid, wrong):
    """The key is the second option."""
    return GeneratedPuzzle("example", grid, (2, 2), [wrong[0], grid[2][2], *wrong[1:]], [])


def rules_found(solution):
    """Those that the answer keeps. What is a rotation in the true traits is an orientation in a picture."""
    broken = solution.options[solution.answer.index - 1].breaks
    kept = [rule for rule in solution.rules if rule.id not in broken]
    return {(rule.trait.replace("orientation", "rotation"), rule.operator, rule.direction) for rule in kept}


def test_the_papers_latin_square(solve):
    def figure(shape, paint):
        colour, fill, rotation = [("red", "solid", 0), ("blue", "grid", 90), ("green", "vertical lines", 180)][
            paint % 3
        ]
        return (Piece(("arrow", "heart", "T")[shape % 3], 76, colour, fill, rotation),)

    grid = [[figure(row + col, col - row) for col in range(3)] for row in range(3)]
    [key] = grid[2][2]
    changes = ({"shape": "T"}, {"colour": "blue"}, {"fill": "vertical lines"}, {"rotation": 90})
    solution = solve(example(grid, [(replace(key, **change),) for change in changes]))
    assert answer(solution) == 2
    assert rules_found(solution) >= {
        (trait, "distribution", "rows") for trait in ("shape", "colour", "fill", "rotation")
    }


@pytest.mark.parametrize(
    ("operator", "rows", "wrong"),
    [
        ("union", UNIONS, "cd a abcd ad"),
        ("symmetric difference", ("ab bc ac", "acd ad c", "bd abc acd"), "abcd b ac cd"),
    ],
)
@pytest.mark.parametrize("mode", ["ranked", "paper"])
def test_the_papers_set_operators(solve, operator, rows, wrong, mode):
    grid = [[marks(cell) for cell in row.split()] for row in rows]
    solution = solve(example(grid, [marks(option) for option in wrong.split()]), mode)
    assert answer(solution) == 2
    assert (operator, "rows") in {rule[1:] for rule in rules_found(solution)}


def test_the_papers_combination_of_rules(solve):
    def scene(shape, turns, names):
        grey = Piece(("kite", "heart", "trapezoid")[shape % 3], 92, "grey", rotation=90 * (turns % 3))
        return (grey, *marks(names))

    grid = [[scene(row + col, col - row, names) for col, names in enumerate(UNIONS[row].split())] for row in range(3)]
    solution = solve(example(grid, [scene(0, 0, "acd"), scene(1, 1, "acd"), scene(1, 0, "cd"), scene(1, 0, "abcd")]))
    assert answer(solution) == 2
    assert {("union", "rows"), ("distribution", "rows")} <= {rule[1:] for rule in rules_found(solution)}
