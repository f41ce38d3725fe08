"""The probability that the leading option is the right one."""

import math

from autorel_reasoner.engine import TENTHS, Model

WEIGHTS = (-0.6, 1.25, 0.26, -1.09, 1.37, -0.49)
"""A logistic model over `features`, fitted on the project's own drawings by `python -m autorel_lab.calibration`."""

LEAST = 0.6
"""An option that is less likely than this is not given as the answer."""


def features(model: Model) -> tuple[float, ...] | None:
    """The leader's lead, evidence and shortfall, and how many arguments are explained and tried; None if none fits."""
    leader = model["leader"][0][0].number
    if not leader:
        return None
    score, loss = next((score.number, loss.number) for index, score, loss in model["option"] if index.number == leader)
    lead = min(_leads(model), default=score)
    bits = (math.log1p(max(0, each) / TENTHS) for each in (lead, score, loss))
    return 1, *bits, explained(model), math.log(model["arguments"][0][0].number)


def _leads(model: Model) -> list[int]:
    """By how much the leader is ahead of each option that could be chosen in its place."""
    scores = {index.number: score.number for index, score, _ in model["option"]}
    best, withheld = scores.pop(model["leader"][0][0].number), {index.number for (index,) in model["withheld"]}
    return [best - score for index, score in scores.items() if index not in withheld]


def explained(model: Model) -> float:
    """The share of the traits that have a rule, in the best reading of the matrix."""
    return model["orderly"][0][0].number / 100


def confidence(model: Model) -> float:
    if (found := features(model)) is None:
        # That no drawn option fits is only as sure as the rules are complete.
        return explained(model) if model["answer"] else 0
    fitted = 1 / (1 + math.exp(-sum(weight * each for weight, each in zip(WEIGHTS, found, strict=True))))
    # However good the rules, leads of so many bits allow no better odds against the other options.
    return float(min(fitted, 1 / (1 + sum(2 ** (-lead / TENTHS) for lead in _leads(model)))))
