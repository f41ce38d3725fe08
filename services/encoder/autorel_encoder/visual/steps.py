"""Finds the step of an ordered scale, of whose levels a puzzle may show only some."""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate, chain
from operator import mul
from statistics import fmean
from typing import NamedTuple

from autorel_encoder.visual.scales import GAP, MAX_LEVELS, Scale, classes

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
