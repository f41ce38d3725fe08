"""Training of the observer's networks and of the reasoner's weights, on the project's own drawings."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from autorel_common.outputs import Outputs
from autorel_lab.training import glyphs, layout, rules
from autorel_lab.training.checkpoints import Checkpoint
from autorel_lab.training.courses import Measures, best_epoch
from autorel_lab.training.loop import fit
from autorel_lab.training.recipe import Recipe
from autorel_observer.inference import best_device
from autorel_observer.weights import save_weights, weights_file
from autorel_reasoner.weights import FILE as RULES_FILE

RECIPES = (layout.RECIPE, glyphs.GLYPH_RECIPE, glyphs.LINE_RECIPE)
"""Of the shipped weights."""
MIN_STEPS = 20
"""With fewer, a cycle's warm-up would be shorter than two steps."""
MIN_PUZZLES = 15
MIN_BATCHES = 2
"""One to train on, and one to hold out."""


def train(
    seed: int,
    out: Path,
    recipes: Sequence[Recipe] = RECIPES,
    effort: float = 1.0,
    force: bool = False,
    with_rules: bool = False,
) -> dict[str, Measures]:
    """Train each recipe's network and write its weights to the folder `out`. Returns their held-out measures.

    `effort` scales the samples and the steps: 1 gives the shipped weights, and 0.05 is a quick trial.
    After an interruption, the same call goes on where this one stopped.
    `with_rules` also fits the weights of rules, on what the observer sees with the weights that are in use.
    """
    outputs, measures, recipes = Outputs(out, force), {}, [_scaled(recipe, effort) for recipe in recipes]
    for recipe in recipes:
        outputs.claim(*_output(recipe, seed))
    puzzles = max(MIN_PUZZLES, round(rules.PUZZLES * effort))
    if with_rules:
        outputs.claim(f"train {seed} {puzzles}", RULES_FILE)
    with Progress(console=Console(stderr=True), refresh_per_second=4) as progress:
        for recipe in recipes:
            network, history = fit(recipe, seed, best_device(), out, progress)
            with outputs.writing(*_output(recipe, seed)) as draft:
                save_weights(network, recipe.name, draft.parent)
            best = best_epoch(history)
            epochs = {"epochs": len(history), "best epoch": best} if recipe.course == "epochs" else {}
            measures[recipe.name] = history[best - 1] | epochs
    if with_rules:
        weights, measures[rules.NAME] = rules.fitted(seed, puzzles)
        outputs.write(f"train {seed} {puzzles}", RULES_FILE, weights.dumped())
    for recipe in recipes:
        Checkpoint(recipe, seed, out).path.unlink()
    return measures


def _output(recipe: Recipe, seed: int) -> tuple[str, str]:
    """The command, which tells a quick trial from a full training, and the name of the file that it writes."""
    size = recipe.samples, recipe.steps, getattr(recipe.build, "args", ())
    return f"train {seed} {size}", weights_file(Path(), recipe.name).name


def _scaled(recipe: Recipe, effort: float) -> Recipe:
    samples = max(MIN_BATCHES * recipe.batch_size, round(recipe.samples * effort))
    least_steps = MIN_STEPS if recipe.course == "cycle" else 1
    return replace(recipe, samples=samples, steps=max(least_steps, round(recipe.steps * effort)))
