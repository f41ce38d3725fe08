"""The probability that the leading option is the right one."""

import math

from autorel_reasoner.findings import Findings

WEIGHTS = (-2.51, 1.3, 0.24, -1.04, 2.6)
"""A logistic model over `features`, fitted on the project's own drawings by `python -m autorel_lab.calibration`."""

LEAST = 0.6
"""An option that is less likely than this is not given as the answer."""


def features(found: Findings) -> tuple[float, ...]:
    """The leader's lead, evidence and shortfall, and the share of traits explained. Some option must fit."""
    return 1, *(math.log1p(max(0, bits)) for bits in (_lead(found), *found.options[found.leader])), found.explained


def confidence(found: Findings) -> float:
    if not found.leader:
        # That no drawn option fits is only as sure as the rules are complete.
        return found.explained if found.answer else 0
    fitted = 1 / (1 + math.exp(-sum(weight * each for weight, each in zip(WEIGHTS, features(found), strict=True))))
    # However good the rules, a lead of so many bits allows no better odds against the runner-up.
    return min(fitted, 1 / (1 + math.exp2(-max(0, _lead(found)))))


def _lead(found: Findings) -> float:
    rivals = found.options.keys() - found.withheld - {found.leader}
    return found.options[found.leader].score - max((found.options[index].score for index in rivals), default=0)
