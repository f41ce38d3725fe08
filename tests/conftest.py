"""Real parts that are slow to start, shared by the whole run."""

import json
from pathlib import Path
from typing import NamedTuple

import httpx
import pytest

from autorel.servers import Server, four_services
from autorel_gateway.local import LocalStages
from autorel_lab.puzzles import Settings, make_puzzle


def pytest_addoption(parser):
    parser.addoption("--examples", type=int, default=12, help="Requests for each route and format that is fuzzed.")


class Example(NamedTuple):
    path: Path
    answer: int
    label: str | None


@pytest.fixture(scope="session")
def easy_puzzle():
    """A generated puzzle that is quick to solve, for tests that are about the way to the solver."""
    return make_puzzle(1, Settings(families=("latin-square",), difficulty=1))


@pytest.fixture(scope="session")
def sheet(easy_puzzle, tmp_path_factory):
    """That puzzle as a picture file, with its key."""
    drawn, path = easy_puzzle.sheet(), tmp_path_factory.mktemp("sheet") / "sheet.png"
    drawn.image.save(path)
    return Example(path, easy_puzzle.answer, drawn.labels[easy_puzzle.answer - 1])


@pytest.fixture(scope="session")
def symbolic(tmp_path_factory):
    """A JSON file, with its key. The shape is constant in each row, and the size grows."""
    grid = [[[{"shape": shape, "size": row + col}] for col in (1, 2, 3)] for row, shape in enumerate("ABC")]
    grid[2][2] = None
    options = [[{"shape": shape, "size": size}] for shape in "BC" for size in (5, 4)]
    path = tmp_path_factory.mktemp("symbolic") / "puzzle.json"
    path.write_text(json.dumps({"grid": grid, "options": options}))
    return Example(path, 3, None)


@pytest.fixture(scope="session")
def stages():
    """The three stages in this process."""
    return LocalStages()


@pytest.fixture(scope="session")
def services(tmp_path_factory):
    """The four services, each in its own process, by name."""
    with four_services(tmp_path_factory.mktemp("logs"), {"AUTOREL_WORKERS": "1"}) as servers:
        yield servers


@pytest.fixture(scope="session")
def standalone(tmp_path_factory):
    """What `autorel serve` starts."""
    with Server(None, tmp_path_factory.mktemp("logs"), {"AUTOREL_WORKERS": "1"}) as server:
        server.wait_until_ready()
        yield server


@pytest.fixture(scope="session")
def http():
    with httpx.Client(trust_env=False, timeout=60, headers={"connection": "close"}) as client:
        yield client
