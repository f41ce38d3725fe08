"""The one training loop. What differs between networks is in their recipes."""

import time
from collections.abc import Iterator
from pathlib import Path

import torch
from rich.progress import Progress
from torch import Tensor, nn

from autorel_lab.training.checkpoints import Checkpoint, Standing, held_interruptions
from autorel_lab.training.courses import COURSES, Course, Measures, best_epoch
from autorel_lab.training.recipe import Batch, Recipe
from autorel_lab.training.samples import Samples
from autorel_observer.inference import tf32

SAVE_EVERY_S = 180
"""The most that a crash or a power cut can lose. An interruption loses nothing."""
STEPS_A_REPORT = 100
"""To read the loss is to wait for the GPU, which then idles until its next step has been launched."""


def fit(
    recipe: Recipe, seed: int, device: torch.device, folder: Path, progress: Progress
) -> tuple[nn.Module, list[Measures]]:
    """Train a network, or go on from the checkpoint in `folder`. Returns it with its measures after each epoch."""
    torch.manual_seed(seed)
    network, checkpoint = recipe.build().to(device), Checkpoint(recipe, seed, folder)
    standing = checkpoint.restore_network(network)
    if standing.finished:
        return network, standing.history
    samples = Samples(recipe, seed, device, progress)
    course = COURSES[recipe.course](recipe, network, samples, seed)
    checkpoint.restore_course(course)

    bar = progress.add_task(f"{recipe.name}: training", total=recipe.steps)
    saved_at = time.monotonic()
    with held_interruptions() as interrupted, tf32(True):
        for done, news in _steps(recipe, network, samples, course, standing):
            progress.update(bar, completed=done, description=f"{recipe.name}: {news}")
            if standing.finished or interrupted.is_set() or time.monotonic() > saved_at + SAVE_EVERY_S:
                checkpoint.save(network, course, standing)
                saved_at = time.monotonic()
            if interrupted.is_set():
                progress.console.print("Stopped. The same command goes on from here.")
                raise KeyboardInterrupt
    return network, standing.history


def _steps(
    recipe: Recipe, network: nn.Module, samples: Samples, course: Course, standing: Standing
) -> Iterator[tuple[int, str]]:
    """Trains, and keeps `standing` up to date. Wherever it can be saved, yields the steps done and a line to show."""
    while not standing.finished:
        epoch = len(standing.history)
        rows, title = course.rows(epoch), f"epoch {epoch + 1}"
        news = title
        network.train()
        for batch in samples.batches(rows[standing.step :]):
            loss = _learn(recipe.assess(network, batch)["loss"], course)
            standing.step += 1
            standing.loss_sum += loss.double()
            if standing.step % STEPS_A_REPORT == 0:
                news = f"{title}, loss {loss.item():.3f}"
            yield epoch * len(rows) + standing.step, news

        assessed, done = [], (epoch + 1) * len(rows)
        network.eval()
        for batch in course.held_out():
            with torch.no_grad():
                assessed.append(recipe.assess(network, batch))
            yield done, f"{title}, measuring"
        standing.history.append(_means(assessed))
        standing.finished = not course.goes_on(float(standing.loss_sum) / standing.step, standing.history)
        standing.step, standing.loss_sum = 0, 0
        _keep_the_best(network, standing)
        yield done, f"{title}, held-out loss {standing.history[-1]['loss']:.3f}"


def _learn(loss: Tensor, course: Course) -> Tensor:
    """Takes one step down the loss, and returns it without its graph."""
    course.optimiser.zero_grad()
    torch.autograd.backward(loss)
    course.step()
    return loss.detach()


def _keep_the_best(network: nn.Module, standing: Standing) -> None:
    """A training ends with its best epoch's weights: one held-out loss can be a hundred times its neighbours'."""
    if best_epoch(standing.history) == len(standing.history):
        standing.best = {key: tensor.to("cpu", copy=True) for key, tensor in network.state_dict().items()}
    if standing.finished and standing.best:
        network.load_state_dict(standing.best)
        standing.best = {}


def _means(assessed: list[Batch]) -> Measures:
    values = {name: torch.cat([batch[name].flatten() for batch in assessed]) for name in assessed[0]}
    return {name: float(each.float().mean()) for name, each in values.items() if len(each)}
