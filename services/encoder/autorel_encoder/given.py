"""The traits of a symbolic puzzle, from its values as people type them."""

import math
import re
from collections.abc import Callable, Collection, Iterable
from fractions import Fraction

from autorel_common.encoding import Label
from autorel_common.errors import UnreadableError
from autorel_common.puzzle import MAX_NUMBER, Prior
from autorel_encoder.scene import Trait

NUMERAL = re.compile(r"[+-]?(?:0|[1-9][0-9]{0,6})(?:\.[0-9]{1,6}|/[1-9][0-9]{0,3})?")
"""Text that is a number. With a leading zero it is a code, and so a name."""
FINEST = 1_000_000
NEAR = 1e-9
"""A float that is so near a simple fraction is that fraction, such as a third."""


def tidied(name: str) -> str:
    return " ".join(name.split())


def check_spelling(names: Iterable[str], where: str) -> None:
    """Words that differ only in their capitals may be one name or two. Single letters are taken for two."""
    seen: dict[str, str] = {}
    for name in names:
        if len(name) > 1 and (other := seen.setdefault(name.casefold(), name)) != name:
            raise UnreadableError(
                f"{where} has both {other!r} and {name!r}. Spell them alike, or if two things are meant, "
                "let them differ in more than their capitals."
            )


def typed(name: str, values: Collection[Label], prior: Prior) -> tuple[Trait, Callable[[Label], int]]:
    """The trait, and what gives each of its values' code."""
    if all(not isinstance(value, str) or NUMERAL.fullmatch(value.strip()) for value in values) and not (
        prior.order and any(isinstance(value, str) for value in values)
    ):
        return _numbers(name, values, prior.cycle)
    spelt = {value: tidied(str(value)) for value in values}
    order = [tidied(each) for each in prior.order or ()]
    if not order:
        check_spelling(spelt.values(), f"The trait {name!r}")
    elif missing := [value for value in values if spelt[value] not in order]:
        raise UnreadableError(f"The order of trait {name!r} lacks its value {missing[0]!r}. Add it to `traits`.")
    labels, cycle = order or list(dict.fromkeys(spelt.values())), prior.cycle if order else None
    codes = {label: code % cycle if cycle else code for code, label in enumerate(labels)}
    trait = _trait(name, lambda code: labels[code] if 0 <= code < len(labels) else code, bool(order), cycle, 1)
    return trait, lambda value: codes[spelt[value]]


def _numbers(name: str, values: Collection[Label], cycle: int | None) -> tuple[Trait, Callable[[Label], int]]:
    exact = {value: value if isinstance(value, int) else _fraction(value) for value in values}
    unit = math.lcm(*(number.denominator for number in exact.values()))
    if unit * max([cycle or 1, *(math.ceil(max(each, -each)) for each in exact.values())]) > MAX_NUMBER:
        raise UnreadableError(f"The values of trait {name!r} have more than seven digits between them. Round them.")
    cycle = cycle and cycle * unit
    codes = {value: int(number * unit) % cycle if cycle else int(number * unit) for value, number in exact.items()}
    return _trait(name, lambda code: code / unit if code % unit else code // unit, True, cycle, unit), codes.__getitem__


def _fraction(value: float | str) -> Fraction:
    number = Fraction(str(value).strip())
    simple = number.limit_denominator(1000)
    return simple if abs(simple - number) < NEAR else number.limit_denominator(FINEST)


def _trait(name: str, label: Callable[[int], Label], ordered: bool, cycle: int | None, unit: int) -> Trait:
    measure = "cyclic" if cycle else "number" if ordered else "name"
    return Trait(f"trait {name}", name, measure, label, ordered, cycle, unit, basic=True, collects=True, passes=True)
