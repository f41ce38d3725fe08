"""A sentence for each rule."""

from dataclasses import dataclass

from autorel_common.encoding import Argument, Hierarchy, Label
from autorel_reasoner.findings import Found

LINES = {
    "rows": "each row",
    "columns": "each column",
    "diagonals": "each diagonal down to the right",
    "antidiagonals": "each diagonal down to the left",
    "series": "the cells in reading order",
    "round": "the way round the matrix",
    "halves": "each half of the line",
    "partners": "the way from the first half of the line to the second",
}
COPIES = {
    "constant": "{subject} stays the same along {line}",
    "period 2": "{subject} alternates along {line}",
    "period 3": "{subject} repeats every third cell along {line}",
    "period 4": "{subject} repeats every fourth cell along {line}",
    "second": "in {line}, {subject} in the last cell is as in the second",
    "palindrome": "{subject} goes there and back along {line}",
    "transposed": "{subject} is the same on both sides of the diagonal",
    "opposite": "{subject} is the same in opposite cells",
}
STEPS = {
    "steady": "{change} along {line}",
    "own": "{subject} changes in equal steps along {line}",
    "parallel": "{subject} goes through the same changes along {line}",
    "ends": "from one end of {line} to the other, {change}",
    "alternating": "{subject} takes two kinds of step in turn along {line}",
    "interleaved": "{subject} changes steadily from each cell to the next but one",
    "transposed": "from one side of the diagonal to the other, {change}",
    "opposite": "from each cell to the opposite one, {change}",
}
LAST_CELL = {
    "sum": "{subject} in the last cell is the sum of the {others}",
    "difference": "{subject} in the last cell is the first minus the {rest}",
    "remainder": "{subject} in the middle cell is the sum of the other two",
    "distance": "{subject} in the last cell is the difference of the {others}",
    "multiplied": "{subject} in the last cell is the product of the {others}",
    "divided": "{subject} in the last cell is the first divided by the second",
    "bounce": "{subject} changes in equal steps, and turns back at each end",
    "offset sum": "{subject} in the last cell is the sum of the {others}, but for a fixed amount",
    "offset difference": "{subject} in the last cell is the first minus the {rest}, but for a fixed amount",
    "offset total": "{subject} adds up to the same total",
    "offset quickening": "each step in {subject} differs from the one before by the same amount",
    "gate union": "{members} in the {others} cells are put together in the last",
    "gate intersection": "the last cell keeps only {members} that the {others} cells share",
    "gate symmetric_difference": "{members} in the {others} cells are put together in the last, and pairs cancel out",
    "gate difference": "{members} in the {rest} are taken away from the first, which leaves the last",
    "gate remainder": "{members} in the first cell are taken away from the second, which leaves the last",
    "complement union": "the last cell has {members} that the other cells both lack",
    "complement intersection": "the last cell has all {members} except those that the other cells share",
    "complement symmetric_difference": "the last cell has {members} that are in both other cells or in neither",
    "complement difference": "the last cell has all {members} except those that only the first has",
    "complement remainder": "the last cell has all {members} except those that only the second has",
    "complement first": "the last cell has {members} that the first lacks",
    "complement second": "the last cell has {members} that the second lacks",
    "split first": "{members} in the first cell are shared out among the others",
    "split second": "{members} in the middle cell are shared out among the others",
    "mixing": "{subject} in the last cell follows from the first two as it does in every other place",
    "tally": "each of {members} appears equally often",
    "after first": "{members} in the first cell move round, and are then put together with those in the second",
    "after second": "{members} in the second cell move round, and are then put together with those in the first",
}
ALONE = {
    "other": "{subject} changes along {line}",
    "layered": "{members} are in two layers, each of which follows a rule of its own",
    "layers": "{members} are in several layers, each of which follows a rule of its own",
    "drift": "whatever its shape, {subject} changes by the same angle from cell to cell",
    "continuation": "the pattern around the blank runs on through it",
}


