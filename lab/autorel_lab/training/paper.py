"""The recipe of the paper's network, after its section 3.1.2."""

import math
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from autorel_lab.drawing.marks import picture
from autorel_lab.puzzles.families import PAPER_FAMILIES, SIZES
from autorel_lab.puzzles.generator import DEFAULT_FAMILIES
from autorel_lab.puzzles.pieces import CENTRE, Piece, Scene, drawing_of
from autorel_lab.training.courses import epoch_steps
from autorel_lab.training.recipe import Arrays, Batch, Recipe
from autorel_observer.paper.network import FULL_SIZE, PRESENCE, PaperNetwork, Plan
from autorel_observer.paper.vocabulary import ANGLES, FILLS, HUES, POINTED, SHAPES, SLOTS, TINTS, TRAITS

NAME = "paper"
HEADS = (PRESENCE, *TRAITS)
WHOLE_CELL = "cells wholly right"
BATCH_SIZE = 32
LEARNING_RATE = 0.001

ABSENT = -100
"""The class of an empty slot's traits, which cross_entropy ignores."""
MAX_SMALL = 40
PRESENT_CHANCE = 0.65
PATTERN_CHANCE = 0.4
MAX_TILT = math.radians(8)
"""Well within half the step between two rotations, so that the labels stay true."""
MAX_ZOOM = 0.04
"""A cell that is cut from a sheet may have a slightly wider or narrower margin."""
MAX_DIMMING = 0.1


@dataclass(frozen=True)
class Run:
    """The size of a training. The defaults are the paper's."""

    plan: Plan = FULL_SIZE
    drawings: int = 400_000
    epochs: int = 20
    colour_noise: float = 0
    """The standard deviation, in levels of 255, by which each channel of a drawing's colours is off."""

    def resized(self, side: int | None, drawings: int | None, epochs: int | None) -> Self:
        """With those of these that are given."""
        plan = self.plan._replace(side=side or self.plan.side)
        return replace(self, plan=plan, drawings=drawings or self.drawings, epochs=epochs or self.epochs)

    def recipe(self) -> Recipe:
        return Recipe(
            NAME,
            partial(PaperNetwork, self.plan),
            partial(draw, side=self.plan.side, colour_noise=self.colour_noise),
            assess,
            samples=self.drawings,
            steps=self.epochs * epoch_steps(self.drawings, BATCH_SIZE),
            batch_size=BATCH_SIZE,
            learning_rate=LEARNING_RATE,
            weight_decay=0,
            course="epochs",
        )


def draw(rng: np.random.Generator, count: int, side: int, colour_noise: float = 0) -> Arrays:
    scenes = [random_scene(Random(seed)) for seed in rng.integers(2**62, size=count).tolist()]
    pictures = np.stack([picture(drawing_of(scene), side) for scene in scenes])
    if colour_noise:
        vividness = np.ptp(pictures, axis=3, keepdims=True).clip(0, 64) / 64  # paper and outlines stay as they are
        pictures = (pictures + vividness * rng.normal(0, colour_noise, (count, 1, 1, 3))).clip(0, 255).astype(np.uint8)
    return {"pictures": pictures, "classes": np.stack([classes_of(scene) for scene in scenes])}


def random_scene(rng: Random) -> Scene:
    """Objects in the places that one of the paper's families gives them, each with traits of its own."""
    design = PAPER_FAMILIES[rng.choice(DEFAULT_FAMILIES)](rng, rng.randint(1, 3))
    pieces = [piece for category in design for piece in category.pieces]
    if len(pieces) == 1:
        return (_repainted(rng, replace(pieces[0], size=rng.choice([pieces[0].size, *SIZES])), behind=False),)
    behind = [_repainted(rng, piece, behind=True) for piece in pieces if piece.layer == "background"]
    small = (piece for piece in pieces if piece.layer != "background" and rng.random() < PRESENT_CHANCE)
    return (*behind, *(_repainted(rng, piece, behind=False) for piece in small))


