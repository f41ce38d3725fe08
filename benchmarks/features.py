"""The time of everything but an ordinary solve over HTTP."""

import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

import autorel
from autorel.servers import Server
from autorel_common.calls import body_of
from autorel_lab.evaluation.items import find_items
from autorel_lab.puzzles import make_puzzle
from benchmarks.cases import Case, as_sheet
from benchmarks.extremes import extremes
from benchmarks.measuring import ONE, client_of, elapsed_ms, median_ms, memory_of, row, running, table

RUNS = 3
FEW = 4
"""Items in the run whose time is taken off a longer one's, to tell a command's rate from its start."""


def large_inputs(server: Server) -> None:
    table(f"Large inputs through {ONE}.", "Input", "Median ms", "Outcome", "MB held afterwards")
    with client_of(server.url) as client:
        for name, case in extremes().items():
            solve = partial(client.post, "/solve", **body_of(case.puzzle))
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
            row(f"`autorel {name}`", median_ms(partial(_command, *arguments), RUNS))
    row(f"{ONE}, until ready and stopped again", median_ms(_start_and_stop, RUNS))


def batches(folders: list[Path], count: int, baseline_ms: float) -> None:
    """Without folders, it evaluates what it has generated."""
    table("Commands on many items, on all cores.", "Command", "Items", "Seconds", "A second once started", "× baseline")
    with TemporaryDirectory() as out:
        made, report = Path(out, "generated"), Path(out, "report")
        _batch("generate", count, baseline_ms, "generate", "--out", made, "--count")
        _batch("audit", count, baseline_ms, "audit", made, "--out", report, "--limit")
        for folder in folders or [made, made / "symbolic"]:
            items = min(count, len(find_items(folder)))
            _batch(f"eval {folder.name}", items, baseline_ms, "eval", folder, "--restart", "--limit")


def _batch(name: str, items: int, baseline_ms: float, *arguments: object) -> None:
    """The last argument is the option that takes the number of items."""
    short, long = (elapsed_ms(partial(_command, *arguments, each)) for each in (FEW, items))
    rate = 1000 * (items - FEW) / (long - short)
    row(f"`autorel {name}`", items, long / 1000, rate, rate * baseline_ms / 1000)


def _command(*arguments: object) -> None:
    """Statuses above 2 are verdicts on the puzzle."""
    done = subprocess.run([sys.executable, "-m", "autorel", *map(str, arguments)], capture_output=True, text=True)
    if done.returncode in (1, 2):
        sys.exit(done.stderr)


def _start_and_stop() -> None:
    with running(ONE):
        pass


def _outcome(response: httpx.Response, case: Case) -> str:
    reply = response.json()
    if not response.is_success:
        return str(reply["title"])
    return str(reply["status"]) if not reply["answer"] else "right" if reply["answer"]["index"] == case.key else "wrong"
