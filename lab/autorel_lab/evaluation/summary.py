"""Counts and accuracy, in all and for each group."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence

from pydantic import BaseModel

from autorel_lab.evaluation.scoring import Score

SURE = 0.9
"""The confidence from which an answer counts as sure."""
Z_95 = statistics.NormalDist().inv_cdf(0.975)


class Tally(BaseModel):
    """Undecided and failed items count as misses."""

    total: int
    right: int
    wrong: int
    undecided: int
    failed: int
    accuracy: float
    interval: tuple[float, float]
    """Wilson's 95% interval for the accuracy."""
    sure_right: int
    sure_wrong: int
    median_ms: float | None


class Summary(Tally):
    groups: dict[str, Tally]


def summarise(scores: Sequence[Score]) -> Summary:
    groups = defaultdict(list)
    for score in scores:
        if score.group:
            groups[score.group].append(score)
    return Summary(**dict(_tally(scores)), groups={name: _tally(groups[name]) for name in sorted(groups)})


def wilson(right: int, total: int) -> tuple[float, float]:
    """Unlike the normal approximation, it stays honest near 0 and 100%."""
    centre = (right + Z_95**2 / 2) / (total + Z_95**2)
    reach = Z_95 * math.sqrt(right * (total - right) / total + Z_95**2 / 4) / (total + Z_95**2)
    return round(max(0, centre - reach), 4), round(min(1, centre + reach), 4)


def _tally(scores: Sequence[Score]) -> Tally:
    count = Counter(score.outcome for score in scores)
    sure = Counter(score.outcome for score in scores if (score.confidence or 0) >= SURE)
    times = [score.ms for score in scores if score.ms is not None]
    return Tally(
        total=len(scores),
        right=count["right"],
        wrong=count["wrong"],
        undecided=count["undecided"],
        failed=count["failed"],
        accuracy=round(count["right"] / len(scores), 4),
        interval=wilson(count["right"], len(scores)),
        sure_right=sure["right"],
        sure_wrong=sure["wrong"],
        median_ms=round(statistics.median(times), 1) if times else None,
    )
