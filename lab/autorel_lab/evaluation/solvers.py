"""Where items are solved: in worker processes, here or on a cluster, or on a gateway."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar
from uuid import uuid4

from autorel import local
from autorel.audit_result import AuditResult
from autorel.result import Result
from autorel_common.errors import AutorelError
from autorel_common.fingerprint import fingerprint
from autorel_gateway.local import STAGE_MODULES
from autorel_lab.evaluation.items import Entry
from autorel_lab.journal import Journal
from autorel_lab.pool import CORES, Pool, threads, workers

R = TypeVar("R")


class Solver(NamedTuple):
    """The functions of `autorel`, or a client's."""

    solve: Callable[..., Result] = local.solve
    audit: Callable[..., AuditResult] = local.audit
    fingerprint: Callable[[], str | None] = fingerprint


@dataclass(frozen=True)
class Venue:
    """A gateway's `url` or a `ray` cluster's address, else this machine; and how many items are solved at once."""

    url: str | None = None
    ray: str | None = None
    jobs: int | None = None


@dataclass(frozen=True)
class Solvers:
    pool: Pool
    solver: Solver
    packed: Callable[[Entry], Entry] | None = None

    def map(
        self,
        job: Callable[[Solver, Entry], R],
        entries: Sequence[Entry],
        title: str,
        failed: Callable[[Entry, AutorelError], R],
    ) -> Iterator[R]:
        """As `Pool.map`, for a job that is given a solver."""
        return self.pool.map(partial(job, self.solver), entries, title, failed, self.packed)

    def resume(
        self,
        journal: Journal,
        kind: type[R],
        job: Callable[[Solver, Entry], R],
        entries: Sequence[Entry],
        failed: Callable[[Entry, AutorelError], R],
    ) -> list[R]:
        """The same, as `Journal.map`. A gateway that does not tell its fingerprint may be any solver."""
        solver, work = self.pool.ask(self.solver.fingerprint) or uuid4().hex, partial(job, self.solver)
        return journal.map(
            self.pool, work, entries, "Solving", failed, kind=kind, solver=solver, state=Entry.state, packed=self.packed
        )


@contextmanager
def solvers(venue: Venue, entries: Sequence[Entry]) -> Iterator[Solvers]:
    """Solvers that are ready for these entries."""
    if venue.url:
        from autorel.client import Client

        with Client(venue.url) as client, threads(venue.jobs) as pool:
            yield Solvers(pool, Solver(client.solve, client.audit, client.fingerprint))
        return
    jobs = venue.jobs if venue.ray else min(venue.jobs or CORES, len(entries))
    pictures = not all(re.search(r'"puzzle":\s*{', entry.text) for entry in entries)
    warm, modules = partial(local.stages_for, pictures), STAGE_MODULES if pictures else ()
    with workers(jobs, venue.ray, warm, [__name__, *modules]) as pool:
        yield Solvers(pool, Solver(), Entry.with_files if venue.ray else None)
