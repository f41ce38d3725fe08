"""Large inputs, the other interfaces, and cold starts."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

import autorel
from autorel.servers import Server
from autorel_lab.puzzles import make_puzzle
from benchmarks.cases import Case, as_sheet
from benchmarks.extremes import extremes
from benchmarks.measuring import ONE, client_of, command, median_ms, memory_of, row, running, table

RUNS = 3


def large_inputs(server: Server) -> None:
    table(f"Large inputs through {ONE}.", "Input", "Median ms", "Outcome", "MB held afterwards")
    with client_of(server.url) as client:
        for name, case in extremes().items():
            solve = partial(client.post, "/solve", **case.request())
            outcome = _outcome(solve(), case)
            row(name, median_ms(solve, RUNS), outcome, memory_of(server).proportional)


def interfaces(server: Server) -> None:
    """One generated puzzle through each interface."""
    puzzle = make_puzzle("benchmark")
    sheet, atoms, key = as_sheet(puzzle).image or b"", puzzle.symbolic(), puzzle.answer
    table("One puzzle through each interface, when warm.", "Interface", "Median ms")
    with client_of(server.url) as http, autorel.Client(server.url) as client:
        actions: dict[str, Callable[[], object]] = {
            "`POST /solve`, a sheet": lambda: http.post("/solve", content=sheet).raise_for_status(),
            "`Client.solve`, a sheet": lambda: client.solve(sheet),
            "`autorel.solve`, a sheet": lambda: autorel.solve(sheet),
            "`autorel.solve`, symbolic": lambda: autorel.solve(atoms),
            "`Client.audit`, a sheet": lambda: client.audit(sheet, key=key),
            "`Client.audit`, symbolic": lambda: client.audit(atoms, key=key),
            "`autorel.audit`, a sheet": lambda: autorel.audit(sheet, key=key),
            "The page: `GET /`": lambda: http.get("/").raise_for_status(),
            "The page: a solve with all it shows": lambda: client.solve(sheet, include=["observation", "hierarchy"]),
            "The page: a practice puzzle": lambda: http.get("/practice?seed=1").raise_for_status(),
        }
        for name, action in actions.items():
            action()
            row(name, median_ms(action, 3 * RUNS))


def cold_starts(server: Server) -> None:
    puzzle = make_puzzle("benchmark")
    table("From a cold start, with the files in the system's cache.", "Command", "Median ms")
    with TemporaryDirectory() as folder:
        sheet, atoms = Path(folder, "sheet.png"), Path(folder, "puzzle.json")
        puzzle.sheet().image.save(sheet)
        atoms.write_text(puzzle.symbolic().model_dump_json())
        commands: dict[str, list[object]] = {
            "--help": ["--help"],
            "solve puzzle.json": ["solve", atoms],
            "solve sheet.png": ["solve", sheet],
            "solve sheet.png --url": ["solve", sheet, "--url", server.url],
            "audit sheet.png": ["audit", sheet, "--key", puzzle.answer],
        }
        for name, arguments in commands.items():
            row(f"`autorel {name}`", median_ms(partial(command, *arguments), RUNS))
    row(f"{ONE}, until ready and stopped again", median_ms(_start_and_stop, RUNS))


def _start_and_stop() -> None:
    with running(ONE):
        pass


def _outcome(response: httpx.Response, case: Case) -> str:
    reply = response.json()
    if not response.is_success:
        return str(reply["title"])
    return str(reply["status"]) if not reply["answer"] else "right" if reply["answer"]["index"] == case.key else "wrong"
