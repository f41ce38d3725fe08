"""The probability that the leading option is the right one."""

import math
from collections.abc import Sequence

WEIGHTS = (-1.0, 1.5, 0.5, -1.0)
"""A logistic model over `features`, fitted on the project's own drawings by `autorel_lab.calibration`."""


def features(scores: Sequence[float], loss: float) -> tuple[float, ...]:
    """From the options' scores and the evidence that the best one goes against, all in bits."""
    best, second, *_ = [*sorted(scores, reverse=True), 0.0]
    return 1.0, math.log1p(max(best - second, 0)), math.log1p(max(best, 0)), math.log1p(max(loss, 0))


def confidence(scores: Sequence[float], loss: float) -> float:
    odds = sum(weight * feature for weight, feature in zip(WEIGHTS, features(scores, loss), strict=True))
    return 1 / (1 + math.exp(-odds))
