"""A small network says what each rule is worth and how sure an answer is. `autorel train` fits it on our own puzzles.

It is written for NumPy and PyTorch alike, and for many puzzles at once, so that training runs these very lines.
"""

import json
import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, Self

import numpy as np

from autorel_common.base import MAX_OPTIONS
from autorel_common.errors import AutorelError
from autorel_reasoner.features import Description

FILE = "rules.json"
SHIPPED = Path(__file__).parent / FILE
FORMAT_VERSION = 2
LEEWAY = 0.3
"""How readily training lets a rule's worth depart from the odds that it is meant."""
BARRED = 1000
"""What counts against an option that is not in the running."""
BOLDEST = 3
"""However good the rules, the logit of the confidence is at most so many times the lead."""

Array = Any
Parameters = Mapping[str, Array]


class Library(NamedTuple):
    xp: ModuleType
    summed: Callable[[Array, Array], Array]
    """The sums of the rows that have each number, from 0."""
    looked_up: Callable[[Array, Array], Array]
    """For each row of numbers, the sum of those rows of a table."""


def _summed(rows: Array, numbers: Array) -> Array:
    sums = np.zeros((numbers.max() + 1, *rows.shape[1:]), rows.dtype)
    np.add.at(sums, numbers, rows)
    return sums


NUMPY = Library(np, _summed, lambda numbers, table: table[numbers].sum(1))


class Evidence(NamedTuple):
    """The rules of some puzzles, as arrays. A group is the rules of one puzzle that the same options keep."""

    kinds: Array
    """(rules, kinds): rows of the table of kinds, of which the first stands for any that is unknown."""
    amounts: Array
    """(rules, amounts)"""
    company: Array
    """(rules, ways): equal numbers for rules that are alike. First its subject, last its puzzle and its group."""
    breaks: Array
    """(groups, options)"""
    puzzles: Array
    """(groups)"""
    barred: Array
    """(puzzles, options)"""


class Judgement(NamedTuple):
    meant: Array
    """Of each rule, the logit that it does not hold by chance."""
    own: Array
    """And the logit that it has in a ranking."""
    worths: Array
    """Of each group. Rules that keep the same options count once: their odds are added, not multiplied."""
    losses: Array
    """Of each option: the worth of what it breaks."""
    leaders: Array
    verdicts: Array
    """Of each puzzle, the logits that its leader is right, and that no option is."""


def evidence_of(
    descriptions: Sequence[Description], keepers: Sequence[int], running: Iterable[int], rows: Mapping[str, int]
) -> Evidence:
    """Of one puzzle. `running` are the options that may be its answer, from 1."""
    masks, groups = np.unique(np.array(keepers, int), return_inverse=True)
    company = [_numbered(keys) for keys in zip(*(each.company for each in descriptions), strict=True)]
    return Evidence(
        np.array([[rows.get(kind, 0) for kind in each.kinds] for each in descriptions], np.int32),
        np.array([each.amounts for each in descriptions], np.float32),
        np.column_stack([*company, 0 * groups, groups]),
        1 - (masks[:, None] >> np.arange(MAX_OPTIONS) & 1).astype(np.float32),
        0 * masks,
        np.isin(np.arange(1, MAX_OPTIONS + 1), list(running), invert=True)[None].astype(np.float32),
    )


def _numbered(keys: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]


def judged(library: Library, p: Parameters, evidence: Evidence) -> Judgement:
    """Each rule is weighed alone, and then in the light of the strongest that it has something in common with."""
    (xp, summed, looked_up), (kinds, amounts, company, breaks, puzzles, barred) = library, evidence

    def layer(name: str, *inputs: Array) -> Array:
        return xp.concatenate(inputs, axis=1) @ p[name] + p[f"{name} bias"]

    def odds(logits: Array) -> Array:
        return xp.exp(logits.clip(-30, 20))

    sums = looked_up(kinds, p["kinds"]) + layer("amounts", (amounts - p["centres"]) / p["spreads"])
    alone = layer("alone", sums.clip(0, None)).clip(0, None)
    voices = odds(layer("voices", sums, alone))
    heard = [looked_up(way[:, None], xp.log1p(summed(voices, way))) for way in company.T[:-1]]
    hidden = layer("in company", alone, *heard).clip(0, None)
    said = layer("said", sums, hidden)
    meant, signs, group = said[:, 0], odds(said[:, :1] + LEEWAY * said[:, 1:]), company[:, -1]
    worths = xp.log1p(summed(signs[:, 0], group))
    losses = summed(breaks * worths[:, None], puzzles) + BARRED * barred

    # The confidence: how each sign stands with the leader, and with the rival against which there is least.
    leaders, rivals = xp.argsort(losses, stable=True)[:, :2].T
    everyone, groups = xp.arange(len(losses)), xp.arange(len(breaks))
    own, other = breaks[groups, leaders[puzzles]][:, None], breaks[groups, rivals[puzzles]][:, None]
    unkept = ((1 - breaks) * (1 - barred[puzzles])).sum(1)[:, None] == 0
    sides = [(1 - own) * other, (1 - own) * (1 - other), own * (1 - other), own * other * ~unkept, unkept]
    margins = losses - losses[everyone, leaders][:, None]
    lead, doubt = margins[everyone, rivals][:, None], xp.exp(-margins).sum(1)[:, None] - 1
    answered = summed(signs[:, 0] * (1 - own[group, 0]), company[:, 0])[company[:, 0]]
    signs = summed(signs / (1 + answered * own[group, 0])[:, None], group)  # by another rule on the same subject
    totals = [xp.log1p(summed(side * xp.log1p(signs[:, :1]), puzzles)) for side in sides]
    strongest = [xp.log1p(xp.log1p(summed(side * signs, puzzles))) for side in sides]
    standing = [xp.log1p(lead.clip(0, 30)), xp.log(doubt + 1e-3) / 3, *totals, *strongest]
    verdicts = layer("verdicts", *standing, layer("standing", *standing).clip(0, None))
    bounded = xp.minimum(verdicts[:, :1], BOLDEST * lead)
    return Judgement(
        meant, meant + LEEWAY * said[:, 1], worths, losses, leaders, xp.concatenate([bounded, verdicts[:, 1:]], axis=1)
    )


class Weights(NamedTuple):
    rows: dict[str, int]
    parameters: Parameters

    @classmethod
    def load(cls) -> Self:
        """From the folder of weights, if one is named and has them."""
        own = Path(os.environ.get("AUTOREL_WEIGHTS") or SHIPPED.parent, FILE)
        path = own if own.exists() else SHIPPED
        try:
            stored = json.loads(path.read_bytes())
            if stored["format_version"] != FORMAT_VERSION:
                raise ValueError(f"they have format {stored['format_version']}, not {FORMAT_VERSION}")
            arrays = {name: np.array(values, np.float32) for name, values in stored["parameters"].items()}
            return cls({kind: row for row, kind in enumerate(stored["kinds"])}, arrays)
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise AutorelError(
                f"The weights in {path} cannot be loaded ({error}). Write them with `autorel train`."
            ) from error

    def dumped(self) -> str:
        rounded = {name: np.asarray(values, float).round(3).tolist() for name, values in self.parameters.items()}
        stored = {"format_version": FORMAT_VERSION, "kinds": list(self.rows), "parameters": rounded}
        return json.dumps(stored, separators=(",", ":")) + "\n"
