"""Turns measurements into values: equal classes, and levels of an ordered scale."""

import math
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain
from operator import mul
from statistics import fmean
from typing import NamedTuple

from autorel_encoder.scene import LEAST_ODDS

MAX_LEVELS = 12
"""The most steps that a scale spans. People cannot tell finer ones apart."""
GAP = 2.5
"""Measurements further apart than this many standard errors are different values."""
WOBBLE = 0.03
"""How far a drawn value strays from its level, as a share of the step."""
ROUNDING = 2.2
"""And as a multiple of the doubt: authors round to whole pixels and tints."""
STEP_PRICE = 0.3
"""In nats: authors prefer scales of few steps."""
CLASH = 6.0
"""In nats: the price of putting two measurements that clearly differ on one level."""
MAX_SCALES = 3
CONTENDER = 4.0
"""A scale that describes the measurements within this many nats of the best is offered too."""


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


def evenly_stepped(
    readings: Sequence[Mapping[int, float]], doubt: float, kinds: Sequence[Sequence[int]]
) -> list[Scale]:
    """The likeliest scales of equal steps, some of which may be skipped. Where none is plausible, one level for all.

    There may be several readings of the measurements. Within one kind of object, equal values repeat closely, so
    each distinct one is a single witness, and two of them are never the same level.
    """
    witnesses = [classes({member: readings[0][member] for member in kind}, 1.5 * doubt) for kind in kinds]
    groups = list(chain.from_iterable(witnesses))
    firsts = set(accumulate(map(len, witnesses), initial=0))
    fits = []
    for reading in readings:
        centres = [fmean([reading[member] for member in group]) for group in groups]
        apart = [k for k in range(1, len(groups)) if k not in firsts and centres[k] - centres[k - 1] > GAP * doubt]
        span = max(centres) - min(centres)
        unstepped = len(centres) * (math.log(max(span / doubt, 1)) + 1)
        fits.append(_flat(centres, apart, doubt))
        for steps in range(1, min(MAX_LEVELS, int(span / GAP / doubt)) + 1):
            if _price(len(centres), steps, ROUNDING) > min(unstepped, min(fits).price + CONTENDER):
                break  # even a perfect fit of so many steps would be too dear
            fit = _fit(centres, apart, steps, doubt)
            if fit.price <= unstepped and math.gcd(*fit.levels) == 1:
                fits.append(fit)
    fits.sort(key=lambda fit: fit.price)
    if not any(fits[0].levels):
        del fits[1:]
    rivals: dict[tuple[int, ...], _Fit] = {}
    for fit in fits:
        if fit.price <= fits[0].price + CONTENDER and len(rivals) < MAX_SCALES:
            rivals.setdefault(tuple(fit.levels), fit)
    return [
        _scale(groups, fit, (fit.price - fits[0].price) / 3 + 0.1 * (fit is not fits[0])) for fit in rivals.values()
    ]


class _Fit(NamedTuple):
    price: float
    """The nats that it takes to describe the witnesses this way."""
    levels: list[int]
    strays: list[float]
    """How far each witness lies from its level, in steps."""
    sigma: float
    """How far one is expected to."""


def _flat(centres: Sequence[float], apart: Sequence[int], doubt: float) -> _Fit:
    mean = fmean(centres)
    misfit = sum((centre - mean) ** 2 for centre in centres) / (2 * (ROUNDING * doubt) ** 2)
    price = misfit + len(centres) * math.log(ROUNDING) + CLASH * len(apart)
    return _Fit(price, [0] * len(centres), [0] * len(centres), 0)


def _fit(centres: Sequence[float], apart: Sequence[int], steps: int, doubt: float) -> _Fit:
    """About so many steps. Each witness in `apart` must be on a higher level than the one before it."""
    low, high = min(centres), max(centres)
    exact = [steps * (centre - low) / (high - low) for centre in centres]
    levels = [round(each) for each in exact]
    for k in apart:
        if (level := levels[k]) == levels[k - 1]:
            between = (exact[k] + exact[k - 1]) / 2
            way = 1 if between > level else -1
            levels = [at + way * (at == level and (x - between) * way > 0) for at, x in zip(levels, exact, strict=True)]
    middle = fmean(levels)
    offsets = [level - middle for level in levels]
    step = sum(map(mul, offsets, centres)) / sum(map(mul, offsets, offsets))
    mean, sigma = fmean(centres), max(ROUNDING * doubt / step, WOBBLE)
    strays = [(centre - mean) / step - offset for centre, offset in zip(centres, offsets, strict=True)]
    misfit = sum(map(mul, strays, strays)) / (2 * sigma**2) + CLASH * sum([levels[k] == levels[k - 1] for k in apart])
    return _Fit(misfit + _price(len(centres), steps, sigma * step / doubt), levels, strays, sigma)


def _price(witnesses: int, steps: int, spread: float) -> float:
    """The nats that it takes to give the steps and each witness's level, about which it spreads by so many doubts."""
    return witnesses * math.log((steps + 1) * spread) + STEP_PRICE * steps


def _scale(groups: Sequence[Sequence[int]], fit: _Fit, cost: float) -> Scale:
    scale = Scale({}, {}, cost)
    for group, level, stray in zip(groups, fit.levels, fit.strays, strict=True):
        scale.levels.update(dict.fromkeys(group, level))
        if stray:
            odds = math.exp(min(0, abs(stray) - 0.5) / min(fit.sigma, 0.25) ** 2 / 3)
            scale.maybe.update({member: [(level + (1 if stray > 0 else -1), odds)] for member in group})
    return scale
