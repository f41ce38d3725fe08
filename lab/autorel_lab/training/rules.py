"""Fits what rules are worth, and the confidence, on trials of our own puzzles."""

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
from autorel_reasoner.reasoner import LEAST
from autorel_reasoner.weights import Evidence, Library, Weights, judged

NAME = "rules"
PUZZLES = 10_000
WIDTH, HIDDEN, VOICES, SIGNS = 32, 32, 6, 4
EPOCHS, BATCH, LEARNING_RATE = 8, 48, 0.008
DECAY, DROPOUT = 1e-3, 0.4
"""Both keep our own kinds of puzzle from being learnt by heart."""
KEPT = 2
"""The first kinds of a rule, its view and its selector, are common and are never dropped."""
NEGLIGIBLE = 0.02
"""A kind whose weights are all smaller is left out."""
RAREST = 12
"""Trials in which a kind must come up, to get weights."""
SINGLY, VERDICT = 2.0, 0.5
"""The weights of what each rule teaches on its own and of the confidence, beside that of the ranking."""
WITHOUT_KEY, LAWLESS = 0.2, 0.5
"""What a trial counts for in the confidence, if its key was taken out or its cells were shuffled."""
LEAST_SHARE = 0.5
"""A trial that counts for less is shown less often instead."""
HELD_OUT = 20
"""One puzzle in so many is only measured on."""


def _summed(rows: Tensor, numbers: Tensor) -> Tensor:
    return rows.new_zeros(int(numbers.max()) + 1, *rows.shape[1:]).index_add(0, numbers, rows)


TORCH = Library(torch, _summed, partial(functional.embedding_bag, mode="sum"))


class _Sample(NamedTuple):
    evidence: Evidence
    key: int
    """Its index, or -1."""
    share: float


def fitted(seed: int, puzzles: int) -> tuple[Weights, Measures]:
    with pool.workers(None, None) as workers:
        return fit(list(workers.map(partial(trials, seed), range(puzzles), "rules: solving")), seed)


def fit(puzzles: Sequence[list[Trial]], seed: int) -> tuple[Weights, Measures]:
    counts = Counter(kind for own in puzzles for trial in own for kind in trial.kinds)
    rows = {kind: row for row, kind in enumerate(["", *sorted(kind for kind, n in counts.items() if n >= RAREST)])}
    samples = [[_sample(trial, rows) for trial in own] for own in puzzles if own]
    p = _learnt([each for k, own in enumerate(samples) if k % HELD_OUT for each in own], len(rows), seed)
    evidence, keys, _ = _batch([each for own in samples[::HELD_OUT] for each in own])
    *_, leaders, verdicts = judged(TORCH, p, evidence)
    is_answered = verdicts[:, 0].sigmoid() >= LEAST
    measures = {
        "key first": (leaders == keys)[keys >= 0],
        "right": ((leaders == keys) & is_answered)[keys >= 0],
        "answered without a key": is_answered[keys < 0],
    }
    kept = [kind for kind, row in rows.items() if not row or p["kinds"][row].abs().max() > NEGLIGIBLE]
    p["kinds"] = p["kinds"][[rows[kind] for kind in kept]]
    weights = Weights({kind: row for row, kind in enumerate(kept)}, {name: each.numpy() for name, each in p.items()})
    return weights, {name: float(each.float().mean()) for name, each in measures.items()}


def _sample(trial: Trial, rows: dict[str, int]) -> _Sample:
    share = LAWLESS if trial.is_lawless else 1 if trial.key else WITHOUT_KEY
    numbers = np.array([rows.get(kind, 0) for kind in trial.kinds], np.int32)
    return _Sample(trial.evidence._replace(kinds=numbers[trial.evidence.kinds]), trial.key - 1, share)


