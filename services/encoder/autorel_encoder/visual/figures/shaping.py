"""The shape of figures, as a name or in the order of their sides."""

from collections.abc import Iterator
from dataclasses import replace
from string import ascii_letters, ascii_uppercase

from autorel_encoder.traits import Trait, numbered
from autorel_encoder.visual.figures.values import Figures, alternatives
from autorel_encoder.vocabulary import indefinite, told_apart

SIDES = "fewer sides", "more sides"


def shape(figures: Figures) -> Trait:
    values, forms = numbered({member: figure.form for member, figure in figures.items()})
    names = {figure.form: figure.shape[0].value for figure in figures.values()}
    return Trait("shape", values, told_apart([names[form] for form in forms]), adjective=indefinite, topic="shape")


def shapes(figures: Figures) -> Iterator[Trait]:
    """Shapes in the order of their sides, with the circle last, or as mere names where they have no such order."""
    sides = {figure.form: figure.sides for figure in figures.values()}
    corners = sorted({count for count in sides.values() if count})
    if None in sides.values() or len(set(sides.values())) < len(sides) or not corners:
        yield shape(figures)
        counted = {member: figure.sides for member, figure in figures.items() if figure.sides}
        if len(counted) > len(figures) / 2:
            yield Trait(
                "number of corners", counted, ordered=True, cost=1, derived=True, by_product=True, topic="shape"
            )
        return
    # The circle follows the last polygon, directly or after a skipped one.
    for skip in (1, 2) if 0 in sides.values() and corners[-1] < 6 else (1,):
        values = {member: figure.sides or corners[-1] + skip for member, figure in figures.items()}
        labels = {values[member]: figure.shape[0].value for member, figure in figures.items()}
        maybe = _other_shapes(figures, {name: value for value, name in labels.items()})
        words = ("less round", "rounder") if 0 in sides.values() else SIDES
        trait = Trait("shape", values, labels, True, words=words, adjective=indefinite, maybe=maybe, topic="shape")
        yield trait if skip == 1 else replace(trait, cost=1, derived=True)


def printed(figures: Figures) -> Iterator[Trait]:
    """Numbers by their value, and single letters by their place in the alphabet."""
    texts = {member: figure.text for member, figure in figures.items() if figure.text}
    numbers = {member: int(text) for member, text in texts.items() if text.isdecimal()}
    letters = {member: ord(text.upper()) for member, text in texts.items() if text in set(ascii_letters)}
    if len(numbers) > len(figures) / 2:
        yield Trait("value", numbers, ordered=True, topic="shape")
    if len(letters) > len(figures) / 2:
        values = {member: code - ord("A") + 1 for member, code in letters.items()}
        yield Trait("letter", values, dict(enumerate(ascii_uppercase, 1)), ordered=True, topic="shape")


def _other_shapes(figures: Figures, values: dict[str, int]) -> dict[int, list[tuple[int, float]]]:
    return {member: alternatives(figure.shape, values) for member, figure in figures.items() if figure.shape[1:]}
