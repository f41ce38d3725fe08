"""Everyday names for measured values."""

import colorsys
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

GREY = 28
"""Colours whose channels differ by less than this are greys."""

_HUES = ((15, "red"), (45, "orange"), (70, "yellow"), (165, "green"), (190, "teal"), (255, "blue"), (295, "purple"),
         (340, "pink"), (360, "red"))  # fmt: skip
_GREYS = ((14, "black"), (100, "dark grey"), (170, "grey"), (240, "light grey"), (255, "white"))


def is_grey(colour: Sequence[float]) -> bool:
    return max(colour) - min(colour) < GREY


@lru_cache(maxsize=1024)
def colour_name(colour: tuple[float, ...]) -> str:
    if is_grey(colour):
        return next(name for limit, name in _GREYS if round(sum(colour) / 3) <= limit)
    hue, lightness, _ = colorsys.rgb_to_hls(*(channel / 255 for channel in colour))
    tone = "dark " if lightness < 0.22 else "light " if lightness > 0.75 else ""
    return tone + next(name for limit, name in _HUES if 360 * hue <= limit)


def place_name(x: float, y: float) -> str:
    across = "left" if x < 0.42 else "right" if x > 0.58 else ""
    down = "top" if y < 0.42 else "bottom" if y > 0.58 else ""
    return f"{down} {across}".strip() or "centre"


def located_at(place: str) -> str:
    """What follows a noun to say that it is in that place."""
    return f" {'in' if place == 'centre' else 'at'} the {place}"


def told_apart(names: Sequence[str]) -> dict[int, str]:
    """The names by index, numbered where several values would have the same."""
    totals, seen = Counter(names), Counter[str]()
    labels = {}
    for index, name in enumerate(names):
        seen[name] += 1
        labels[index] = f"{name} {seen[name]}" if totals[name] > 1 else name
    return labels


def plural(noun: str) -> str:
    return noun[:-1] + "ies" if noun.endswith("dy") else noun + "s"