def _batch(samples: Sequence[_Sample]) -> tuple[Evidence, Tensor, Tensor]:
    """As the evidence of several puzzles, with their keys and their shares."""
    each, keys, shares = zip(*samples, strict=True)
    starts = np.cumsum([0 * each[0].company[0], *(own.company.max(axis=0) + 1 for own in each[:-1])], axis=0)
    placed = [
        own._replace(company=own.company + start, puzzles=own.puzzles + start[-2])
        for own, start in zip(each, starts, strict=True)
    ]
    evidence = Evidence(*(torch.from_numpy(np.concatenate(arrays)) for arrays in zip(*placed, strict=True)))
    return evidence, torch.tensor(keys), torch.tensor(shares).float()


def _learnt(samples: list[_Sample], kinds: int, seed: int) -> dict[str, Tensor]:
    torch.manual_seed(seed)
    some = _batch(samples[:2000])[0]
    standing = 2 + 5 * (2 + SIGNS)
    shapes = {
        "amounts": (some.amounts.shape[1], WIDTH),
        "alone": (WIDTH, HIDDEN),
        "voices": (WIDTH + HIDDEN, VOICES),
        "in company": (HIDDEN + VOICES * (some.company.shape[1] - 1), HIDDEN),
        "said": (WIDTH + HIDDEN, 2 + SIGNS),
        "standing": (standing, HIDDEN // 2),
        "verdicts": (standing + HIDDEN // 2, 2),
    }
    learnt = {name: 0.6 * torch.randn(shape) / shape[0] ** 0.5 for name, shape in shapes.items()}
    learnt |= {f"{name} bias": torch.zeros(width) for name, (_, width) in shapes.items()}
    learnt["kinds"], learnt["said bias"][0], learnt["voices bias"][:] = torch.zeros(kinds, WIDTH), -2, -2
    p = learnt | {"centres": some.amounts.mean(0), "spreads": some.amounts.std(0) + 0.05}
    groups = [
        {"params": each.requires_grad_(), "weight_decay": DECAY * (name == "kinds")} for name, each in learnt.items()
    ]
    optimiser = torch.optim.Adam(groups, fused=True)
    rng = Random(seed)
    order = [
        each
        for _ in range(EPOCHS)
        for each in rng.sample(samples, len(samples))
        if rng.random() < each.share / LEAST_SHARE
    ]
    steps = -(-len(order) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, max(steps, 30), pct_start=0.1)
    for start in range(0, len(order), BATCH):
        optimiser.zero_grad()
        torch.autograd.backward(_loss(p, *_batch(order[start : start + BATCH])))
        p["kinds"].grad[0] = 0
        torch.nn.utils.clip_grad_norm_(learnt.values(), 2)
        optimiser.step()
        schedule.step()
    return {name: each.detach() for name, each in p.items()}


def _loss(p: dict[str, Tensor], evidence: Evidence, keys: Tensor, shares: Tensor) -> Tensor:
    """The key must rank first. And it keeps every rule that is meant, but any other only as often as a wrong option."""
    kinds, _, company, breaks, puzzles, barred = evidence
    dropped = evidence._replace(
        kinds=kinds * ((torch.rand(kinds.shape) > DROPOUT) | (torch.arange(kinds.shape[1]) < KEPT))
    )
    meant, _, _, losses, leaders, verdicts = judged(TORCH, p, dropped)
    has_key, (puzzle, group), running = keys >= 0, company[:, -2:].T, 1 - barred[puzzles]
    ranking = functional.cross_entropy(-losses, keys, ignore_index=-1, reduction="sum")

    by_chance = (1 - (breaks * running).sum(1) / running.sum(1))[group]
    kept = torch.log(1e-6 + by_chance + (1 - by_chance) * meant.sigmoid())
    taught = torch.where(breaks[group, keys[puzzle]] > 0, functional.logsigmoid(-meant), kept)
    echoes = group.bincount()[group] ** 0.5 * puzzle.bincount()[puzzle] ** 0.25  # rules that agree are largely those
    wanted = torch.stack([leaders == keys, shares == WITHOUT_KEY], 1).float()
    sureness = functional.binary_cross_entropy_with_logits(
        verdicts, wanted, shares.clamp(min=LEAST_SHARE)[:, None], reduction="sum"
    )
    total: Tensor = ranking - SINGLY * (taught * has_key[puzzle] / echoes).sum() + VERDICT * sureness
    return total / has_key.sum().clamp(min=1)
