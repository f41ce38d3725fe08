"""Weighs the rules, ranks the options by those that they break, and says how sure that is."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from autorel_common.encoding import Hierarchy
from autorel_reasoner.features import described
from autorel_reasoner.findings import Found, all_options
from autorel_reasoner.weights import NUMPY, Weights, evidence_of, judged

BITS = 1 / math.log(2)


class Ranking(NamedTuple):
    worths: list[float]
    """Of each rule alone, in bits."""
    scores: dict[int, float]
    """Of each drawn option: the worth of the rules that it keeps."""
    leader: int
    """0 if no option is in the running."""
    confidence: float
    """That the leader is right."""
    misfit: float
    """The chance that no drawn option is."""


def ranked(rules: Sequence[Found], hierarchy: Hierarchy, withheld: Collection[int], weights: Weights) -> Ranking:
    options = hierarchy.drawn_options()
    if not rules:
        return Ranking([], dict.fromkeys(options, 0), 0, 0, 0)
    running = [index for index in options if index not in withheld]
    evidence = evidence_of(described(rules, hierarchy), [rule.keepers for rule in rules], running, weights.rows)
    meant, own, worths, _, leaders, verdicts = judged(NUMPY, weights.parameters, evidence)
    everyone = all_options(hierarchy)
    do_rank = [0 < rule.keepers < everyone or not options for rule in rules]
    logits = np.where(do_rank, own, meant)
    alone, kept = (BITS * np.logaddexp(0, logits)).tolist(), (BITS * worths @ (1 - evidence.breaks)).tolist()
    scores = {index: kept[index - 1] for index in options}
    if not running:
        return Ranking(alone, scores, 0, 0, 0)
    return Ranking(alone, scores, int(leaders[0]) + 1, *np.exp(-np.logaddexp(0, -verdicts[0])).tolist())
