"""Turns measurements into values: equal classes, and levels of an ordered scale."""

import math
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from autorel_encoder.traits import LEAST_ODDS

MAX_LEVELS = 12
"""The most steps that a scale spans. People cannot tell finer ones apart."""
GAP = 2.5
"""Measurements further apart than this many standard errors are different values."""


@dataclass(frozen=True)
class Scale:
    """Each object's level, counted from 0."""

    levels: dict[int, int]
    maybe: dict[int, list[tuple[int, float]]] = field(default_factory=dict)
    """For objects that lie between two levels, the further one and its odds."""
    cost: float = 0
    """In bits, against the likeliest scale."""


def classes(measurements: Mapping[int, float], gap: float) -> list[list[int]]:
    """The objects in rising order, parted wherever the next is more than the gap away."""
    groups: list[list[int]] = []
    for member in sorted(measurements, key=measurements.__getitem__):
        if not groups or measurements[member] - measurements[groups[-1][-1]] > gap:
            groups.append([])
        groups[-1].append(member)
    return groups


def clusters(points: Mapping[int, tuple[float, ...]], radius: float) -> tuple[dict[int, int], list[tuple[float, ...]]]:
    """Each object's cluster among points in a space, and the clusters' centres in rising order."""
    groups: list[list[int]] = []
    centres: list[tuple[float, ...]] = []
    placed: dict[tuple[float, ...], int] = {}
    for member, point in points.items():
        if point in placed:
            groups[placed[point]].append(member)
            continue
        distances = [math.dist(point, centre) for centre in centres]
        if (distance := min(distances, default=math.inf)) > radius:
            placed[point] = len(groups)
            groups.append([member])
            centres.append(point)
        else:
            nearest = placed[point] = distances.index(distance)
            groups[nearest].append(member)
            size = len(groups[nearest])
            centres[nearest] = tuple([c + (p - c) / size for c, p in zip(centres[nearest], point, strict=True)])
    order = sorted(range(len(groups)), key=centres.__getitem__)
    return {member: rank for rank, k in enumerate(order) for member in groups[k]}, [centres[k] for k in order]


def pool(members: Sequence[int], measurements: dict[int, float], doubts: dict[int, float]) -> None:
    """If these neighbours' measurements agree within their doubts, gives them all their common estimate."""
    if len(members) > 1:
        weights = [doubts[member] ** -2 for member in members]
        mean = fmean([measurements[member] for member in members], weights)
        if all(abs(measurements[member] - mean) <= GAP * doubts[member] for member in members):
            measurements.update(dict.fromkeys(members, mean))
            doubts.update(dict.fromkeys(members, min(doubts[member] for member in members)))


def reconcile(scale: Scale, cells: Iterable[Sequence[int]], known: Container[int]) -> None:
    """If the objects of each known cell could all be on one level, puts them there. Those of an option may follow."""
    agreed = {}
    for cell in (each for each in cells if len(each) > 1):
        chances = [{**dict(sorted(scale.maybe.get(member, ()))), scale.levels[member]: 1.0} for member in cell]
        odds = {level: min(each.get(level, 0) for each in chances) for level in chances[0]}
        ranked = sorted(odds.items(), key=lambda each: -each[1])
        if ranked[0][1] >= LEAST_ODDS:
            agreed[tuple(cell)] = ranked
        elif cell[0] in known:
            return
    for cell, ((level, best), *others) in agreed.items():
        scale.levels.update(dict.fromkeys(cell, level))
        scale.maybe.update({member: [(other, odds / best) for other, odds in others] for member in cell})


def extended(scale: Scale, measurements: Mapping[int, float], doubts: Mapping[int, float]) -> Scale:
    """The scale with the remaining measurements, too doubtful to shape it, each on its nearest level."""
    marks = {level: measurements[member] for member, level in scale.levels.items()}
    levels, maybe = dict(scale.levels), dict(scale.maybe)
    rest = [member for member in measurements if member not in levels]
    if rest and len(marks) > 1:
        low, high = min(marks), max(marks)
        step = (marks[high] - marks[low]) / (high - low)
        marks = {k: marks[low] + (k - low) * step for k in range(low - MAX_LEVELS, high + MAX_LEVELS)} | marks
    for member in rest:
        misfits = sorted((((measurements[member] - at) / doubts[member]) ** 2 / 2, k) for k, at in marks.items())
        (least, levels[member]), *others = misfits[:3]
        if least > GAP**2:
            levels[member] = max(marks) + 1
            marks[levels[member]] = measurements[member]
        else:
            maybe[member] = [(level, math.exp((least - misfit) / 2)) for misfit, level in others]
    return Scale(levels, maybe, scale.cost)


def ranks(measurements: Mapping[int, float], doubt: float) -> Scale:
    """A level for each class, however far apart they are."""
    groups = classes(measurements, GAP * doubt)
    return Scale({member: rank for rank, group in enumerate(groups) for member in group})
