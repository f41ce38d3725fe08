"""Solving in this process, with no server."""

import atexit
from collections.abc import Collection
from functools import cache
from operator import index

from pydantic import TypeAdapter

from autorel.audit_result import AuditResult
from autorel.result import Result
from autorel.sources import Several, Source, read_source
from autorel_common.pictures import Pictures
from autorel_common.solution import Mode
from autorel_gateway import pipeline
from autorel_gateway.audit import audit_item
from autorel_gateway.local import LocalStages
from autorel_gateway.pipeline import Extra

_stages = cache(LocalStages)
atexit.register(_stages.cache_clear)  # clingo's objects complain if they outlast its module
_CHOICES = TypeAdapter(tuple[Mode, set[Extra]])


def solve(
    source: Source, options: "Several | None" = None, *, mode: Mode = "ranked", include: Collection[Extra] = ()
) -> Result:
    """Solves one puzzle. The first picture takes a few seconds more, to load the observer.

    Args:
        source: A whole sheet as a path, bytes, a PIL image or an array; an `.npz` or `.json` file; or a symbolic
            puzzle as a dict. With `options`, the matrix alone: one picture, or a list of its known cells.
        options: A picture of each option, or one picture of them all.
        mode: How options are judged.
        include: Outputs of the stages to add to the result.

    Raises:
        AutorelError: The input cannot be read as a puzzle. The message names the cause and the remedy.
    """
    mode, include = _CHOICES.validate_python((mode, include))
    puzzle = read_source(source, options)
    return Result.of(puzzle, pipeline.solve(stages_for(isinstance(puzzle, Pictures)), puzzle, mode, include))


def audit(source: Source, options: "Several | None" = None, *, key: int) -> AuditResult:
    """Checks one test item for flaws, and finds the rules that it needs.

    Args:
        source: As for `solve`.
        options: As for `solve`.
        key: The position of the option that the author holds to be right, in reading order from 1.

    Raises:
        AutorelError: The input cannot be read as a puzzle, or has no option at that position.
    """
    puzzle = read_source(source, options)
    return AuditResult.of(puzzle, audit_item(stages_for(isinstance(puzzle, Pictures)), puzzle, index(key)))


def stages_for(pictures: bool) -> LocalStages:
    """This process's stages, loaded beforehand so that loading stays out of the timings."""
    if pictures:
        _stages().load_observer()
    return _stages()
