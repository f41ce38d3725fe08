"""Turns measurements into values: equal classes, and levels of an ordered scale."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, linear_regression

MAX_LEVELS = 12
"""The most steps that a scale spans. People cannot tell finer ones apart."""
GAP = 2.5
"""Measurements further apart than this many standard errors are different values."""
WOBBLE = 0.09
"""How far a drawn value strays from its level, as a share of the step: authors round to whole pixels and tints."""


@dataclass(frozen=True)
class Scale:
    """Each object's level, counted from 0."""

    levels: dict[int, int]
    maybe: dict[int, list[tuple[int, float]]]
    """For objects that lie between two levels, the further one and its odds."""
    means: dict[int, float]
    """The mean measurement of each level."""


def classes(measurements: Mapping[int, float], gap: float) -> list[list[int]]:
    """The objects in rising order, parted wherever the next is more than the gap away."""
    groups: list[list[int]] = []
    for member in sorted(measurements, key=measurements.__getitem__):
        if not groups or measurements[member] - measurements[groups[-1][-1]] > gap:
            groups.append([])
        groups[-1].append(member)
    return groups


def clusters(points: Mapping[int, Sequence[float]], radius: float) -> tuple[dict[int, int], list[tuple[float, ...]]]:
    """Each object's cluster among points in a space, and the clusters' centres in rising order."""
    groups: list[list[int]] = []
    centres: list[tuple[float, ...]] = []
    for member, point in points.items():
        distance, nearest = min(((math.dist(point, c), k) for k, c in enumerate(centres)), default=(math.inf, 0))
        if distance > radius:
            groups.append([member])
            centres.append(tuple(point))
        else:
            groups[nearest].append(member)
            size = len(groups[nearest])
            centres[nearest] = tuple(c + (p - c) / size for c, p in zip(centres[nearest], point, strict=True))
    order = sorted(range(len(groups)), key=centres.__getitem__)
    return {member: rank for rank, k in enumerate(order) for member in groups[k]}, [centres[k] for k in order]


def ranks(measurements: Mapping[int, float], doubt: float) -> Scale:
    """A level for each class, however far apart they are."""
    groups = classes(measurements, GAP * doubt)
    return _scale(measurements, {member: rank for rank, group in enumerate(groups) for member in group}, {})


def evenly_stepped(measurements: Mapping[int, float], doubt: float) -> Scale | None:
    """The likeliest scale of equal steps, some of which may be skipped; None if none is plausible."""
    # Finer than the classes, so that close levels are not chained together by the strays between them.
    centres = [fmean(measurements[m] for m in group) for group in classes(measurements, doubt)]
    span = centres[-1] - centres[0]
    if span <= GAP * doubt:
        return None
    fits = [_fit(centres, steps, doubt) for steps in range(1, MAX_LEVELS + 1) if span / steps > GAP * doubt]
    price, origin, step = min(fits)
    if price > len(centres) * (math.log(span / doubt) + 0.5):
        return None
    sigma = math.hypot(doubt, WOBBLE * step)
    levels, maybe = {}, {}
    for member, measurement in measurements.items():
        exact = (measurement - origin) / step
        levels[member] = round(exact)
        off = exact - levels[member]
        odds = math.exp(-(0.5 - abs(off)) * (step / sigma) ** 2 / 4)
        maybe[member] = [(levels[member] + (1 if off > 0 else -1), odds)]
    return _scale(measurements, levels, maybe)


def _fit(centres: Sequence[float], steps: int, doubt: float) -> tuple[float, float, float]:
    """The description length, in nats, of the measurements on a scale of so many steps, and its origin and step."""
    origin, step = centres[0], (centres[-1] - centres[0]) / steps
    for _ in range(2):
        levels = [round((centre - origin) / step) for centre in centres]
        if levels[0] != levels[-1]:
            step, origin = linear_regression(levels, centres)
    sigma = math.hypot(doubt, WOBBLE * step / 2)
    misfit = sum((centre - origin - level * step) ** 2 for centre, level in zip(centres, levels, strict=True))
    return misfit / (2 * sigma**2) + len(centres) * math.log((steps + 1) * sigma / doubt), origin, step


def _scale(
    measurements: Mapping[int, float], levels: dict[int, int], maybe: dict[int, list[tuple[int, float]]]
) -> Scale:
    groups: dict[int, list[float]] = {}
    for member, level in levels.items():
        groups.setdefault(level, []).append(measurements[member])
    return Scale(levels, maybe, {level: fmean(group) for level, group in sorted(groups.items())})
