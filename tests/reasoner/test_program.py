"""The atoms and the program as plain clingo sees them."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import pytest
from clingo import Control

from autorel_common.errors import UnreadableError
from autorel_common.solution import Mode
from autorel_encoder.encoder import Encoder
from autorel_lab.puzzles import Settings, make_puzzle
from autorel_reasoner.engine import Engine
from autorel_reasoner.program import program_files

STEPS = [[1, 3, 5], [10, 12, 14], [6, 8, None]]


@pytest.mark.parametrize("mode", get_args(Mode))
def test_plain_clingo_finds_the_rule_without_a_message(encode, mode):
    command = [sys.executable, "-m", "clingo", "--models=0", *program_files(mode), "-"]
    done = subprocess.run(command, input=encode(STEPS, [9, 10]).atoms, capture_output=True, text=True, check=False)
    assert done.stderr == ""
    assert "allows(1,(steady,rows),step(plus,2),10)" in done.stdout.split()
    assert done.stdout.count("Answer:") == 1


@pytest.mark.parametrize("seed", range(6))
def test_leaving_out_rules_changes_no_result(seed):
    puzzle = make_puzzle(seed, Settings(size=3 + seed % 2)).symbolic()
    atoms = Encoder().encode(puzzle if seed % 3 else puzzle.model_copy(update={"options": []})).atoms
    control = Control()
    for path in program_files("ranked"):
        control.load(str(path))
    control.add(atoms)
    control.ground()
    with control.solve(yield_=True) as models:
        whole = str(next(iter(models)))
    assert sorted(Engine().run(atoms, "ranked").split()) == sorted(whole.split()) != []


@pytest.mark.parametrize(
    "text",
    ['#include "x".', "answer(1).", "blank(1) :- grid(3,3).", "blank(1..99999).", "%* *% blank(é).", "blank(2**31)."],
)
def test_only_the_encoders_facts_are_run(reasoner, encode, text):
    encoding = encode(STEPS, [9, 10])
    encoding.atoms += text
    with pytest.raises(UnreadableError, match="only the facts"):
        reasoner.reason(encoding)


def test_threads_may_share_a_reasoner(solve):
    def answer(cols):
        return solve([[3 * k for k in range(cols)] + [None]], [1, 3 * cols]).answer.index

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(answer, [4, 5, 6, 7] * 10)) == {2}


def test_atoms_of_another_puzzle_are_refused(reasoner, encode):
    encoding = encode(STEPS, [9, 10])
    encoding.hierarchy.arguments.clear()
    with pytest.raises(UnreadableError, match="do not match"):
        reasoner.reason(encoding)


@pytest.mark.parametrize("name", ['"). #include "x". é', "count", "not", "", "1st", "名前", "%*"])
def test_a_users_names_stay_text(solve, name):
    values = [name, name + "!", name + "?"]
    grid = [[[{name: value}]] * 3 for value in values]
    grid[2][2] = None
    solution = solve(grid, [[{name: value}] for value in values])
    assert solution.answer.index == 3
    assert (solution.rules[0].trait, solution.prediction[0].values) == (name, [name + "?"])
