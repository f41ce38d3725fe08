"""What a rule is worth, and how sure an answer is. `autorel train` fits both on the project's own puzzles.

The sums are written for NumPy and PyTorch alike, so that training runs these very lines.
"""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, Self

import numpy as np

from autorel_common.errors import AutorelError
from autorel_reasoner.features import Description

FILE = "rules.json"
SHIPPED = Path(__file__).parent / FILE
FORMAT_VERSION = 1
LEEWAY = 0.2
"""How readily training lets a rule's worth depart from the odds that it is meant."""

Array = Any
Parameters = Mapping[str, Array]


class Evidence(NamedTuple):
    """A puzzle's rules, as arrays."""

    kinds: Array
    """(rules, kinds): rows of the table of kinds, of which the first stands for any that is unknown."""
    amounts: Array
    """(rules, amounts)"""
    groups: Array
    """(groups, rules): which rules are kept by the same options."""
    breaks: Array
    """(options, groups)"""


def evidence_of(
    descriptions: Sequence[Description], keepers: Sequence[int], options: Sequence[int], rows: Mapping[str, int]
) -> Evidence:
    """`options` are those that are drawn, from 1."""
    masks, group = np.unique(np.array(keepers, int), return_inverse=True)
    return Evidence(
        np.array([[rows.get(kind, 0) for kind in each.kinds] for each in descriptions], int),
        np.array([each.amounts for each in descriptions], np.float32),
        (group == np.arange(len(masks))[:, None]).astype(np.float32),
        1 - (masks >> np.array(options, int)[:, None] - 1 & 1).astype(np.float32),
    )


def logits(p: Parameters, evidence: Evidence) -> tuple[Array, Array]:
    """Of each rule: that it is meant and does not hold by chance, and what that counts for in a ranking.

    Each kind and amount has its weights, and a small layer learns how they bear on each other.
    """
    sums = p["kinds"][evidence.kinds].sum(1) + (evidence.amounts - p["centres"]) / p["spreads"] @ p["amounts"]
    hidden = (sums.clip(0, None) @ p["hidden"] + p["hidden bias"]).clip(0, None)
    said = sums @ p["from sums"] + hidden @ p["from hidden"] + p["bias"]
    return said[:, 0], said[:, 0] + LEEWAY * said[:, 1]


def worths(xp: ModuleType, own: Array, groups: Array) -> Array:
    """Of each group. Rules that keep the same options count once: their odds are added, not multiplied."""
    return xp.log1p(groups @ xp.exp(own.clip(None, 30)))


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
        rounded = {name: np.asarray(values, float).round(4).tolist() for name, values in self.parameters.items()}
        return json.dumps({"format_version": FORMAT_VERSION, "kinds": list(self.rows), "parameters": rounded}) + "\n"
