"""Fits what rules are worth, and then the confidence, on trials of our own puzzles."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from autorel_lab import pool
from autorel_lab.training.courses import Measures
from autorel_lab.training.trials import Trial, trials
from autorel_reasoner.ranking import standing
from autorel_reasoner.reasoner import LEAST
from autorel_reasoner.weights import Evidence, Weights, evidence_of, logits, worths

NAME = "rules"
PUZZLES = 6250
WIDTH, HIDDEN = 32, 24
EPOCHS, BATCH, LEARNING_RATE = 8, 16, 0.01
DECAY, DROPOUT = 3e-4, 0.25
"""Both keep a rare kind from being learnt by heart."""
RAREST = 8
"""Trials in which a kind must come up, to get weights."""
SINGLY = 2.0
"""The weight of what each rule teaches on its own, beside that of the ranking."""
WITHOUT_KEY, LAWLESS = 0.15, 0.4
"""What a trial counts for in the confidence, if its key was taken out or its cells were shuffled."""
FOLDS = 2


class _Sample(NamedTuple):
    evidence: Evidence
    key: int | None
    """Its row."""
    is_lawless: bool


def fitted(seed: int, puzzles: int) -> tuple[Weights, Measures]:
    with pool.workers(None, None) as workers:
        return fit(list(workers.map(partial(trials, seed), range(puzzles), "rules: solving")), seed)


def fit(puzzles: Sequence[list[Trial]], seed: int) -> tuple[Weights, Measures]:
    """The confidence and the measures come from weights that had not seen the puzzle that they judge."""
    counts = Counter(kind for own in puzzles for trial in own for kind in {k for r in trial.rules for k in r.kinds})
    rows = {kind: row for row, kind in enumerate(["", *sorted(kind for kind, n in counts.items() if n >= RAREST)])}
    folds = [[_sample(trial, rows) for own in puzzles[k::FOLDS] for trial in own] for k in range(FOLDS)]
    signs, outcomes, shares = [], [], []
    for fold in folds:
        p = _fit_rules([each for other in folds if other is not fold for each in other], len(rows), seed)
        for evidence, key, is_lawless in fold:
            leader, _, own, _ = standing(evidence, *logits(p, evidence))
            signs.append(own)
            outcomes.append((leader == key, key is None and not is_lawless))
            shares.append(LAWLESS if is_lawless else WITHOUT_KEY if key is None else 1)
    inputs, wanted, has_key = torch.tensor(signs), torch.tensor(outcomes).float(), torch.tensor(shares) == 1
    confidence = _fit_confidence(inputs, wanted, torch.tensor(shares))
    is_answered = (inputs @ confidence[0]).sigmoid() >= LEAST
    measures = {
        "key first": wanted[has_key, 0],
        "right": (wanted[:, 0] * is_answered)[has_key],
        "answered without a key": is_answered[~has_key],
    }
    p = _fit_rules([each for fold in folds for each in fold], len(rows), seed) | {"confidence": confidence.numpy()}
    return Weights(rows, p), {name: float(each.float().mean()) for name, each in measures.items()}


def _sample(trial: Trial, rows: dict[str, int]) -> _Sample:
    key = trial.options.index(trial.key) if trial.key else None
    return _Sample(evidence_of(trial.rules, trial.keepers, trial.options, rows), key, trial.is_lawless)


def _fit_rules(samples: list[_Sample], kinds: int, seed: int) -> dict[str, np.ndarray]:
    torch.manual_seed(seed)
    taught = [(Evidence(*map(torch.from_numpy, evidence)), key) for evidence, key, _ in samples if key is not None]
    amounts = torch.cat([evidence.amounts for evidence, _ in taught])
    learnt = {
        "kinds": torch.zeros(kinds, WIDTH),
        "amounts": 0.12 * torch.randn(amounts.shape[1], WIDTH),
        "hidden": 0.1 * torch.randn(WIDTH, HIDDEN),
        "hidden bias": torch.zeros(HIDDEN),
        "from sums": 0.08 * torch.randn(WIDTH, 2),
        "from hidden": 0.08 * torch.randn(HIDDEN, 2),
        "bias": torch.full((2,), -2.0),
    }
    p = learnt | {"centres": amounts.mean(0), "spreads": amounts.std(0) + 0.05}
    optimiser = torch.optim.Adam([each.requires_grad_() for each in learnt.values()])
    steps = EPOCHS * -(-len(taught) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, max(steps, 30), pct_start=0.1)
    for epoch in range(EPOCHS):
        Random(f"{seed}/{epoch}").shuffle(taught)
        for start in range(0, len(taught), BATCH):
            optimiser.zero_grad()
            torch.autograd.backward(_loss(p, taught[start : start + BATCH]) + DECAY * p["kinds"].square().sum())
            p["kinds"].grad[0] = 0  # type: ignore[index]
            optimiser.step()
            schedule.step()
    return {name: each.detach().numpy() for name, each in p.items()}


def _loss(p: dict[str, Tensor], batch: list[tuple[Evidence, int]]) -> Tensor:
    """The key must rank first. And it keeps every rule that is meant, but any other only as often as a wrong option."""
    kinds, amounts = (torch.cat([evidence[part] for evidence, _ in batch]) for part in (0, 1))
    both = logits(p, Evidence(kinds * (torch.rand(kinds.shape) > DROPOUT), amounts, None, None))
    losses, sizes = [], [len(evidence.kinds) for evidence, _ in batch]
    for ((*_, groups, breaks), key), meant, own in zip(batch, both[0].split(sizes), both[1].split(sizes), strict=True):
        ranking = (-breaks @ worths(torch, own, groups)).log_softmax(0)[key]
        by_chance, is_broken = 1 - breaks.mean(0) @ groups, breaks[key] @ groups > 0
        kept = torch.log(1e-6 + by_chance + (1 - by_chance) * meant.sigmoid())
        shares = groups.sum(1).rsqrt() @ groups * len(meant) ** -0.25  # rules that agree are largely echoes
        losses.append(-ranking - SINGLY * shares @ torch.where(is_broken, functional.logsigmoid(-meant), kept))
    return torch.stack(losses).mean()


def _fit_confidence(inputs: Tensor, wanted: Tensor, shares: Tensor) -> Tensor:
    """Two logistic models: that the leader is right, and that no option is."""
    weights = torch.zeros(2, inputs.shape[1], requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        total = functional.binary_cross_entropy_with_logits(
            inputs @ weights.T, wanted, shares[:, None], reduction="sum"
        )
        total = total + 0.3 * weights.square().sum()
        torch.autograd.backward(total)
        return total

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    return weights.detach()
