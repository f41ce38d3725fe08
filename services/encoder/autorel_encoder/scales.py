"""Turns measurements into values: equal classes, and levels of an ordered scale."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise
from operator import mul
from statistics import fmean

MAX_LEVELS = 12
"""The most steps that a scale spans. People cannot tell finer ones apart."""
GAP = 2.5
"""Measurements further apart than this many standard errors are different values."""
WOBBLE = 0.03
"""How far a drawn value strays from its level, as a share of the step."""
ROUNDING = 2.2
"""And as a multiple of the doubt: authors round to whole pixels and tints."""
STEP_PRICE = 0.2
"""In nats: authors prefer scales of few steps."""
MAX_SCALES = 3
CONTENDER = 5.0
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
    return Scale({member: rank for rank, group in enumerate(groups) for member in group})


def evenly_stepped(
    readings: Sequence[Mapping[int, float]], doubt: float, kinds: Sequence[Sequence[int]]
) -> list[Scale]:
    """The likeliest scales of equal steps, some of which may be skipped; none if none is plausible.

    There may be several readings of the measurements. Within one kind of object, equal values repeat closely, so
    each distinct one is a single witness, and two of them are unlikely to be the same level.
    """
    groups = [classes({member: readings[0][member] for member in kind}, 1.5 * doubt) for kind in kinds]
    fits = []
    for reading in readings:
        centres = [[fmean(reading[member] for member in group) for group in kind] for kind in groups]
        flat = sorted(chain.from_iterable(centres))
        span = flat[-1] - flat[0]
        limit = len(flat) * (math.log(max(span / doubt, 1)) + 1)
        for steps in range(min(MAX_LEVELS, int(span / (GAP * doubt))) + 1):
            origin, step = _ruler(flat, steps)
            price = _price(centres, origin, step, doubt) + len(flat) * math.log(steps + 1)
            if price <= limit or not steps:
                fits.append((price + STEP_PRICE * steps, origin, step, centres))
    fits.sort(key=lambda fit: fit[0])
    scales: list[Scale] = []
    for price, origin, step, centres in fits:
        if len(scales) == MAX_SCALES or (scales and price > fits[0][0] + CONTENDER):
            break
        exact = {
            member: (centre - origin) / step
            for group, centre in zip(chain.from_iterable(groups), chain.from_iterable(centres), strict=True)
            for member in group
        }
        scale = _scale(exact, _sigma(doubt, step) / step, (price - fits[0][0]) / 3 + 0.1 if scales else 0)
        if math.gcd(*scale.levels.values()) <= 1 and all(scale.levels != other.levels for other in scales):
            scales.append(scale)
    return scales


def _ruler(centres: Sequence[float], steps: int) -> tuple[float, float]:
    """The origin and step with which about so many steps fit the rising centres best."""
    if not steps:
        return fmean(centres), math.inf
    origin, step = centres[0], (centres[-1] - centres[0]) / steps
    levels = [round((centre - origin) / step) for centre in centres]
    middle = sum(levels) / len(levels)
    offsets = [level - middle for level in levels]
    step = sum(map(mul, offsets, centres)) / sum(map(mul, offsets, offsets))
    return fmean(centres) - middle * step, step


def _sigma(doubt: float, step: float) -> float:
    return max(ROUNDING * doubt, WOBBLE * step if step < math.inf else 0)


def _price(kinds: Sequence[Sequence[float]], origin: float, step: float, doubt: float) -> float:
    """The nats that it takes to give the centres once their levels are known."""
    sigma, price = _sigma(doubt, step), 0.0
    for centres in kinds:
        price += sum(math.remainder(c - origin, step) ** 2 / (2 * sigma**2) + math.log(sigma / doubt) for c in centres)
        for low, high in pairwise(centres):
            if round((low - origin) / step) == round((high - origin) / step):
                price += min(6, ((high - low) / doubt) ** 2 / 2)
    return price


def _scale(exact: Mapping[int, float], sigma: float, cost: float) -> Scale:
    levels = {member: round(level) for member, level in exact.items()}
    maybe = {}
    for member, level in levels.items() if sigma else ():
        off = exact[member] - level
        maybe[member] = [(level + (1 if off > 0 else -1), math.exp((abs(off) - 0.5) / min(sigma, 0.25) ** 2 / 3))]
    return Scale(levels, maybe, cost)
