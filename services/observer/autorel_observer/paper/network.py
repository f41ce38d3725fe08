"""The network of the paper's section 3.1."""

from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor, nn

from autorel_observer.paper.vocabulary import SLOTS, TRAITS

FILTERS = (32, 64)
UNITS = (1024, 256)
PRESENCE = "presence"
CLASSES = {PRESENCE: 1} | {trait: len(values) for trait, values in TRAITS.items()}
"""How many outputs each head has for a slot."""


class Plan(NamedTuple):
    """The defaults are the paper's, and make 244 million parameters. Less is for trials and ablations."""

    side: int = 250
    """Of the pictures, in pixels."""
    blocks: int = len(FILTERS)
    """The first so many convolution blocks are kept."""
    dense: int = len(UNITS)
    """The last so many dense layers are kept."""


FULL_SIZE = Plan()


class PaperNetwork(nn.Module):
    """Two convolution blocks, two dense layers, and for each of six objects a head for its presence and each trait."""

    def __init__(self, plan: Plan = FULL_SIZE) -> None:
        super().__init__()
        self.side = side = plan.side
        self.register_buffer("plan", torch.tensor(plan))  # So that a file of weights says which network it fills.
        channels = (3, *FILTERS[: plan.blocks])
        for _ in range(plan.blocks):
            side = (side - 2) // 2  # 250 → 124 → 61
        widths = (channels[-1] * side**2, *UNITS[len(UNITS) - plan.dense :])
        self.blocks = nn.Sequential(*(_block(*pair) for pair in pairwise(channels)))
        self.dense = nn.Sequential(*(nn.Sequential(nn.Linear(*pair), nn.ReLU()) for pair in pairwise(widths)))
        self.heads = nn.Linear(widths[-1], SLOTS * sum(CLASSES.values()))

    def forward(self, pictures: Tensor) -> dict[str, Tensor]:
        """From RGB pictures (batch, side, side, 3) with values to 255, each head's logits (batch, SLOTS, classes).

        The paper's sigmoid and softmax are left to the loss and to `chances`, where they are numerically safer.
        """
        maps = self.blocks(pictures.permute(0, 3, 1, 2) / 255)  # (batch, 64, 61, 61), channels last in memory
        features = self.dense(maps.permute(0, 2, 3, 1).flatten(1))  # (batch, 256)
        logits = self.heads(features).unflatten(1, (SLOTS, -1))
        return dict(zip(CLASSES, logits.split(list(CLASSES.values()), dim=2), strict=True))

    def chances(self, pictures: Tensor) -> Tensor:
        """The chances of all heads' classes side by side, as (batch, SLOTS, classes)."""
        presence, *traits = self(pictures).values()
        return torch.cat([presence.sigmoid(), *(logits.softmax(dim=2) for logits in traits)], dim=2)


def _block(inputs: int, filters: int) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, filters, 3), nn.ReLU(inplace=True), nn.BatchNorm2d(filters), nn.MaxPool2d(2))
