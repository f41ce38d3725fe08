"""Solving in this process, with no server."""

import atexit
import os
from collections.abc import Collection
from functools import cache
from multiprocessing import parent_process

from pydantic import TypeAdapter

from autorel import IMPORTED_IN
from autorel.audit_result import AuditResult
from autorel.result import Result
from autorel.sources import Several, Source, read_source
from autorel_common.naming import Key, read_key
from autorel_common.pictures import Pictures
from autorel_common.solution import Mode
from autorel_gateway import pipeline
from autorel_gateway.audit import audit_item
from autorel_gateway.local import LocalStages
from autorel_gateway.pipeline import Extra


@cache
def _stages(pid: int) -> LocalStages:
    """A fork gets its own, since another thread may have held their locks."""
    return LocalStages()


atexit.register(_stages.cache_clear)  # clingo's objects complain if they outlast its module
_CHOICES = TypeAdapter(tuple[Mode, set[Extra]])


def solve(
    source: Source,
    options: "Several | None" = None,
    *,
    mode: Mode = "ranked",
    include: Collection[Extra] = (),
    puzzle: int | None = None,
) -> Result:
    """Solves one puzzle. The first picture takes a few seconds more, to load the observer.

    Args:
        source: A whole sheet as a path, bytes, a PIL image, an array or a tensor; an `.npz` or `.json` file; a symbolic
            puzzle; or an observation. With `options`, the matrix alone: one picture, or a list of its known cells.
        options: A picture of each option, or one picture of them all.
        mode: How options are judged.
        include: Outputs of the stages to add to the result.
        puzzle: Which puzzle of a file that holds several, from 1.

    Raises:
        AutorelError: The input cannot be read as a puzzle. The message names the cause and the remedy.
    """
    mode, include = _CHOICES.validate_python((mode, include))
    read = read_source(source, options, puzzle)
    return Result.of(read, pipeline.solve(stages_for(isinstance(read, Pictures)), read, mode, include))


def audit(source: Source, options: "Several | None" = None, *, key: Key, puzzle: int | None = None) -> AuditResult:
    """Checks one test item for flaws, and finds the rules that it needs.

    Args:
        source: As for `solve`.
        options: As for `solve`.
        key: The option that the author holds to be right: its letter, or its position in reading order from 1.
        puzzle: As for `solve`.

    Raises:
        AutorelError: The input cannot be read as a puzzle, or has no option at that position.
    """
    read = read_source(source, options, puzzle)
    return AuditResult.of(read, audit_item(stages_for(isinstance(read, Pictures)), read, read_key(key)))


def stages_for(pictures: bool) -> LocalStages:
    """This process's stages, loaded beforehand so that loading stays out of the timings."""
    stages = _stages(os.getpid())
    if pictures:
        if parent_process() or os.getpid() != IMPORTED_IN:
            import torch

            torch.set_num_threads(1)  # a fork inherits OpenMP's pool without its threads, and would wait for them
        stages.load_observer()
    return stages
