"""A sentence for each operator."""

from dataclasses import dataclass

from clingo import Symbol

from autorel_common.encoding import Argument, Category
from autorel_reasoner.wording.motions import moves
from autorel_reasoner.wording.values import spelt, turn

_LINES = {
    "rows": "row",
    "columns": "column",
    "diagonals": "diagonal down to the right",
    "antidiagonals": "diagonal down to the left",
}
_COMBINATIONS = {
    "union": "{members} in the {others} cells are put together in the last",
    "intersection": "the last cell keeps only {members} that the {others} cells share",
    "symmetric_difference": "{members} in the {others} cells are put together in the last, and pairs cancel out",
    "difference": "{members} in the {rest} are taken away from the first, which leaves the last",
}
_COMPLEMENTS = {
    "union": "{} that the other cells both lack",
    "intersection": "all {} except those that the other cells share",
    "symmetric_difference": "{} that are in both other cells or in neither",
}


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
        return "rows" if self.along.endswith("diagonals") and self.name == "distribution" else self.along

    def sentence(self) -> str:
        text = self._clause().replace(",,", ",").rstrip(",")
        return f"{text[0].upper()}{text[1:]}."

    def _clause(self) -> str:
        if self.direction() != self.along:
            return self._distributed("row and column")
        if self.name == "constant" and self.argument.variety == 1:
            return f"{self._everywhere()} in every cell"
        line = _LINES[self.along]
        return self._stepwise(line) or self._shared_out(line) or f"in each {line}, {self._last_cell()}"

    def _stepwise(self, line: str) -> str | None:
        """The operators that go from cell to cell."""
        subject, terms = self.argument.subject, self.operator.arguments
        match self.operator.name:
            case "steady":
                return f"{self._moves(terms[0])} along each {line}"
            case "even":
                return f"{subject} changes in equal steps along each {line}"
            case "parallel" if toggles := [motion for motion in terms if motion.arguments[0].name == "toggle"]:
                return f"{self._moves(toggles[0])} along every {line}"
            case "parallel":
                return f"along each {line}, first {self._moves(terms[0])}, then {self._moves(terms[1])}"
            case "quickening":
                change = f"{abs(terms[0].number)} {'more' if terms[0].number > 0 else 'less'}"
                return f"along each {line}, each step in {subject} adds {change} than the one before"
            case "sum" if self.sliding:
                return f"along each {line}, {subject} is the sum of the two before"
            case "ends":
                return f"from one end of each {line} to the other, {self._moves(terms[0])}"
            case "drift":
                turns = zip((term.number for term in terms), ("along each row", "down each column"), strict=True)
                steps = " and ".join(f"{turn(degrees)} {way}" for degrees, way in turns if degrees)
                return f"whatever its shape, {self.category.name} {f'turns {steps}' if steps else 'does not turn'}"
            case "period":
                how = "alternates" if terms[0].number == 2 else "repeats every third cell"
                return f"{subject} {how} along each {line}"
            case "grow":
                how = "added to" if terms[0].number > 0 else "taken from"
                return f"along each {line}, {self.argument.members} are only {how}"
        return None

    def _shared_out(self, line: str) -> str | None:
        """The operators that say what whole lines hold."""
        members = self.argument.members
        match self.operator.name:
            case "distribution":
                return self._distributed(line)
            case "cover":
                return f"every {line} has each of {members} somewhere"
            case "tally":
                return f"each of {members} appears as often in every {line}"
            case "layered":
                first, second = (self._habit(*habit.arguments) for habit in self.operator.arguments)
                return f"{members} are in two layers: in one, {first}; in the other, {second}"
        return None

    def _last_cell(self) -> str:
        """The operators that make one cell of a line out of the others."""
        subject, members, terms = self.argument.subject, self.argument.members, self.operator.arguments
        match self.operator.name:
            case "combine":
                return self._combined(terms[0].name, members)
            case "then":
                return f"{self._combined(terms[0].name, members)}, and then {self._moves(terms[1])}"
            case "complement":
                return f"the last cell has {_COMPLEMENTS[terms[0].name].format(members)}"
            case "split":
                return (
                    f"{members} in the {('first', 'middle')[terms[0].number - 1]} cell are shared out among the others"
                )
            case "repeat":
                return f"{subject} in the last cell is as in the {'second' if terms[0].number == 1 else 'first'}"
            case "sum":
                return self._sum(terms[0].number, terms[1].number)
        return f"{subject} in the last cell is {self.says or f'the {self.name} of the others'}"

    def _moves(self, motion: Symbol) -> str:
        return moves(self.argument, self.category, motion)

    def _everywhere(self) -> str:
        argument = self.argument
        if argument.shown:
            return f"{argument.bearer} is {argument.shown[0]}"
        return f"{argument.members} are the same" if argument.several else f"{argument.subject} is the same"

    def _distributed(self, lines: str) -> str:
        argument, shown = self.argument, self.argument.shown
        if len(shown) == self.length:
            values = f"once {', once '.join(map(str, shown[:-1]))} and once {shown[-1]}"
            return f"in every {lines}, {argument.bearer} is {values}"
        things = argument.members.removeprefix("the ")
        if argument.several:
            placed = argument.trait == "position"
            things = f"arrangements of {self.category.name}" if placed else f"sets of {things}"
        once = ", each once" * (argument.variety == self.length)
        return f"every {lines} has the same {spelt(argument.variety)} {things}{once}"

    def _combined(self, operator: str, members: str) -> str:
        others, rest = ("first two", "second cell") if self.length == 3 else ("other", "cells between")
        return _COMBINATIONS[operator].format(members=members, others=others, rest=rest)

    def _habit(self, operator: Symbol, direction: Symbol) -> str:
        if direction.name.endswith("diagonals"):
            return "they repeat along the diagonals"
        if operator.name == "constant":
            return f"they stay the same along each {_LINES[direction.name]}"
        return f"in each {_LINES[direction.name]}, {self._combined(operator.arguments[0].name, 'those')}"

    def _sum(self, target: int, offset: int) -> str:
        if target == 1:
            rest, offset = "second" if self.length == 3 else "rest", -offset
            relation = f"{self.argument.subject} in the last cell is the first minus the {rest}"
        else:
            others = "outer" if target == 2 else "first two" if self.length == 3 else "other"
            relation = (
                f"{self.argument.members} in the {others} cells add up to the {'middle' if target == 2 else 'last'}"
            )
        if self.argument.words:
            return f"{relation}, counted in steps"
        return f"{relation}, once {abs(offset)} is {'added' if offset > 0 else 'taken away'}" if offset else relation
