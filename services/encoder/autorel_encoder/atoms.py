"""Writes a network out, as a hierarchy for people and as atoms for clingo. Atoms hold only integers, never a name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from autorel_common.encoding import Argument, Hierarchy, Reading
from autorel_encoder.arguments import Draft, Network
from autorel_encoder.columns import Column
from autorel_encoder.scene import Grid, Motion


def reading_of(
    network: Network, exact: bool = False, operators: Sequence[str] = (), notes: Sequence[str] = ()
) -> Reading:
    """`exact` says that the values were given, and not measured."""
    grid, drafts = network.grid, list(network.drafts.values())
    motions = [_motions(each.column) for each in drafts]
    lines = [f"grid({grid.rows},{grid.cols}). blank({grid.blank + 1})."]
    lines += [
        " ".join(_atoms(grid, draft, own, exact or not grid.offered))
        for draft, own in zip(drafts, motions, strict=True)
    ]
    lines.append(" ".join(f"{name}({a},{b})." for name, a, b in dict.fromkeys(network.relations)))
    hierarchy = Hierarchy(
        rows=grid.rows,
        cols=grid.cols,
        blank=grid.blank + 1,
        options=grid.options,
        objects=network.objects,
        categories=network.categories,
        arguments=[_argument(draft, own) for draft, own in zip(drafts, motions, strict=True)],
        operators=list(operators),
        notes=list(notes),
    )
    return Reading(hierarchy=hierarchy, atoms="\n".join(lines) + "\n")


def _motions(column: Column) -> dict[Motion, int]:
    used = {each[2] for each in column.maps} | {each[2] for each in column.gaps}
    return {motion: number for number, motion in enumerate(sorted(used))}


def _argument(draft: Draft, motions: dict[Motion, int]) -> Argument:
    column, trait = draft.column, draft.column.trait
    return Argument(
        id=draft.id,
        category=draft.category,
        trait=trait.name,
        measure=trait.measure,
        kind=column.kind,
        values=column.values,
        labels=column.labels,
        unit=trait.unit,
        cycle=column.cycle,
        motions={number: motion[:2] for motion, number in motions.items()},
        words=trait.words,
        basic=trait.basic,
        ink=sum(column.weights),
        echoes=draft.echoes,
    )


def _atoms(grid: Grid, draft: Draft, motions: dict[Motion, int], exact: bool) -> Iterator[str]:
    a, column = draft.id, draft.column
    doubtful = {cell for cell, _, _ in column.doubts}
    for cell in grid.known:
        yield (
            f"reading({a},{cell + 1},{column.values[cell]},0)."
            if cell in doubtful
            else f"value({a},{cell + 1},{column.values[cell]})."
        )
    for cell, value, cost in column.doubts:
        if value != column.values[cell]:
            yield (
                f"reading({a},{cell + 1},{value},{cost})."
                if cell < grid.size
                else f"perhaps({a},{value},{cell - grid.size + 1},{cost})."
            )
    offers: dict[int | None, int] = defaultdict(int)
    for cell in grid.offered:
        offers[column.values[cell]] |= 1 << cell - grid.size
    yield from (f"offers({a},{value},{options})." for value, options in offers.items() if value is not None)
    if column.kind != "name":
        yield f"{'number' if column.kind == 'number' else 'plural'}({a})."
        yield from [f"exact({a})."] * (exact and not column.weights)
    if column.kind == "set":
        yield f"universe({a},{reduce(or_, [column.values[cell] or 0 for cell in grid.known], 0)})."
    amounts = {"slack": column.slack, "cycle": column.cycle, "unit": column.trait.unit * (column.trait.unit > 1)}
    yield from (f"{name}({a},{amount})." for name, amount in amounts.items() if amount)
    yield from (f"weight({a},{1 << k},{ink})." for k, ink in enumerate(column.weights))
    yield from (f"maps({a},{x},{y},{motions[motion]})." for x, y, motion in column.maps)
    yield from (f"gap({a},{x},{y},{motions[motion]},{gap})." for x, y, motion, gap in column.gaps)
    if column.trait.name == "rotation" or column.gaps:
        yield from (
            f"angle({a},{number},{motion.degrees})." for motion, number in motions.items() if motion.degrees is not None
        )
