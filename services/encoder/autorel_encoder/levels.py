"""Measurements that differ only by noise are made one value."""

import math
from collections import Counter
from collections.abc import Collection, Iterable
from statistics import linear_regression
from typing import TypeVar

MOST_STEPS = 9
RIVAL = 2.5
"""A second scale is offered if its logarithmic odds are worse by less."""
Point = TypeVar("Point", bound=tuple[float, ...])


def snapped(
    values: Collection[float], noise: float, share: float = 0, cycle: int | None = None
) -> dict[float | None, int]:
    """Each value's level. A run of near values that spans too much is cut at its widest gap."""
    ordered = sorted(values)
    if cycle and ordered:  # the ring is opened at its widest gap
        _, start = max((b - a, b) for a, b in zip([ordered[-1] - cycle, *ordered], ordered, strict=False))
        ordered = sorted(ordered, key=lambda value: (value - start) % cycle)
    unwound = [value + (cycle or 0) * (value < ordered[0]) for value in ordered]
    levels: dict[float | None, int] = {}
    runs = [(0, len(ordered))] * bool(ordered)
    while runs:
        start, end = runs.pop()
        gap, cut = max([(unwound[k] - unwound[k - 1], k) for k in range(start + 1, end)], default=(0, start))
        tolerance = noise + share * abs(unwound[cut])
        if gap > tolerance or unwound[end - 1] - unwound[start] > 2.5 * tolerance:
            runs += [(start, cut), (cut, end)]
        else:
            level = round(sum(unwound[start:end]) / (end - start))
            levels |= dict.fromkeys(ordered[start:end], level % cycle if cycle else level)
    return levels


def scales(values: Collection[int], noise: float) -> list[dict[int, float]]:
    """The likeliest scales of equal steps on which the values lie, some of whose steps may be skipped.

    Each gives a value's place on it, from 1. A finer scale fits anything, so it pays for its number of steps.
    """
    least, span, fits = min(values), max(values) - min(values), []
    for steps in range(1, min(MOST_STEPS, int(span / (2 * noise))) + 1):
        levels = [round((value - least) * steps / span) for value in values]
        step, origin = linear_regression(levels, list(values))
        places = {value: (value - origin) / step + 1 for value in values}
        errors = [step * (place - round(place)) for place in places.values()]
        if max(map(abs, errors)) < 2.8 * noise:
            fits.append(
                (sum([(error / noise) ** 2 / 2 for error in errors]) + len(values) * math.log(steps + 1), steps, places)
            )
    fits.sort()
    return [places for cost, _, places in fits[:2] if cost < fits[0][0] + RIVAL]


def classes(points: Iterable[Point], tolerance: float) -> tuple[dict[Point, int], list[tuple[float, ...]]]:
    """Each point's class, and each class's centre. The commonest points found the classes."""
    counts, groups = Counter(points), list[list[Point]]()
    centres: list[tuple[float, ...]] = []
    for point, _ in sorted(counts.items(), key=lambda each: (-each[1], each[0])):
        distances = [max([abs(a - b) for a, b in zip(point, centre, strict=True)]) for centre in centres]
        if min(distances, default=tolerance + 1) > tolerance:
            groups.append([point])
            centres.append(point)
        else:
            group = groups[nearest := distances.index(min(distances))]
            group.append(point)
            centres[nearest] = tuple(c + (p - c) / len(group) for c, p in zip(centres[nearest], point, strict=True))
    return {point: number for number, group in enumerate(groups) for point in group}, centres