def classes_of(scene: Scene) -> NDArray[np.int64]:
    """As (SLOTS, traits)."""
    classes = np.full((SLOTS, len(TRAITS)), ABSENT)
    for piece in scene:
        classes[slot(piece)] = [values.index(getattr(piece, trait)) for trait, values in TRAITS.items()]
    return classes


def slot(piece: Piece) -> int:
    """As `SLOTS` describes it."""
    if piece.place == CENTRE:
        return SLOTS - 1 if piece.size > MAX_SMALL else 0
    turn = math.atan2(piece.place.x, -piece.place.y) / math.tau % 1
    return SLOTS - 1 if math.isclose(turn, 0.5) else round(turn * (SLOTS - 1))


def assess(network: nn.Module, batch: Batch) -> dict[str, Tensor]:
    """The loss is the sum of the thirty heads' own. A trait counts only where its object is present."""
    logits = network(_augmented(batch["pictures"]) if network.training else batch["pictures"])
    present = batch["classes"][:, :, 0] != ABSENT  # (batch, SLOTS)
    presence = logits[PRESENCE].squeeze(2)
    losses = {PRESENCE: functional.binary_cross_entropy_with_logits(presence, present.float(), reduction="none")}
    right = {PRESENCE: (presence > 0) == present}
    for trait, classes in zip(TRAITS, batch["classes"].unbind(2), strict=True):
        losses[trait] = functional.cross_entropy(logits[trait].transpose(1, 2), classes, reduction="none")
        right[trait] = (logits[trait].argmax(2) == classes) | ~present
    measures = {"loss": torch.stack(list(losses.values())).mean(1).sum()}
    if network.training:
        return measures
    measures[WHOLE_CELL] = torch.stack(list(right.values()), 2).flatten(1).all(1)
    for head in HEADS:
        counted = torch.ones_like(present) if head == PRESENCE else present
        measures[head] = right[head][counted]
        for index in range(SLOTS):
            for kind, values in (("loss", losses), ("accuracy", right)):
                measures[measure_name(kind, index, head)] = values[head][counted[:, index], index]
    return measures


def measure_name(kind: str, index: int, head: str) -> str:
    """Of the "loss" or "accuracy" of one slot's head."""
    return f"object {index + 1} {head} {kind}"


def _repainted(rng: Random, piece: Piece, behind: bool) -> Piece:
    shape = rng.choice(SHAPES)
    return replace(
        piece,
        shape=shape,
        colour=rng.choice(list(TINTS if behind else HUES)),
        fill=rng.choice(FILLS[1:]) if not behind and rng.random() < PATTERN_CHANCE else "solid",
        rotation=rng.choice(ANGLES) if shape in POINTED else 0,
    )


def _augmented(pictures: Tensor) -> Tensor:
    """The paper's "data rotations and value scaling": each picture is tilted and dimmed a little."""
    # Drawn on the CPU, whose random numbers a checkpoint holds.
    tilt, zoom, dimming = torch.empty(3, len(pictures)).uniform_(-1, 1).to(pictures.device, non_blocking=True)
    cos, sin = ((1 + MAX_ZOOM * zoom) * wave(MAX_TILT * tilt) for wave in (torch.cos, torch.sin))
    moves = torch.stack([cos, -sin, 0 * cos, sin, cos, 0 * cos], dim=1).view(-1, 2, 3)
    planes = pictures.permute(0, 3, 1, 2).float()  # (batch, 3, side, side)
    grid = functional.affine_grid(moves, list(planes.shape), align_corners=False)
    tilted = functional.grid_sample(planes, grid, padding_mode="border", align_corners=False)
    brightness: Tensor = 1 - MAX_DIMMING * dimming.clamp(min=0)
    return tilted.permute(0, 2, 3, 1).contiguous() * brightness.view(-1, 1, 1, 1)
