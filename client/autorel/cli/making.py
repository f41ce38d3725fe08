"""`autorel generate` and `autorel train`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from autorel.cli.shared import ForceOption, JobsOption, RayOption, errors_in_a_line

Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")]
Folder = Annotated[Path, typer.Option(file_okay=False, help="The folder to write to.")]
Side = Annotated[int | None, typer.Option(min=16, max=250, help="Pixels of the paper's network's pictures.")]
Drawings = Annotated[int | None, typer.Option(min=64, help="How many the paper's network is trained and measured on.")]
Epochs = Annotated[int | None, typer.Option(min=1, help="The most that the paper's network is trained for.")]


def generate(
    out: Folder,
    count: Annotated[int, typer.Option(min=1, help="How many puzzles.")] = 10,
    seed: Seed = 0,
    family: Annotated[list[str] | None, typer.Option(help="Only puzzles of this kind. May be repeated.")] = None,
    difficulty: Annotated[int, typer.Option(help="From 1 to 3.")] = 2,
    size: Annotated[int, typer.Option(help="Rows and columns, from 3 to 5.")] = 3,
    options: Annotated[int, typer.Option(help="Options for each puzzle.")] = 8,
    blank: Annotated[Literal["last", "anywhere"], typer.Option(help="Where the blank is.")] = "last",
    varied: Annotated[bool, typer.Option("--varied", help="Lay each sheet out in another style.")] = False,
    jobs: JobsOption = None,
    ray: RayOption = None,
    force: ForceOption = False,
) -> None:
    """Draw puzzle sheets, with their keys in items.jsonl."""
    from autorel_common.documents import validate
    from autorel_lab import puzzles

    asked = {"difficulty": difficulty, "size": size, "options": options, "blank": blank}
    with errors_in_a_line():
        settings = validate(puzzles.Settings, asked | ({"families": family} if family else {}), "request")
        puzzles.generate(count, seed, out, settings, varied, jobs, ray, force)
    typer.echo(f"Wrote {count} to {out}.")


def train(
    out: Folder = Path("weights"),
    seed: Seed = 0,
    network: Annotated[
        list[str] | None, typer.Option(help="Only this one: layout, glyphs, lines or rules; or paper. May be repeated.")
    ] = None,
    effort: Annotated[float, typer.Option(min=0, help="1 gives the shipped weights; 0.05 is a quick trial.")] = 1.0,
    side: Side = None,
    drawings: Drawings = None,
    epochs: Epochs = None,
    force: ForceOption = False,
) -> None:
    """Train the networks and the rules' weights on random drawings. After an interruption, the same command goes on."""
    from autorel_lab import training
    from autorel_lab.training import paper, rules

    recipes = {
        recipe.name: recipe for recipe in (*training.RECIPES, paper.Run().resized(side, drawings, epochs).recipe())
    }
    names = dict.fromkeys(network or [*(recipe.name for recipe in training.RECIPES), rules.NAME])
    if unknown := set(names) - {*recipes, rules.NAME}:
        raise typer.BadParameter(f"there is no network {min(unknown)!r}; choose from {', '.join(recipes)}, rules")
    if (side or drawings or epochs) and paper.NAME not in names:
        raise typer.BadParameter(f"--side, --drawings and --epochs need --network {paper.NAME}")
    with errors_in_a_line():
        measures = training.train(
            seed, out, [recipes[name] for name in names if name in recipes], effort, force, rules.NAME in names
        )
    if of_paper := measures.pop(paper.NAME, None):
        _tell_of_the_papers_network(of_paper, out)
    if measures:
        _tell_of_the_default_networks(measures, out)


def _tell_of_the_papers_network(measures: dict[str, float], out: Path) -> None:
    from autorel_lab.reproduction.networks import object_tables
    from autorel_lab.training.paper import NAME
    from autorel_observer.weights import weights_file

    for table in object_tables(measures, f"After epoch {measures['best epoch']}"):
        typer.echo(table.markdown())
    typer.echo(f"To use the weights: autorel --paper-weights {weights_file(out, NAME)} solve ...")


def _tell_of_the_default_networks(measures: dict[str, dict[str, float]], out: Path) -> None:
    from autorel_observer.weights import FOLDER_SETTING

    for name, measured in measures.items():
        typer.echo(f"{name}: " + ", ".join(f"{measure} {value:.3f}" for measure, value in measured.items()))
    typer.echo(f"To use the weights, set {FOLDER_SETTING}={out}")
