"""Weighs the rules, ranks the options by those that they break, and says how sure that is."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from autorel_common.encoding import Hierarchy
from autorel_reasoner.features import described
from autorel_reasoner.findings import Found
from autorel_reasoner.telling import MAIN
from autorel_reasoner.weights import Array, Evidence, Weights, evidence_of, logits, worths

BITS = 1 / math.log(2)
FIRM = 1.5
"""The logit from which a rule is firm."""
BOLDEST = 3
"""However good the rules, the logit of the confidence is at most so many times the lead."""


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


class Standing(NamedTuple):
    leader: int
    """Its row."""
    lead: float
    signs: list[float]
    """What the confidence is worked out from."""
    proof: float
    """The chance that the weakest case against a rival is meant, and that no rule which the leader breaks is."""


def ranked(rules: Sequence[Found], hierarchy: Hierarchy, withheld: Collection[int], weights: Weights) -> Ranking:
    options = hierarchy.drawn_options()
    if not rules:
        return Ranking([], dict.fromkeys(options, 0), 0, 0, 0)
    p, running = weights.parameters, [row for row, index in enumerate(options) if index not in withheld]
    evidence = evidence_of(described(rules, hierarchy), [rule.keepers for rule in rules], options, weights.rows)
    meant, own = logits(p, evidence)
    explained_away = _by_products(rules, meant.tolist(), hierarchy)
    meant, own = meant - explained_away, own - explained_away
    alone = (BITS * np.logaddexp(0, own)).tolist()
    kept = BITS * (1 - evidence.breaks) @ worths(np, own, evidence.groups)
    scores = dict(zip(options, kept.tolist(), strict=True))
    if not running:
        return Ranking(alone, scores, 0, 0, 0)
    leader, lead, signs, proof = standing(evidence._replace(breaks=evidence.breaks[running]), meant, own)
    confidence, misfit = (1 / (1 + np.exp(-p["confidence"] @ signs))).tolist()
    objection = _objection(rules, meant.tolist(), hierarchy, options[running[leader]])
    most, misfit = min(1 - objection, 1 / (1 + math.exp(-BOLDEST * lead))), max(misfit, objection)
    return Ranking(alone, scores, options[running[leader]], min(max(confidence, proof), most), misfit)


def _by_products(rules: Sequence[Found], meant: Sequence[float], hierarchy: Hierarchy) -> Array:
    """What to take off the logit of each rule that a surer one, about which objects there are, explains away.

    That is a rule about their number, one that no option keeps, or one about those of them that happen to last.
    """
    surest = defaultdict[int, float](float)
    for rule, own in zip(rules, meant, strict=True):
        if rule.argument.kind == "set" and rule.argument.basic and rule.keepers:
            surest[rule.argument.category] = max(surest[rule.argument.category], own)
    selected = np.array([hierarchy.category_of(r.argument).selector in ("lasting", "passing") for r in rules])
    rivals = np.where(selected, surest[1], [surest[rule.argument.category] for rule in rules])
    follows = [rule.argument.measure == "count" or (rule.argument.kind == "set" and not rule.keepers) for rule in rules]
    return rivals * (selected | follows) * (rivals > np.maximum(meant, FIRM))


def _objection(rules: Sequence[Found], meant: Sequence[float], hierarchy: Hierarchy, option: int) -> float:
    """The chance that a plain rule is meant which the option breaks, keeping none for that trait. 0 if slight."""

    def about(rule: Found) -> tuple[int, str]:
        argument = rule.argument
        is_about_members = argument.kind == "set" or argument.measure in ("count", "position")
        return argument.category, "whole" if is_about_members else argument.trait

    if len({category.view for category in hierarchy.categories}) > 1:  # its figures may then be a poor reading
        return 0
    answered = {about(rule) for rule, own in zip(rules, meant, strict=True) if own > -FIRM and rule.is_kept_by(option)}
    logit = max(
        (
            own
            for rule, own in zip(rules, meant, strict=True)
            if rule.argument.basic
            and rule.pattern in ("constant", "steady", "line", "shuffled")
            and hierarchy.category_of(rule.argument).selector in MAIN
            and (rule.argument.kind != "set" or hierarchy.category_of(rule.argument).view == "given")
            and about(rule) not in answered
        ),
        default=0,
    )
    return 1 / (1 + math.exp(-logit)) if logit > FIRM else 0


def standing(evidence: Evidence, meant: Array, own: Array) -> Standing:
    """From the two logits of each rule."""
    groups, surest = worths(np, own, evidence.groups), (evidence.groups * np.logaddexp(0, meant)).max(axis=1)
    losses = evidence.breaks @ groups
    leader, *others = np.argsort(losses, kind="stable").tolist()
    broken, rivals = evidence.breaks[leader], evidence.breaks[others] if others else np.ones((1, len(groups)))
    margins = (rivals - broken) @ groups
    worst, weakest = (surest * broken).max(), (surest * rivals * (1 - broken)).max(axis=1).min()
    amounts = [
        margins[0],
        losses[leader],
        groups @ (1 - broken),
        groups @ (broken * (1 - rivals[0])),  # what speaks for the runner-up
        worst,
        (surest * (1 - broken)).max(),
        (surest * evidence.breaks.min(axis=0)).max(),  # the surest rule that no option keeps
        weakest,
        len(groups) ** (1 / 3),
        len(meant) ** (1 / 3),
    ]
    odds = math.asinh(-np.logaddexp.reduce(-margins))
    signs = [1, odds, *np.log1p(np.maximum(amounts, 0)).tolist()]
    return Standing(leader, float(margins[0]), signs, -math.expm1(-weakest) * math.exp(-worst))
