import json
from collections import Counter
from importlib.resources import files
from itertools import pairwise

import pytest
from pydantic import ValidationError

from autorel_common.puzzle import Puzzle
from autorel_lab.puzzles import FAMILIES, PAPER_FAMILIES, Settings, generate, make_puzzle
from autorel_lab.puzzles.examples import write_examples


def puzzles(family, count=10, **settings):
    return [make_puzzle(seed, Settings(families=(family,), **settings)) for seed in range(count)]


def completions(puzzle):
    """The matrix with each option in the blank, by the option's number."""
    for number, option in enumerate(puzzle.options, 1):
        yield number, [[option if scene is None else scene for scene in row] for row in puzzle.known()]


def test_a_seed_gives_one_puzzle():
    assert make_puzzle(7) == make_puzzle(7) != make_puzzle(8)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(("difficulty", "size", "options"), [(1, 3, 16), (2, 4, 2), (3, 5, 7)])
def test_settings_are_met_and_all_options_look_different(family, difficulty, size, options):
    [puzzle] = puzzles(family, 1, difficulty=difficulty, size=size, options=options, blank="anywhere")
    assert len(puzzle.symbolic().grid) == (2 if family == "analogy" else size)
    assert len({picture.tobytes() for picture in puzzle.option_pictures()}) == options


@pytest.mark.parametrize(
    ("family", "holds"),
    [
        ("union", lambda a, b, c: a | b == c),
        ("intersection", lambda a, b, c: a & b == c),
        ("symmetric-difference", lambda a, b, c: a ^ b == c),
    ],
)
def test_only_the_key_completes_a_set_operation(family, holds):
    for puzzle in puzzles(family, blank="anywhere"):
        fitting = [n for n, grid in completions(puzzle) if all(holds(*map(set, row)) for row in grid)]
        assert fitting == [puzzle.answer]


def test_no_latin_square_of_counts_points_away_from_the_key():
    for puzzle in puzzles("complement", 60, difficulty=1, options=4):
        latin = [n for n, grid in completions(puzzle) if len({tuple(sorted(map(len, row))) for row in grid}) == 1]
        assert puzzle.answer in latin or not latin


def test_only_the_key_completes_a_latin_square():
    def is_latin(grid, trait):
        lines = [*grid, *zip(*grid, strict=True)]
        return len({frozenset(Counter(getattr(piece, trait) for [piece] in line).items()) for line in lines}) == 1

    for puzzle in puzzles("latin-square", blank="anywhere"):
        traits = ("shape", "colour", "fill", "rotation")
        assert [n for n, grid in completions(puzzle) if all(is_latin(grid, t) for t in traits)] == [puzzle.answer]


def test_a_progression_has_one_step():
    for puzzle in puzzles("progression", size=4):
        assert len({b.size - a.size for row in puzzle.grid for [a], [b] in pairwise(row)}) == 1


def test_by_default_half_have_three_rules_and_the_other_families_share_the_rest():
    sample = [make_puzzle(seed, Settings(options=2)) for seed in range(600)]
    shares = Counter(puzzle.family for puzzle in sample)
    assert set(shares) == set(PAPER_FAMILIES)
    assert sum(len(puzzle.rules) >= 3 for puzzle in sample) == shares.pop("combination") == pytest.approx(300, abs=40)
    assert all(30 < count < 70 for count in shares.values())
    assert max(len(scene) for puzzle in sample for row in puzzle.grid for scene in row) == 6


def test_the_most_typical_option_is_the_key_by_chance_alone():
    def most_typical(puzzle):
        traits = [{pair for piece in scene for pair in piece.thing().items()} for scene in puzzle.options]
        distances = [sum(len(one ^ other) for other in traits) for one in traits]
        return distances.index(min(distances)) + 1

    sample = [make_puzzle(seed, Settings(options=5)) for seed in range(600)]
    assert sum(most_typical(puzzle) == puzzle.answer for puzzle in sample) / 600 == pytest.approx(1 / 5, abs=0.05)


def test_changes_of_form_keep_the_key():
    puzzle = make_puzzle(1, Settings(blank="anywhere"))
    shuffled, recoloured = puzzle.shuffled(0), puzzle.recoloured()
    assert shuffled.options != puzzle.options != recoloured.options
    assert shuffled.options[shuffled.answer - 1] == puzzle.options[puzzle.answer - 1]
    assert recoloured.answer == puzzle.transposed().answer == puzzle.answer
    assert puzzle.transposed().transposed() == puzzle


def test_an_unknown_family_is_refused_with_the_choices():
    with pytest.raises(ValidationError, match="no family 'onion'; choose from latin-square, union"):
        Settings(families=("onion",))


def test_generate_writes_sheets_and_their_symbolic_twins(tmp_path):
    generate(2, 5, tmp_path, Settings(options=4), varied=True)
    sheets, twins = (
        [json.loads(line) for line in (folder / "items.jsonl").read_text().splitlines()]
        for folder in (tmp_path, tmp_path / "symbolic")
    )
    assert len(sheets) == 2
    for sheet, twin in zip(sheets, twins, strict=True):
        assert (tmp_path / sheet["image"]).read_bytes().startswith(b"\x89PNG")
        assert len(Puzzle.model_validate(twin["puzzle"]).options) == 4
        assert (sheet["id"], sheet["answer"], sheet["rules"]) == (twin["id"], twin["answer"], twin["rules"])


def test_workers_write_what_one_process_does(tmp_path, monkeypatch):
    generate(3, 5, tmp_path / "alone")
    monkeypatch.setattr("autorel_lab.puzzles.files.FEW", 0)
    generate(3, 5, tmp_path / "pooled", jobs=1)
    alone, pooled = (
        {p.name: p.read_bytes() for p in (tmp_path / name).glob("[!.]*.*")} for name in ("alone", "pooled")
    )
    assert len(alone) == 4
    assert alone == pooled


def test_the_bundled_examples_are_the_generators(tmp_path):
    write_examples(tmp_path)
    for name in ("items.jsonl", "progression.json"):
        assert (tmp_path / name).read_text() == (files("autorel") / "examples" / name).read_text()