def labels(argument: Argument, value: int) -> list[Label]:
    """What a value stands for: one label, or one for each member of a set."""
    if argument.kind == "set":
        return [label for bit, label in argument.labels.items() if bit & value]
    return [argument.labels.get(value, value / argument.unit if value % argument.unit else value // argument.unit)]


@dataclass(frozen=True)
class Phrasing:
    rule: Found
    hierarchy: Hierarchy

    def direction(self) -> str:
        direction = self.rule.direction
        is_latin = direction.endswith("diagonals") and self.rule.name == "distribution"
        return "rows" if is_latin or direction in ("series", "round", "halves", "partners") else direction

    def sentence(self) -> str:
        text = self._clause()
        return f"{text[0].upper()}{text[1:]}."

    def _clause(self) -> str:
        rule, argument = self.rule, self.rule.argument
        is_long = rule.pattern == "merged"
        words = {
            "subject": self._subject(argument),
            "members": self._members(),
            "line": LINES[rule.direction]
            if min(self.hierarchy.rows, self.hierarchy.cols) > 1 or rule.direction in ("halves", "partners")
            else "the series",
            "others": "other" if is_long else "two before" if rule.pattern == "sliding" else "first two",
            "rest": "cells between" if is_long else "second",
        }
        if rule.says is None and rule.kind in ALONE:
            return ALONE[rule.kind].format(**words)
        if rule.name == "distribution" and rule.kind != "tally":
            return self._distributed("each row and column" if rule.pattern == "constant" else words["line"])
        if rule.kind == "copy":
            return self._copied().format(**words)
        if rule.terms[0] == "step":
            return STEPS[rule.pattern].format(**words, change=self._change())
        if rule.kind in ("from", "to"):
            return self._passed(words["line"])
        if rule.terms[0] == "then":
            return f"in {words['line']}, {LAST_CELL['gate ' + rule.terms[1]].format(**words)}, and then they move round"
        if rule.says is None and rule.kind in LAST_CELL:
            return f"in {words['line']}, {LAST_CELL[rule.kind].format(**words)}"
        ending = rule.says or f"the {rule.name} of the others"
        return f"in {words['line']}, {words['subject']} in the last cell is {ending}"

    def _subject(self, argument: Argument) -> str:
        category = self.hierarchy.category_of(argument)
        if argument.measure == "count" and not category.plural:
            is_counted = self.rule.kind not in ("copy", "distribution")
            return f"the count of {category.name}" if is_counted else f"whether {category.name} is there"
        if argument.measure == "count":
            return f"the number of {category.name.removeprefix('the ')}"
        if argument.measure == "ink":
            return f"the pattern of {category.name}"
        return f"the {argument.trait} {'in' if argument.trait.startswith('number') else 'of'} {category.name}"

    def _members(self) -> str:
        argument = self.rule.argument
        name = self.hierarchy.category_of(argument).name
        if argument.measure in (
            "ink",
            "whole",
            "position",
            "rough position",
            "arrangement",
            "colouring",
            "place round the ring",
        ):
            return name
        return (
            f"the {argument.trait}s of {name}"
            if argument.trait.isalpha() and not argument.trait.endswith("s")
            else f"the values of {argument.trait} of {name}"
        )

    def _shown(self) -> list[Label]:
        argument = self.rule.argument
        known = dict.fromkeys(argument.values[: self.hierarchy.rows * self.hierarchy.cols])
        return [label for value in known if value is not None for label in labels(argument, value)]

    def _copied(self) -> str:
        rule, length = self.rule, self.hierarchy.rows if self.rule.direction == "columns" else self.hierarchy.cols
        if len(set(rule.argument.values[: self.hierarchy.rows * self.hierarchy.cols]) - {None}) == 1:
            return "{subject} is the same in every cell"
        if rule.pattern == "period" and length == 3 and rule.direction in ("rows", "columns"):
            return "in {line}, {subject} in the last cell is as in the first"
        return COPIES[f"period {rule.detail}" if rule.pattern == "period" else rule.pattern]

    def _distributed(self, lines: str) -> str:
        argument, shown = self.rule.argument, self._shown()
        subject = self._subject(argument)
        is_named = (
            argument.kind != "set"
            and not argument.words
            and not any(isinstance(each, str) and each[-1:].isdigit() for each in shown)
        )
        if is_named and len(set(shown)) == len(shown) == max(self.hierarchy.rows, self.hierarchy.cols):
            return f"in {lines}, {subject} is once {', once '.join(map(str, shown[:-1]))} and once {shown[-1]}"
        return f"{subject} takes the same values in {lines}, in another order"

    def _passed(self, line: str) -> str:
        own, other = self.rule.argument, self.hierarchy.arguments[int(self.rule.terms[1]) - 1]
        source, target = map(self._subject, (other, own) if self.rule.kind == "from" else (own, other))
        cells = {"constant": ("one cell", "the next"), "second": ("the second cell", "the last")}
        before, after = cells.get(self.rule.pattern, ("one cell", "the next but one"))
        return f"along {line}, {source} in {before} becomes {target} in {after}"

    def _change(self) -> str:
        argument, kind, amount = self.rule.argument, self.rule.terms[1], int(self.rule.terms[2])
        category, subject = self.hierarchy.category_of(argument), self._subject(argument)
        mover = f"each of {category.name}" if category.plural else category.name
        if kind == "partly":
            return f"part of {category.name} {argument.motions[amount][1]}"
        if kind == "move":
            as_one = category.plural and not argument.measure.endswith("rotation")
            words = argument.motions[amount][1]
            if argument.measure.endswith("position") and not as_one:
                words = words.replace("turns", "moves round by")
            return f"{f'the pattern of {category.name}' if as_one else mover} {words}"
        if argument.cycle and kind in ("plus", "roll"):
            return self._round(mover, subject, amount, argument.cycle)
        if argument.words:
            return f"{mover} gets {argument.words[amount > 0]}" + " by the same step" * (kind == "plus")
        return {
            "plus": f"{subject} {'rises' if amount > 0 else 'falls'} by {abs(amount) / argument.unit:g}",
            "times": f"{subject} is multiplied by {amount / 60:.3g}"
            if amount > 60
            else f"{subject} is divided by {60 / (amount or 1):.3g}",
            "trend": f"{subject} {'rises' if amount > 0 else 'falls'}",
            "toggle": f"the same ones of {self._members()} appear or vanish",
            "growth": f"{self._members()} are only {'added to' if amount > 0 else 'taken from'}",
        }.get(kind, f"{subject} is mirrored")

    def _round(self, mover: str, subject: str, amount: int, cycle: int) -> str:
        argument = self.rule.argument
        if self.rule.terms[1] == "mirror":
            return f"{mover} is mirrored"
        if min(amount, cycle - amount) <= cycle / 50:
            return f"{subject} stays about the same"
        steps, onward = (amount, True) if 2 * amount <= cycle else (cycle - amount, False)
        if argument.measure in ("direction", "opening", "axis", "bearing"):
            verb, degrees = "goes round" if argument.measure == "bearing" else "turns", 15 * round(steps / 15) or steps
            return f"{mover} {verb} about {degrees}° {'clockwise' if onward else 'anticlockwise'}"
        ways = {
            "column": ("right", "left"),
            "row": ("down", "up"),
            "place round the ring": ("clockwise", "anticlockwise"),
        }
        ways |= {"place round the border": ways["place round the ring"], "place in reading order": ("on", "back")}
        if argument.measure in ways:
            return f"{mover} moves {steps} place{'s' * (steps > 1)} {ways[argument.measure][not onward]}"
        return f"{subject} goes {'up' if onward else 'down'} by {steps / argument.unit:g} round its cycle"
