"""Puts a rule that clingo found into a sentence."""

from dataclasses import dataclass

from clingo import Symbol

from autorel_common.encoding import Argument, Category, Label

_LINES = {"rows": "row", "columns": "column", "diagonals": "falling diagonal", "antidiagonals": "rising diagonal"}
_MOTION_OPERATORS = {
    "same": "constant",
    "plus": "progression",
    "times": "progression",
    "over": "progression",
    "orbit": "shift",
    "slide": "shift",
    "toggle": "same change",
}
_MIRRORS = {0: "left to right", 180: "top to bottom"}
_COMBINATIONS = {
    "union": "everything that is in either of the others",
    "intersection": "only what the others share",
    "symmetric_difference": "what is in just one of the others",
    "difference": "what the first has and the second has not",
}
_COMPLEMENTS = {
    "union": "what is in neither of the others",
    "intersection": "everything but what the others share",
    "symmetric_difference": "what is in both of the others or in neither",
}


def labels(argument: Argument, value: int) -> list[Label]:
    """The names of a number, or of a set's members."""
    if argument.kind == "set":
        return [label for code, label in argument.labels.items() if code & value]
    if value in argument.labels or not (argument.words and argument.labels):
        return [argument.labels.get(value, value)]
    nearest = min(argument.labels, key=lambda level: abs(level - value))
    return [f"{_steps(value - nearest)} {argument.words[value > nearest]} than {argument.labels[nearest]}"]


def _steps(count: int, unit: str = "step") -> str:
    return f"one {unit}" if abs(count) == 1 else f"{abs(count)} {unit}s"


@dataclass(frozen=True)
class Phrasing:
    """One rule: an operator along a direction, for an argument of a category."""

    argument: Argument
    category: Category
    direction: str
    operator: Symbol

    def name(self) -> str:
        """The operator's name in the reply."""
        kind, terms = self.operator.name, self.operator.arguments
        if kind in ("steady", "ends"):
            return _MOTION_OPERATORS.get(terms[0].name, terms[0].name)
        if kind == "combine":
            return terms[0].name.replace("_", " ")
        if kind == "complement":
            return f"complement of {terms[0].name.replace('_', ' ')}"
        if kind == "sum" and terms[0].number == 1:
            return "difference"
        return {"even": "progression", "parallel": "same change", "cover": "distribution", "tally": "distribution"}.get(
            kind, kind
        )

    def sentence(self) -> str:
        text = self._clause()
        return f"{text[0].upper()}{text[1:]}."

    def _clause(self) -> str:
        line, terms = _LINES[self.direction], self.operator.arguments
        match self.operator.name:
            case "steady":
                return f"{self._moves(terms[0])} along each {line}"
            case "even":
                return f"{self._subject()} changes in equal steps along each {line}"
            case "parallel":
                return f"along each {line}, first {self._moves(terms[0])}, then {self._moves(terms[1])}"
            case "ends":
                return f"from one end of each {line} to the other, {self._moves(terms[0])}"
            case "distribution":
                return f"{self._subject()} takes the same values in every {line}, in some order"
            case "cover":
                return f"{self._about()}, every {line} shows each one somewhere"
            case "tally":
                return f"{self._about()}, each one appears as often in every {line}"
            case "combine":
                return f"{self._about()}, the last cell of each {line} has {_COMBINATIONS[terms[0].name]}"
            case "split":
                target = self._target(terms[0].number)
                return f"{self._about()}, the {target} cell of each {line} has {_COMBINATIONS['union']}"
            case "complement":
                return f"{self._about()}, the last cell of each {line} has {_COMPLEMENTS[terms[0].name]}"
            case _:
                return f"in each {line}, {self._sum(terms[0].number, terms[1].number)}"

    def _subject(self) -> str:
        if self.argument.trait == "count":
            return f"the number of {self.category.name.removeprefix('the ')}{'' if self.category.plural else 's'}"
        return f"the {self.argument.trait} of {self.category.name}"

    def _about(self) -> str:
        return f"going by {self._subject()}"

    @staticmethod
    def _target(position: int) -> str:
        return {1: "first", 2: "middle"}.get(position, "last")

    def _sum(self, target: int, offset: int) -> str:
        if target == 1:
            relation, offset = "in the last cell is that in the first minus the rest", -offset
        else:
            relation = f"in the {self._target(target)} cell is the sum of the others"
        if self.argument.words:
            return f"{self._subject()} {relation}, counted in steps"
        return f"{self._subject()} {relation}" + (f", {'plus' if offset > 0 else 'minus'} {abs(offset)}" * bool(offset))

    def _does(self, singular: str, plural: str) -> str:
        return f"{self.category.name} {plural if self.category.plural else singular}"

    def _moves(self, motion: Symbol) -> str:
        amount, *rest = [term.number for term in motion.arguments] or [0]
        way = "clockwise" if amount > 0 else "anticlockwise"
        match motion.name:
            case "same":
                return f"{self._subject()} stays the same"
            case "plus" if self.argument.words:
                return f"{self._does('gets', 'get')} {_steps(amount)} {self.argument.words[amount > 0]}"
            case "plus":
                return f"{self._subject()} {'rises' if amount > 0 else 'falls'} by {abs(amount)}"
            case "times" | "over":
                return f"{self._subject()} is {'multiplied' if motion.name == 'times' else 'divided'} by {amount}"
            case "shift":
                return f"{self._subject()} moves {_steps(amount)} {'on' if amount > 0 else 'back'}, wrapping around,"
            case "orbit":
                return f"{self._does('moves', 'move')} {_steps(amount, 'place')} {way}"
            case "slide":
                ways = ((amount, "right", "left"), (rest[0], "down", "up"))
                moves = " and ".join(f"{_steps(n, 'place')} {on if n > 0 else back}" for n, on, back in ways if n)
                return f"{self._does('moves', 'move')} {moves}, wrapping around,"
            case "turn":
                about = " about the centre" * (self.argument.trait == "position")
                return f"{self._does('turns', 'turn')} {abs(amount)}°{f' {way}' * (amount != 180)}{about}"
            case "mirror":
                return f"{self._does('is', 'are')} mirrored {_MIRRORS.get(amount, 'across a slanted line')}"
            case _:
                return f"the same things come and go in {self._subject()}"
