"""Say which stencils of the stock each panel cannot do without. A set of places is held as the bits of an integer."""

from functools import reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

import numpy as np

from autorel_observer.parts.stack import PAGE, PAGE_AREA, Mask, marked
from autorel_observer.parts.stencils.fitting import LEAST_NEW, SNUG, Fitter

OWN_SHARE = 0.35
"""The share of a new stencil's least line that later ones must leave to it."""
BEST_MISFIT = 0.02
LARGEST_MARK = 10
MOST_STENCILS = 12
"""More shapes than this in one panel are a pattern that the stencils happen to fit."""


class Choice(NamedTuple):
    stencils: list[int]
    """Indices into the stock."""
    share: float
    """Of the panel's lines, how much they account for."""
    meet: bool
    """Whether two of them do, other than small marks that happen to touch the shape that holds them."""


def choose(fitter: Fitter) -> list[Choice]:
    bands = [_bits(marked(fit.band)) << 2 * PAGE for fit in fitter.stock]
    placings = [list(zip(fit.misfits.tolist(), fit.drifts.tolist(), strict=True)) for fit in fitter.stock]
    large = [fit.reach >= LARGEST_MARK for fit in fitter.stock]
    choices = []
    for panel, line in enumerate(map(_bits, fitter.lines.reshape(-1, PAGE_AREA))):
        fitting = [(index, *own[panel]) for index, own in enumerate(placings) if own[panel][0] <= SNUG]
        covers = {index: bands[index] >> 2 * PAGE + drift & line for index, _, drift in fitting}
        covers = _needed(covers, {index: misfit for index, misfit, _ in fitting}, OWN_SHARE * LEAST_NEW * fitter.width)
        share = reduce(or_, covers.values(), 0).bit_count() / max(line.bit_count(), 1)
        meet = any(one & other for one, other in combinations((covers[at] for at in covers if large[at]), 2))
        choices.append(Choice(list(covers), share, meet) if len(covers) <= MOST_STENCILS else Choice([], 0, False))
    return choices


def _needed(covers: dict[int, int], misfits: dict[int, float], least: float) -> dict[int, int]:
    """Leaves out, the small and ill-fitting first, each that covers too little that no other does."""
    for index in sorted(covers, key=lambda at: covers[at].bit_count() ** 0.5 / (misfits[at] + BEST_MISFIT)):
        own = covers.pop(index)
        if (own & ~reduce(or_, covers.values(), 0)).bit_count() >= least:
            covers[index] = own
    return covers


def _bits(mask: Mask) -> int:
    return int.from_bytes(np.packbits(mask).tobytes())
