"""A whole reproduction, from its size to its report."""

import json
import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from pathlib import Path

from autorel.local import stages_for
from autorel_common import __version__
from autorel_lab import pool
from autorel_lab.reproduction import features, findings, trials
from autorel_lab.reproduction.networks import network_tables
from autorel_lab.reproduction.plot import plot
from autorel_lab.reproduction.tables import Table
from autorel_lab.reproduction.trials import MODES, Outcome, Record, Trial, outcome
from autorel_lab.training.paper import Run
from autorel_observer.paper import WEIGHTS_SETTING
from autorel_observer.paper.network import Plan

REPORT, RESULTS, PLOT, UNFINISHED = "report.md", "results.json", "plot.png", "unfinished"


@dataclass(frozen=True)
class Scope:
    """How many puzzles each study takes, from the start of one series. A study of none is left out."""

    atoms: int
    pictures: int
    ablations: int
    """For each of: atoms removed, more options, one misreading."""
    guesses: int
    network: Run | None
    """The size of the paper's network and of its ablations."""


SIZES = {
    "quick": Scope(1000, 300, 100, 3000, Run(Plan(side=32), drawings=8000, epochs=5)),
    "full": Scope(40_000, 40_000, 5000, 40_000, Run(Plan(side=64), drawings=50_000, epochs=8)),
}


def reproduce(
    scope: Scope, seed: int, out: Path, jobs: int | None = None, ray: str | None = None, restart: bool = False
) -> list[Table]:
    """Runs what an interrupted call left undone, and writes the report, the results and the plot to `out`."""
    if restart:
        shutil.rmtree(out / UNFINISHED, ignore_errors=True)
    study = _Studies(seed, out / UNFINISHED, jobs, ray)
    sources = {
        "atoms": study.records(trials.from_atoms, scope.atoms),
        "pictures": study.records(trials.from_picture, scope.pictures),
    }
    tables = []
    if any(sources.values()):
        tables += [findings.accuracy(sources), findings.families(sources), findings.paper_misses(sources)]
    if sources["pictures"]:
        tables.append(findings.trait_accuracy(sources["pictures"]))
    for trial, count, tabulate in (
        (trials.without_atoms, scope.ablations, findings.removed_atoms),
        (trials.with_other_options, scope.ablations, findings.option_counts),
        (trials.with_a_misreading, scope.ablations, findings.revision),
        (features.guessing_from_options, scope.guesses, findings.guessing),
    ):
        if count:
            tables.append(tabulate(study.records(trial, count)))
    if scope.network:
        tables += network_tables(scope.network, seed, out)
    _write(tables, sources, seed, out)
    shutil.rmtree(out / UNFINISHED)  # so that the next run measures afresh
    return tables


class _Studies:
    """Runs trials on the pool, and keeps each record on disk as soon as it comes."""

    def __init__(self, seed: int, unfinished: Path, jobs: int | None, ray: str | None) -> None:
        self._seed, self._jobs, self._ray = seed, jobs, ray
        self._folder = unfinished / sha256(f"{__version__} {seed} {_observer()}".encode()).hexdigest()[:16]
        self._folder.mkdir(parents=True, exist_ok=True)

    def records(self, trial: Trial, count: int) -> list[Record]:
        """Of the puzzles numbered 1 to `count`."""
        path = self._folder / f"{trial.__name__}.jsonl"
        done: dict[int, Record] = {}
        for line in path.read_text().splitlines() if path.exists() else []:
            with suppress(json.JSONDecodeError):  # a line that a crash cut short
                done.update([json.loads(line)])
        if waiting := [number for number in range(1, count + 1) if number not in done]:
            title = trial.__name__.replace("_", " ").capitalize() + (f", after {len(done):,}" if done else "")
            warm = partial(stages_for, trial is trials.from_picture)
            with (
                pool.workers(self._jobs, self._ray, warm, preload=[trials.__name__]) as workers,
                path.open("a", buffering=1) as journal,
            ):
                job = partial(trial, self._seed)
                results = workers.map(job, waiting, title, lambda number, _: trials.failure(self._seed, number))
                for record, number in zip(results, waiting, strict=True):
                    done[number] = record
                    journal.write(f"\n{json.dumps([number, record], separators=(',', ':'))}")
        return [done[number] for number in range(1, count + 1)]


def _observer() -> str:
    weights = os.environ.get(WEIGHTS_SETTING)
    return f"the paper's network in {weights}" if weights else "the default observer"


def _write(tables: list[Table], sources: findings.Sources, seed: int, out: Path) -> None:
    heading = (
        f"# The paper's experiment, reproduced\n\nBy autorel {__version__}, with seed {seed} and {_observer()}. "
        "The paper publishes no puzzles, so these are our own, made from its description.\n\n"
        f"![The tables as bars]({PLOT})\n"
    )
    (out / REPORT).write_text("\n".join([heading, *(table.markdown() for table in tables)]), encoding="utf-8")
    missed = {
        source: {
            mode: [number for number, each in enumerate(records, 1) if outcome(each, mode) != Outcome.RIGHT]
            for mode in MODES
        }
        for source, records in sources.items()
    }
    results = {"version": __version__, "seed": seed, "observer": _observer()}
    results |= {"tables": {table.key: table.json() for table in tables}, "missed": missed}
    (out / RESULTS).write_text(json.dumps(results, indent=1, default=vars))
    plot(tables, out / PLOT)
