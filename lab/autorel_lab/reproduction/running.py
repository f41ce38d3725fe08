"""A whole reproduction, from its size to its report."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from autorel.local import stages_for
from autorel_common import __version__
from autorel_common.fingerprint import fingerprint
from autorel_common.outputs import Outputs
from autorel_lab import pool
from autorel_lab.journal import Journal
from autorel_lab.reproduction import features, findings, trials
from autorel_lab.reproduction.networks import network_tables
from autorel_lab.reproduction.plot import plot
from autorel_lab.reproduction.tables import Table
from autorel_lab.reproduction.trials import MODES, Outcome, Record, Trial, outcome
from autorel_lab.training.paper import Run
from autorel_observer.paper import WEIGHTS_SETTING
from autorel_observer.paper.network import Plan

REPORT, RESULTS, PLOT = "report.md", "results.json", "plot.png"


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
    scope: Scope,
    seed: int,
    out: Path,
    jobs: int | None = None,
    ray: str | None = None,
    restart: bool = False,
    force: bool = False,
) -> list[Table]:
    """Runs what an interrupted call left undone, and writes the report, the results and the plot to `out`."""
    outputs, command = Outputs(out, force), f"reproduce {seed} {scope} {_observer()}"
    outputs.claim(command, REPORT, RESULTS, PLOT)
    with Journal(f"reproduce {seed}", restart, out) as journal:
        records = partial(_records, journal, seed, jobs, ray)
        sources = {
            "atoms": records(trials.from_atoms, scope.atoms),
            "pictures": records(trials.from_picture, scope.pictures),
        }
        tables = _tables(scope, sources, records)
        if scope.network:
            tables += network_tables(scope.network, seed, out, force)
        outputs.write(command, REPORT, _report(tables, seed))
        outputs.write(command, RESULTS, _results(tables, sources, seed))
        with outputs.writing(command, PLOT) as draft:
            plot(tables, draft)
    return tables


def _tables(scope: Scope, sources: findings.Sources, records: Callable[[Trial, int], list[Record]]) -> list[Table]:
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
            tables.append(tabulate(records(trial, count)))
    return tables


def _records(journal: Journal, seed: int, jobs: int | None, ray: str | None, trial: Trial, count: int) -> list[Record]:
    """Of the puzzles numbered 1 to `count`."""
    if not count:
        return []
    with pool.workers(jobs, ray, partial(stages_for, trial is trials.from_picture), [trials.__name__]) as workers:
        return journal.map(
            workers,
            partial(trial, seed),
            range(1, count + 1),
            trial.__name__.replace("_", " ").capitalize(),
            lambda number, _: trials.failure(seed, number),
            kind=Record,
            solver=workers.ask(fingerprint),
            state=str,
        )


def _observer() -> str:
    weights = os.environ.get(WEIGHTS_SETTING)
    return f"the paper's network in {weights}" if weights else "the default observer"


def _report(tables: list[Table], seed: int) -> str:
    heading = (
        f"# The paper's experiment, reproduced\n\nBy autorel {__version__}, with seed {seed} and {_observer()}. "
        "The paper publishes no puzzles, so these are our own, made from its description.\n\n"
        f"![The tables as bars]({PLOT})\n"
    )
    return "\n".join([heading, *(table.markdown() for table in tables)])


def _results(tables: list[Table], sources: findings.Sources, seed: int) -> str:
    missed = {
        source: {
            mode: [number for number, each in enumerate(records, 1) if outcome(each, mode) != Outcome.RIGHT]
            for mode in MODES
        }
        for source, records in sources.items()
    }
    results = {"version": __version__, "seed": seed, "observer": _observer()}
    results |= {"tables": {table.key: table.json() for table in tables}, "missed": missed}
    return json.dumps(results, indent=1, default=vars)
