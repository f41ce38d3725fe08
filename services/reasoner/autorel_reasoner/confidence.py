"""The probability that the leading option is the right one."""

import math

from autorel_reasoner.engine import TENTHS, Model

WEIGHTS = (-2.51, 1.3, 0.24, -1.04, 2.6)
"""A logistic model over `features`, fitted on the project's own drawings by `python -m autorel_lab.calibration`."""

LEAST = 0.6
"""An option that is less likely than this is not given as the answer."""


def features(model: Model) -> tuple[float, ...] | None:
    """The leader's lead, evidence and shortfall, and the share of traits explained; None if no option fits."""
    leader = model["leader"][0][0].number
    if not leader:
        return None
    results = {index.number: (score.number, loss.number) for index, score, loss in model["option"]}
    (score, loss), withheld = results.pop(leader), {index.number for (index,) in model["withheld"]}
    lead = score - max((other for index, (other, _) in results.items() if index not in withheld), default=0)
    return 1, *(math.log1p(max(0, each) / TENTHS) for each in (lead, score, loss)), explained(model)


def explained(model: Model) -> float:
    """The share of the traits that have a rule, in the best reading of the matrix."""
    return model["orderly"][0][0].number / 100


def confidence(model: Model) -> float:
    if (found := features(model)) is None:
        # That no drawn option fits is only as sure as the rules are complete.
        return explained(model) if model["answer"] else 0
    fitted = 1 / (1 + math.exp(-sum(weight * each for weight, each in zip(WEIGHTS, found, strict=True))))
    # However good the rules, a lead of so many bits allows no better odds against the runner-up.
    return float(min(fitted, 1 / (1 + 2 ** -math.expm1(found[1]))))
