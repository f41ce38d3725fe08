"""Puts a rule that clingo found into a sentence."""

from dataclasses import dataclass

from clingo import Symbol, SymbolType

from autorel_common.encoding import Argument, Category, Label

_LINES = {
    "rows": "row",
    "columns": "column",
    "diagonals": "diagonal down to the right",
    "antidiagonals": "diagonal down to the left",
}
_DIAGONALS = ("diagonals", "antidiagonals")
_MIRRORS = {0: "left to right", 180: "top to bottom"}
_COMBINATIONS = {
    "union": "all {} that the other cells have",
    "intersection": "only {} that the other cells share",
    "symmetric_difference": "{} that are in just one of the other cells, while shared ones cancel out",
    "difference": "{} of the first cell that the second does not have",
}
_COMPLEMENTS = {
    "union": "{} that are missing from both other cells",
    "intersection": "all {} except those that the other cells share",
    "symmetric_difference": "{} that are in both other cells or in neither",
}
_TARGETS = {1: "first", 2: "middle", 3: "last"}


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


def _turn(degrees: int) -> str:
    return "180°" if abs(degrees) == 180 else f"{abs(degrees)}° {'clockwise' if degrees > 0 else 'anticlockwise'}"


def _habit(habit: Symbol) -> str:
    operator, direction = habit.arguments
    if direction.name in _DIAGONALS:
        return "they repeat along the diagonals"
    if operator.name == "constant":
        return f"they stay the same along each {_LINES[direction.name]}"
    held = _COMBINATIONS[operator.arguments[0].name].format("those")
    return f"the last cell of each {_LINES[direction.name]} has {held}"


