"""`autorel reproduce`, and the measures that it is made of."""

import json
from dataclasses import replace
from random import Random

import pytest
from PIL import Image
from typer.testing import CliRunner

from autorel.cli import app
from autorel_common.errors import UnavailableError
from autorel_common.pictures import Pictures
from autorel_lab import pool
from autorel_lab.puzzles import Settings, make_puzzle
from autorel_lab.puzzles.files import png
from autorel_lab.puzzles.pieces import Piece
from autorel_lab.reproduction import findings, guessers, networks, trials
from autorel_lab.reproduction.features import features
from autorel_lab.reproduction.misreading import WITH, WITHOUT, misread
from autorel_lab.reproduction.running import Scope, reproduce
from autorel_lab.reproduction.traits import tally_traits
from autorel_lab.training.paper import Run
from autorel_observer.paper.network import Plan
from autorel_observer.paper.vocabulary import FILLS, HUES, POINTED


@pytest.fixture
def in_this_process(monkeypatch):
    monkeypatch.setattr(pool, "workers", lambda *_, **__: pool.threads(1))


def test_the_command_writes_the_papers_figures_beside_ours(tmp_path, in_this_process):
    sizes = "--atoms 4 --pictures 2 --ablations 1 --guesses 10 --no-train"
    result = CliRunner().invoke(app, ["reproduce", "--out", str(tmp_path), *sizes.split()])
    assert "| The paper | 99.74% | 98.03% |" in result.stdout
    tables = json.loads((tmp_path / "results.json").read_text())["tables"]
    assert tables["accuracy"]["rows"]["mode=ranked"] == {
        "From atoms": {"right": 4, "total": 4},
        "From pictures": {"right": 2, "total": 2},
    }
    assert tables["removed_atoms"]["rows"]["The cells' traits (`value`)"]["mode=paper"] == {"right": 0, "total": 1}
    assert all(f"## {table['title']}\n" in (tmp_path / "report.md").read_text() for table in tables.values())
    with Image.open(tmp_path / "plot.png") as plot:
        assert plot.width > 1000
    assert not list(tmp_path.glob("*.journal"))


def test_an_interrupted_run_goes_on_where_it_stopped(tmp_path, monkeypatch, in_this_process):
    solve, solved, stops = trials.from_atoms, [], {3}

    def from_atoms(seed, number):
        if stops and number >= min(stops):
            raise UnavailableError("The cluster has gone.")
        solved.append(number)
        return solve(seed, number)

    monkeypatch.setattr(trials, "from_atoms", from_atoms)
    scope = Scope(atoms=4, pictures=0, ablations=0, guesses=0, network=None)
    with pytest.raises(UnavailableError):
        reproduce(scope, 0, tmp_path)
    stops.clear()
    accuracy, *_ = reproduce(scope, 0, tmp_path)
    assert solved == [1, 2, 3, 4]
    assert accuracy.rows["mode=ranked"][0].total == 4


def test_trained_variants_are_reused(tmp_path, monkeypatch):
    small = Run(Plan(16), drawings=64, epochs=1)
    monkeypatch.setattr(networks, "variants", lambda run: {networks.INTACT: run, "noise": replace(run, colour_noise=9)})
    first = networks.network_tables(small, 0, tmp_path)
    monkeypatch.delattr(networks, "train")
    assert networks.network_tables(small, 0, tmp_path) == first
    assert "(99.78%)" in first[1].markdown()


def test_each_kind_of_miss_is_counted():
    several = {"paper": "several solutions", "unchecked": ["background colour"]}
    misread_one = {"paper": "no solution", "traits": {"shape": [8, 9], "fill": [9, 9]}}
    rows = findings.paper_misses({"atoms": [several, {"paper": "right"}, several], "pictures": [{}, misread_one]}).rows
    assert {kind: (count, numbers) for kind, (count, _, numbers) in rows.items()} == {
        "From atoms: several solutions": (2, "1, 3"),
        "From pictures: an error": (1, "1"),
        "From pictures: no solution, after a misreading": (1, "2"),
    }
    assert "background colour (2)" in rows["From atoms: several solutions"][1]
    assert "Misread: shape (1)." in rows["From pictures: no solution, after a misreading"][1]


def test_traits_are_counted_against_what_was_drawn(stages):
    puzzle = make_puzzle(1, Settings(families=("latin-square",), difficulty=1))
    observation = stages.observe(Pictures(image=png(puzzle.sheet().image)))
    observation.cells[0].figures.clear()
    tally = tally_traits(puzzle.recoloured(), observation)
    assert (tally["presence"], tally["shape"], tally["colour"]) == ([15, 16], [15, 15], [0, 15])


@pytest.mark.parametrize("seed", range(4))
def test_one_reading_is_wrong_and_the_true_one_comes_second(seed):
    def readings(puzzle):
        cells = [*(cell or [] for row in puzzle.grid for cell in row), *puzzle.options]
        return [value for cell in cells for thing in cell for value in thing.values()]

    puzzle = make_puzzle(seed)
    forms = misread(puzzle, Random(seed))
    triples = zip(*map(readings, (puzzle.symbolic(), forms[WITH], forms[WITHOUT])), strict=True)
    [(true, (first, second), wrong)] = [each for each in triples if not each[0] == each[1] == each[2]]
    assert (first.value, second.value) == (wrong, true)
    assert first.p > second.p


def test_the_guessers_catch_options_that_are_each_one_change_from_the_key():
    rng, described, answers = Random(0), [], []
    for _ in range(100):
        values = {"shape": rng.sample(POINTED, 3), "colour": rng.sample(list(HUES), 3), "fill": rng.sample(FILLS, 3)}
        key = Piece(**{trait: each[0] for trait, each in values.items()})
        pieces = [key, *(replace(key, **{trait: value}) for trait, each in values.items() for value in each[1:])]
        rng.shuffle(pieces)
        described.append(features([(piece,) for piece in pieces]))
        answers.append(pieces.index(key) + 1)
    shares = guessers.guess(described, answers)
    assert float(shares["The nearest to the centroid"]) == float(shares[guessers.LEARNED]) == 1
