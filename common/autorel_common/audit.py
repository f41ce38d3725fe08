"""What is wrong with a test item, and how hard it is."""

from typing import Literal

from autorel_common.base import Contract
from autorel_common.solution import Rule, Solution

Flaw = Literal["duplicate options", "second answer", "key breaks a rule", "guessable key"]
Outcome = Literal["clean", "flawed", "unexplained"]


class Finding(Contract):
    """One flaw."""

    flaw: Flaw
    text: str
    options: list[int]
    """By position from 1: the copies, the second answer, or those that fit where the key fails."""
    rules: list[Rule]
    """Those that support a second answer, or those that the key breaks."""


class Audit(Contract):
    """The reply of `/audit`."""

    status: Outcome
    """`clean` only if no flaw was found and the rules single out the key. `unexplained` if they could not be judged."""
    key: int
    findings: list[Finding]
    doubt: str | None
    """Why the key could not be judged by the rules, if it could not. The options are still compared with each other."""
    needed: list[Rule]
    """The fewest of the key's rules that exclude every wrong option."""
    difficulty: int | None
    """How many rules are needed. Null unless the key keeps the rules."""
    typical: list[int]
    """The options that are most like the others: what someone who never saw the matrix would pick from."""
    solution: Solution
    """What the solver makes of the item, not knowing the key."""
