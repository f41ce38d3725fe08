"""Words for values and amounts."""

from autorel_common.encoding import Argument, Label

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def labels(argument: Argument, value: int) -> list[Label]:
    """The names of a number, or of a set's members."""
    if argument.kind == "set":
        return [label for code, label in argument.labels.items() if code & value]
    if value in argument.labels or not (argument.words and argument.labels):
        return [argument.labels.get(value, value)]
    nearest = min(argument.labels, key=lambda level: abs(level - value))
    return [f"{steps(value - nearest)} {argument.words[value > nearest]} than {argument.labels[nearest]}"]


def spelt(count: int) -> str:
    return _NUMBERS[count - 1] if 0 < count <= len(_NUMBERS) else str(count)


def steps(count: int, unit: str = "step") -> str:
    return f"{spelt(abs(count))} {unit}{'s' * (abs(count) != 1)}"


def turn(degrees: int) -> str:
    return "180°" if abs(degrees) == 180 else f"{abs(degrees)}° {'clockwise' if degrees > 0 else 'anticlockwise'}"
