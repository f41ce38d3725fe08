"""Turns readings and measurements of figures into the values of a trait."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import replace

from autorel_common.base import Guess
from autorel_common.observation import Figure
from autorel_encoder.traits import Trait, numbered
from autorel_encoder.visual import scales
from autorel_encoder.visual.steps import evenly_stepped
from autorel_encoder.vocabulary import told_apart

Figures = Mapping[int, Figure]


def alternatives(guesses: Sequence[Guess[str]], values: Mapping[str, int]) -> list[tuple[int, float]]:
    return [(values[g.value], min(1, g.p / guesses[0].p)) for g in guesses[1:] if g.value in values and guesses[0].p]


def named(name: str, guesses: Mapping[int, Sequence[Guess[str]]], merged: Mapping[str, str]) -> Trait:
    values, names = numbered({member: merged.get(each[0].value, each[0].value) for member, each in guesses.items()})
    index = {each: value for value, each in enumerate(names)}
    index |= {each: index[same] for each, same in merged.items() if same in index}
    maybe = {
        member: [other for other in alternatives(each, index) if other[0] != values[member]]
        for member, each in guesses.items()
    }
    return Trait(name, values, dict(enumerate(names)), maybe=maybe)


def level_count(scale: scales.Scale, among: Container[int] | None = None) -> int:
    return len({level for member, level in scale.levels.items() if among is None or member in among})


def likely_scales(
    readings: Sequence[dict[int, float]], doubt: float, kinds: Sequence[Sequence[int]] = ()
) -> list[scales.Scale]:
    """A measurement in equal steps where they fit, and by rank where the steps are too many to be sure of."""
    found = evenly_stepped(readings, doubt, kinds or [list(readings[0])])
    ranked = scales.ranks(readings[0], doubt)
    if level_count(found[0]) == 1 and level_count(ranked) > 2:
        return [ranked]
    skips = max(found[0].levels.values()) + 1 > level_count(found[0])
    return (
        [*found, replace(ranked, cost=1.5)] if skips and level_count(ranked) <= min(level_count(found[0]), 6) else found
    )


def ordered(
    name: str, scale: scales.Scale, measured: dict[int, float], words: tuple[str, str], label: Callable[[float], str]
) -> Trait:
    samples = dict(sorted((level, measured[member]) for member, level in scale.levels.items()))
    labels = dict(zip(samples, told_apart([label(sample) for sample in samples.values()]).values(), strict=True))
    return Trait(
        name,
        scale.levels,
        labels,
        True,
        words=words,
        maybe=scale.maybe,
        cost=scale.cost,
        derived=scale.cost > 0,
        topic=name,
    )
