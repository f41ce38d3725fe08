import pytest

from autorel_common.puzzle import Puzzle
from autorel_encoder.encoder import Encoder
from autorel_reasoner.reasoner import Reasoner


def _cell(value):
    """A number or a name is one object, a set several, and a list the objects themselves."""
    if value is None or isinstance(value, list):
        return value
    return [{"v": each} for each in (sorted(value) if isinstance(value, set) else [value])]


@pytest.fixture(scope="session")
def reasoner():
    return Reasoner()


@pytest.fixture(scope="session")
def encode():
    def encoded(grid, options, **traits):
        rows = [[_cell(value) for value in row] for row in grid]
        return Encoder().encode(Puzzle(grid=rows, options=[_cell(value) for value in options], traits=traits))

    return encoded


@pytest.fixture(scope="session")
def solve(reasoner, encode):
    def solution(grid, options, mode="ranked", **traits):
        return reasoner.reason(encode(grid, options, **traits), mode)

    return solution
