"""The size of figures, on rival scales."""

import math
from collections import defaultdict
from collections.abc import Collection, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from autorel_encoder.traits import Trait, numbered
from autorel_encoder.visual import scales
from autorel_encoder.visual.figures.values import Figures, level_count, likely_scales, ordered
from autorel_encoder.visual.steps import evenly_stepped

BLUNTING = 3.5
"""By how many doubts a triangle measures short."""
SPECK = 28
"""A figure narrower than this many doubts is mostly outline, and would look the same if it were smaller."""
MISSCALED = 0.035
"""By what share the options' scale may be off."""
RELATIVE_DOUBT = 0.02
"""The doubt of one size as a share of another."""


def sizes(figures: Figures, known: Container[int], cells: Collection[Sequence[int]]) -> Iterator[Trait]:
    """By the circle around a figure and, where that takes fewer values, as other authors measure size."""
    doubt = median(figure.doubt.size for figure in figures.values())
    measured = {member: figure.size for member, figure in figures.items()}
    forms: dict[int, list[int]] = defaultdict(list)
    for member, figure in figures.items():
        forms[figure.form].append(member)
    readings = [measured]
    if len(forms) > 1:
        # Pixels blunt corners, the sharper the more.
        readings.append(
            {m: f.size + (BLUNTING * doubt * (3 / f.sides) ** 1.5 if f.sides else 0) for m, f in figures.items()}
        )
    found = likely_scales(readings, doubt, list(forms.values()))
    if len(forms) > 1 and max(measured.values()) < 2 * SPECK * doubt:
        own = _from_the_matrix(readings[-1], forms.values(), known, doubt)
        found[2:] = [own] if level_count(own, known) > 1 else found[2:]
    for scale in found:
        _add_doubts(scale, figures, known, doubt)
        scales.reconcile(scale, cells, known)
    if len(forms) > 1:
        others = [scales.ranks({member: max(figure.box[2:]) for member, figure in figures.items()}, doubt)]
        others += _within_forms(measured, forms.values(), known)
        fewest = level_count(found[0], known)
        found += [replace(scale, cost=2) for scale in others if 1 < level_count(scale, known) < fewest]
    for scale in _telling(found, known):
        yield ordered("size", scale, measured, ("smaller", "larger"), lambda size: f"{size:.0%} of the cell")


def _from_the_matrix(
    measured: dict[int, float], forms: Iterable[list[int]], known: Container[int], doubt: float
) -> scales.Scale:
    """Resampled options blur the few pixels between tiny sizes, so the matrix alone sets this scale."""
    shown = {member: size for member, size in measured.items() if member in known}
    kinds = [own for members in forms if (own := [member for member in members if member in known])]
    scale = evenly_stepped([shown], doubt, kinds)[0] if shown else scales.ranks(measured, doubt)
    return scales.extended(replace(scale, cost=0.1), measured, dict.fromkeys(measured, 1.5 * doubt))


def _add_doubts(scale: scales.Scale, figures: Figures, known: Container[int], doubt: float) -> None:
    """A speck may be smaller than it looks, and options may be drawn at a slightly other scale than the matrix."""
    shown = {(figure.form, scale.levels[m]): figure.size for m, figure in figures.items() if m in known}
    for member, figure in figures.items():
        level = scale.levels[member]
        others = [level - 1] if level and figure.sides and figure.size < SPECK * doubt else []
        if (figure.form, level) not in shown:
            near = (key for key, size in shown.items() if abs(size - figure.size) < MISSCALED * size)
            others += [other for form, other in near if form == figure.form]
        scale.maybe[member] = [*((other, 0.6) for other in others), *scale.maybe.get(member, ())]


def _within_forms(
    measured: Mapping[int, float], forms: Collection[list[int]], known: Container[int]
) -> Iterator[scales.Scale]:
    """Each size against the largest of its own form in the matrix, if all forms come in the same few sizes."""
    relative: dict[int, float] = {}
    for members in forms:
        largest = max([measured[member] for member in members if member in known], default=0)
        relative |= {member: measured[member] / largest for member in members if largest > 0}
    scale = scales.ranks(relative, RELATIVE_DOUBT)
    own = ({scale.levels[m] for m in members if m in known and m in relative} for members in forms)
    if level_count(scale, known) == max(map(len, own)):
        yield scale


def _telling(found: Sequence[scales.Scale], known: Container[int]) -> Iterable[scales.Scale]:
    """With fewer than three levels in the matrix their distances hardly matter, so scales that sort alike are one."""
    kept: dict[Hashable, scales.Scale] = {}
    for index, scale in enumerate(found):
        sorting = tuple(numbered(dict(sorted(scale.levels.items())))[0].values())
        kept.setdefault(index if level_count(scale, known) > 2 else sorting, scale)
    return kept.values()


def widest_gap(values: Sequence[float]) -> tuple[float, float]:
    """The greatest ratio between neighbouring positive values, and a value within that gap."""
    gaps = ((high / low, math.sqrt(high * low)) for low, high in pairwise(sorted(values)) if low > 0)
    return max(gaps, default=(1, 0))
