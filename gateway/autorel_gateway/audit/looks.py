"""The options alone, without the matrix: which look the same, and which stand out."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any

from autorel_common.observation import UNNAMED, Cell, Figure, Observation, Option, Pose
from autorel_common.puzzle import Prior, Puzzle, Uncertain, Value

TRAIT_LEAD = 1.07
"""How many times nearer to the others an option must be than the next one, in traits, to be clearly the most typical.

Where each wrong option is the key with one change, the ratio is about 1.4. In a balanced set it is 1.
"""
VALUE_LEAD = 1.25
"""The same in values, which also tells sets apart by their members. Fair near misses of a set seldom pass 1.2."""
ODD_LEAD = 1.5
"""How many times further from the others it must be than the next one, to be the odd one out."""
LEAST_OPTIONS = 4
"""Of three options, one is nearly always between the other two."""
SIZE_NOISE = 0.008
PLACE_NOISE = 0.025
COLOUR_NOISE = 16
"""The distance in RGB."""
ANGLE_NOISE = 5
SPECK = 45
"""The ink of a patch that tells no two options apart."""
NAMED_SHARE = 0.9

Traits = frozenset[tuple[Hashable, Hashable]]
"""One object: its traits with their values."""
Look = Counter[Traits]
"""An option: its objects, in no order."""


def looks_of(source: Observation | Puzzle) -> dict[int, Look]:
    """Each drawn option by its position. Measurements that differ only by noise are given the same value."""
    if isinstance(source, Puzzle):
        return {
            index: Counter(frozenset((t, _value(v, source.traits.get(t))) for t, v in each.items()) for each in things)
            for index, things in enumerate(source.options, 1)
        }
    eye = _Eye()
    return {index: eye.look(option) for index, option in enumerate(source.options, 1) if option.text is None}


def recognised(cells: Iterable[Cell]) -> bool:
    """Whether they are made of shapes that the observer knows by name, which it seldom misreads."""
    named = [figure.shape[0].value != UNNAMED for cell in cells for figure in cell.figures]
    return sum(named) > NAMED_SHARE * len(named)


def duplicates(looks: dict[int, Look], source: Observation | Puzzle) -> list[list[int]]:
    """The groups of options that look the same, and have the same ink. Those in which nothing was seen may differ."""
    groups = defaultdict[Hashable, list[int]](list)
    for index, look in looks.items():
        if isinstance(source, Puzzle):
            groups[frozenset(look.items()), ()].append(index)
        elif look:
            large = [sum(1 << k for k, ink in enumerate(each.amounts) if ink > SPECK) for each in source.patches]
            ink = [
                each.holders[len(source.cells) + index - 1] & own
                for each, own in zip(source.patches, large, strict=True)
            ]
            groups[frozenset(look.items()), tuple(ink)].append(index)
    return [group for group in groups.values() if len(group) > 1]


def differ_in_one(first: Look, second: Look, traits: Iterable[Hashable]) -> bool:
    """Whether they would look the same but for one of these traits."""

    def without(look: Look, ignored: Hashable) -> Look:
        return Counter(frozenset(pair for pair in each if pair[0] != ignored) for each in look.elements())

    return any(without(first, trait) == without(second, trait) for trait in traits)


class Likeness:
    """How far each option is from all the others: in the traits in which they differ, and in single values."""

    def __init__(self, looks: dict[int, Look]) -> None:
        features = {index: _features(look) for index, look in looks.items()}
        differences = {index: [own ^ other for other in features.values()] for index, own in features.items()}
        self._traits = {index: sum(len(dict(each)) for each in found) for index, found in differences.items()}
        self._values = {index: sum(map(len, found)) for index, found in differences.items()}
        self._centres = [
            index
            for index, look in looks.items()
            if all(
                len(dict(apart)) <= 1 or _objects_apart(look, other) <= 1
                for apart, other in zip(differences[index], looks.values(), strict=True)
            )
        ]
        """The options from which every other is one change away: of one trait, or of one object."""

    def typical(self) -> list[int]:
        distances = {index: (traits, self._values[index]) for index, traits in self._traits.items()}
        return [index for index, distance in distances.items() if distance == min(distances.values())]

    def is_hub(self, option: int) -> bool:
        """Whether it is clearly the most like the others."""
        measures = ((self._traits, TRAIT_LEAD), (self._values, VALUE_LEAD))
        return self._comparable(option) and (
            self._centres == [option]
            or any(min(_others(distances, option)) > lead * distances[option] for distances, lead in measures)
        )

    def is_odd(self, option: int) -> bool:
        """Whether it is clearly the least like them."""
        return self._comparable(option) and self._traits[option] > ODD_LEAD * max(_others(self._traits, option))

    def _comparable(self, option: int) -> bool:
        return option in self._traits and len(self._traits) >= LEAST_OPTIONS


def _others(distances: dict[int, int], option: int) -> list[int]:
    return [distance for index, distance in distances.items() if index != option]


def _objects_apart(first: Look, second: Look) -> int:
    return max((first - second).total(), (second - first).total())


def _features(look: Look) -> set[tuple[Hashable, Hashable]]:
    """The values that it shows, and each repeat of an object."""
    repeats = {(None, (traits, copy)) for traits, count in look.items() for copy in range(1, count)}
    return {value for traits in look for value in traits} | repeats


def _value(value: Value | Uncertain, prior: Prior | None) -> Value:
    if isinstance(value, list):
        value = max(value, key=lambda guess: guess.p).value
    return value % prior.cycle if prior and prior.cycle and isinstance(value, int) else value


class _Eye:
    """Takes each measurement for the nearest one seen before, if it is within the noise."""

    def __init__(self) -> None:
        self._seen: dict[Hashable, list[Any]] = defaultdict(list)

    def look(self, option: Option) -> Look:
        return Counter(map(self._figure, option.figures))

    def _figure(self, figure: Figure) -> Traits:
        traits = {
            "form": figure.form,
            "size": self._settled("size", (figure.size,), SIZE_NOISE),
            "place": self._settled("place", (figure.x, figure.y), PLACE_NOISE),
            "pose": self._pose(figure.pose),
            "paint": (self._settled("colour", figure.colour, COLOUR_NOISE), figure.fill[0].value),
            "line": (self._settled("line colour", figure.line_colour, 4 * COLOUR_NOISE), figure.line[0].value),
        }
        return frozenset(traits.items())

    def _pose(self, pose: Pose) -> Hashable:
        if not pose.symmetry:
            return None
        apart = partial(_angle_between, 360 / pose.symmetry)
        return self._settled(pose.symmetry, pose.rotation, ANGLE_NOISE, apart), pose.mirrored

    def _settled(
        self, scale: Hashable, value: Any, noise: float, apart: Callable[[Any, Any], float] = math.dist
    ) -> Hashable:
        seen = self._seen[scale]
        nearest: Hashable = min(seen, key=partial(apart, value), default=None)
        if nearest is None or apart(value, nearest) > noise:
            seen.append(nearest := value)
        return nearest


def _angle_between(period: float, first: float, second: float) -> float:
    return min((first - second) % period, (second - first) % period)
