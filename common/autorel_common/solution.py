"""The answer, and why."""

from typing import Literal

from pydantic import Field

from autorel_common.base import Box, Contract
from autorel_common.encoding import Hierarchy, Label
from autorel_common.observation import Observation

Mode = Literal["ranked", "paper", "count"]
SETTLED = 0.95
"""From this confidence, a first look needs no second."""
Status = Literal["solved", "ambiguous", "unsolved"]


class Answer(Contract):
    """The option that fits best."""

    index: int
    """Its position in reading order, from 1."""
    label: str | None


class Rule(Contract):
    """An operator that holds for one trait of one category."""

    id: int
    category: str
    trait: str
    operator: str
    direction: str
    text: str
    bits: float
    """The evidence for it: how much shorter it makes a description of the matrix."""
    objects: list[int]
    """The objects of the hierarchy that it is about."""


class Verdict(Contract):
    """How one option fares."""

    index: int
    label: str | None
    box: Box | None
    score: float
    breaks: list[int]
    """The ids of the rules that it breaks."""


class Prediction(Contract):
    """What the rules say of the blank."""

    category: str
    trait: str
    values: list[Label]


class Revision(Contract):
    """A doubtful reading that was exchanged for its alternative, because the rules then hold."""

    where: str
    trait: str
    read: Label
    taken: Label


class Solution(Contract):
    """The reasoner's reply."""

    status: Status
    answer: Answer | None
    confidence: float | None
    """The probability that the best option is the right one. The paper's two modes weigh nothing, and give null."""
    explained: float | None = None
    """The share of the matrix's traits that have a rule. Null in the paper's two modes."""
    rules: list[Rule]
    options: list[Verdict]
    prediction: list[Prediction]
    revisions: list[Revision]
    reading: int = 0
    """The one that this rests on: 0 for the first look's, and from 1 for those of the second."""
    notes: list[str] = Field([])
    """What else the sender should know, such as that an entry of `traits` was not used."""


class Reply(Solution):
    """The reply of `/solve`. The stages' outputs are there only when asked for."""

    timings_ms: dict[str, float]
    observation: Observation | None = None
    hierarchy: Hierarchy | None = None
    atoms: str | None = None
