"""What the program shows, as plain values. Options and arguments are numbered from 1, and evidence is in bits."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from clingo import Symbol

TENTHS = 10
"""The program counts evidence in tenths of a bit."""


class Standing(NamedTuple):
    """How an option fares."""

    score: float
    loss: float
    """By how much it falls short of an ideal option."""


class Citation(NamedTuple):
    """The rule that is cited for one argument."""

    argument: int
    way: Symbol
    operator: Symbol
    name: str
    bits: float
    leading: bool
    breakers: frozenset[int]
    """The options that keep it less well than the leader does."""


@dataclass(frozen=True)
class Findings:
    status: str
    answer: int | None
    leader: int
    """The fitting option with the best score, or 0."""
    options: dict[int, Standing]
    withheld: set[int]
    explained: float
    """The share of the traits that have a rule, in the best reading of the matrix."""
    citations: list[Citation]
    expected: dict[int, list[list[int]]]
    """For each argument, the values that the blank could hold."""
    revised: dict[int, list[list[int]]]
    """For each argument, the cells that are read otherwise, each with the value read and the value taken."""
    says: dict[int, str]
    """For the arguments that follow an added operator, its words."""
    misspelt: list[tuple[str, str]]
    """Each name that a request gave for an operator and that none has, paired with each name that one has."""

    @classmethod
    def of(cls, shown: Iterable[Symbol]) -> Self:
        atoms: dict[str, list[list[Symbol]]] = defaultdict(list)
        for symbol in shown:
            atoms[symbol.name].append(symbol.arguments)

        def numbers(name: str) -> list[int]:
            return [term.number for (term,) in atoms[name]]

        options = {o.number: Standing(s.number / TENTHS, loss.number / TENTHS) for o, s, loss in atoms["option"]}
        return cls(
            status=atoms["status"][0][0].name,
            answer=next(iter(numbers("answer")), None),
            leader=numbers("leader")[0],
            options=options,
            withheld=set(numbers("withheld")),
            explained=max(numbers("orderly"), default=0) / 100,
            citations=sorted(_citation(terms, options) for terms in atoms["rule"]),
            expected=_by_argument(atoms["expects"]),
            revised=_by_argument(atoms["revised"]),
            says={argument.number: text.string for argument, text in atoms["says"]},
            misspelt=[(_spaced(name), _spaced(known)) for name, known in atoms["misspelt"]],
        )


def _citation(terms: list[Symbol], options: Iterable[int]) -> Citation:
    argument, way, operator, name, bits, leading, keepers = terms
    mask = keepers.number
    breakers = frozenset([index for index in options if not mask >> index & 1])
    return Citation(argument.number, way, operator, _spaced(name), bits.number / TENTHS, bool(leading.number), breakers)


def _by_argument(atoms: list[list[Symbol]]) -> dict[int, list[list[int]]]:
    grouped: dict[int, list[list[int]]] = defaultdict(list)
    for argument, *rest in sorted([term.number for term in terms] for terms in atoms):
        grouped[argument].append(rest)
    return grouped


def _spaced(name: Symbol) -> str:
    return name.name.replace("_", " ")