@dataclass(frozen=True)
class Phrasing:
    """One rule: an operator along a direction, for an argument of a category."""

    argument: Argument
    category: Category
    along: str
    length: int
    """Of a line."""
    sliding: bool
    """Whether the operator runs along a long line from each cell to the next ones, and not over the line as a whole."""
    operator: Symbol
    name: str
    """The operator's name in the reply."""
    says: str | None
    """What the last cell is, in the words of an operator that a deployment added."""

    def direction(self) -> str:
        """A value that is constant along diagonals is distributed over the rows, and people see it that way."""
        return "rows" if self.along in _DIAGONALS and self.name == "distribution" else self.along

    def sentence(self) -> str:
        text = self._clause().replace(",,", ",").rstrip(",")
        return f"{text[0].upper()}{text[1:]}."

    def _clause(self) -> str:
        subject, members = self.argument.subject, self.argument.members
        if self.direction() != self.along:
            return f"in every row and column, {self._distributed()}"
        line, terms = _LINES[self.along], self.operator.arguments
        match self.operator.name:
            case "steady":
                return f"{self._moves(terms[0])} along each {line}"
            case "even":
                return f"{subject} changes in equal steps along each {line}"
            case "parallel" if any(motion.arguments[0].name == "toggle" for motion in terms):
                return f"{members} change in the same way along every {line}"
            case "parallel":
                return f"along each {line}, first {self._moves(terms[0])}, then {self._moves(terms[1])}"
            case "quickening":
                change = f"{abs(terms[0].number)} {'more' if terms[0].number > 0 else 'less'}"
                return f"along each {line}, each step in {subject} adds {change} than the one before"
            case "then":
                held = _COMBINATIONS[terms[0].name].format(members)
                return f"in each {line}, the last cell has {held}, after which {self._moves(terms[1])}"
            case "sum" if self.sliding:
                return f"along each {line}, {subject} is the sum of the two before"
            case "ends":
                return f"from one end of each {line} to the other, {self._moves(terms[0])}"
            case "distribution":
                return f"in every {line}, {self._distributed()}"
            case "layered":
                return f"{members} are in two layers: in one, {_habit(terms[0])}; in the other, {_habit(terms[1])}"
            case "drift":
                turns = zip((term.number for term in terms), ("along each row", "down each column"), strict=True)
                steps = " and ".join(f"{_turn(degrees)} {way}" for degrees, way in turns if degrees)
                return f"whatever its shape, {self.category.name} {f'turns {steps}' if steps else 'does not turn'}"
            case "repeat" if terms[0].number == 1:
                return f"in each {line}, {subject} in the last cell is as in the second"
            case "repeat":
                return f"in each {line}, {subject} in the last cell is as in the first"
            case "period":
                how = "alternates" if terms[0].number == 2 else "repeats every third cell"
                return f"{subject} {how} along each {line}"
            case "cover":
                return f"every {line} has each of {members} somewhere"
            case "tally":
                return f"each of {members} appears as often in every {line}"
            case "grow":
                return f"along each {line}, {members} are only {'added to' if terms[0].number > 0 else 'taken from'}"
            case "combine":
                return f"in each {line}, the last cell has {_COMBINATIONS[terms[0].name].format(members)}"
            case "split":
                target = _TARGETS[terms[0].number]
                return f"in each {line}, the {target} cell has {_COMBINATIONS['union'].format(members)}"
            case "complement":
                return f"in each {line}, the last cell has {_COMPLEMENTS[terms[0].name].format(members)}"
            case "sum":
                return f"in each {line}, {subject} {self._sum(terms[0].number, terms[1].number)}"
            case _:
                return f"in each {line}, {subject} in the last cell is {self.says or f'the {self.name} of the others'}"

    def _distributed(self) -> str:
        subject, shown = self.argument.subject, self.argument.shown
        if len(shown) != self.length:
            return f"{subject} goes through the same values"
        return f"{self.argument.bearer} is once {', once '.join(map(str, shown[:-1]))} and once {shown[-1]}"

    def _sum(self, target: int, offset: int) -> str:
        if target == 1:
            relation, offset = (
                f"in the last cell is the first minus the {'second' if self.length == 3 else 'rest'}",
                -offset,
            )
        else:
            relation = f"in the {_TARGETS[target]} cell is the sum of the others"
        if self.argument.words:
            return f"{relation}, counted in steps"
        return f"{relation}, {'plus' if offset > 0 else 'minus'} {abs(offset)}" if offset else relation

    def _does(self, singular: str, plural: str) -> str:
        return f"{self.category.name} {plural if self.category.plural else singular}"

    def _moves(self, motion: Symbol) -> str:
        kind, size = motion.arguments
        amount, *rest = [term.number for term in (size.arguments if size.type == SymbolType.Function else [size])]
        subject = self.argument.subject
        way = "clockwise" if amount > 0 else "anticlockwise"
        match kind.name:
            case "same":
                return f"{subject} stays the same"
            case "plus" if self.argument.words and self.argument.words[0].endswith(" sides"):
                return (
                    f"{self._does(*(('gains', 'gain') if amount > 0 else ('loses', 'lose')))} {_steps(amount, 'side')}"
                )
            case "plus" if self.argument.words:
                return f"{self._does('gets', 'get')} {_steps(amount)} {self.argument.words[amount > 0]}"
            case "plus" if self.argument.labels:
                return f"{subject} moves {_steps(amount)} {'on' if amount > 0 else 'back'} in its order"
            case "plus":
                return f"{subject} {'rises' if amount > 0 else 'falls'} by {abs(amount)}"
            case "scale":
                return f"{subject} is {f'multiplied by {amount}' if amount > 1 else f'divided by {rest[0]}'}"
            case "shift":
                return f"{subject} moves {_steps(amount)} {'on' if amount > 0 else 'back'}, wrapping around,"
            case "orbit":
                return f"{self._does('moves', 'move')} {_steps(amount, 'place')} {way}"
            case "slide":
                ways = ((amount, "right", "left"), (rest[0], "down", "up"))
                moves = " and ".join(f"{_steps(n, 'place')} {on if n > 0 else back}" for n, on, back in ways if n)
                return f"{self._does('moves', 'move')} {moves}, wrapping around,"
            case "turn":
                about = " about the centre" * (self.argument.trait == "position")
                return f"{self._does('turns', 'turn')} {_turn(amount)}{about}"
            case "swap":
                return f"{self.category.name} exchange their {self.argument.trait}"
            case "mirror":
                return f"{self._does('is', 'are')} mirrored {_MIRRORS.get(amount, 'across a slanted line')}"
            case _:
                return f"{self.argument.members} change in the same way"
