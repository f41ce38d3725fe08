"""Training of the observer's networks, on the project's own drawings."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from autorel_lab.training import figures, glyphs
from autorel_lab.training.loop import Recipe, fit
from autorel_observer.weights import best_device, save_weights

RECIPES = (figures.RECIPE, glyphs.GLYPH_RECIPE, glyphs.LINE_RECIPE)
MIN_STEPS = 20
"""With fewer, the learning rate's warm-up would be shorter than two steps."""


def train(
    seed: int, out: Path, recipes: Sequence[Recipe] = RECIPES, effort: float = 1.0
) -> dict[str, dict[str, float]]:
    """Train each recipe's network and write its weights to the folder `out`. Returns their held-out measures.

    `effort` scales the samples and the steps: 1 gives the shipped weights, and 0.05 is a quick trial.
    """
    out.mkdir(parents=True, exist_ok=True)  # fail now, and not after minutes of training
    measures = {}
    with Progress(console=Console(stderr=True)) as progress:
        for recipe in recipes:
            network, measures[recipe.name] = fit(_scaled(recipe, effort), seed, best_device(), progress)
            save_weights(network, recipe.name, out)
    return measures


def _scaled(recipe: Recipe, effort: float) -> Recipe:
    samples = max(recipe.batch_size, round(recipe.samples * effort))
    return replace(recipe, samples=samples, steps=max(MIN_STEPS, round(recipe.steps * effort)))
