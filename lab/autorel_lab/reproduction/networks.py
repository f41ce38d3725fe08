"""Tables 1 and 2, and the ablations of section 4.1.3 that need a training each."""

import json
from dataclasses import replace
from pathlib import Path

from autorel_common.outputs import whole
from autorel_lab.reproduction import published
from autorel_lab.reproduction.tables import Beside, Entry, Loss, Rate, Table
from autorel_lab.training import train
from autorel_lab.training.courses import Measures
from autorel_lab.training.paper import HEADS, NAME, WHOLE_CELL, Run, measure_name

INTACT = "all layers, all drawings"
COLOUR_NOISE = 25


def variants(run: Run) -> dict[str, Run]:
    return {
        INTACT: run,
        "one convolution block": replace(run, plan=run.plan._replace(blocks=1)),
        "one dense layer": replace(run, plan=run.plan._replace(dense=1)),
        "one block and one dense layer": replace(run, plan=run.plan._replace(blocks=1, dense=1)),
        "half of the drawings": replace(run, drawings=run.drawings // 2),
        "a tenth of the drawings": replace(run, drawings=run.drawings // 10),
        "colour noise": replace(run, colour_noise=COLOUR_NOISE),
    }


def network_tables(run: Run, seed: int, out: Path, force: bool = False) -> list[Table]:
    """Trains each variant, unless `out` holds its measures from an earlier run of the same size."""
    folder = out / "networks" / f"{run.plan.side}px-{run.drawings}x{run.epochs}-seed{seed}"
    measures = {name: _trained(each, seed, folder, name, force) for name, each in variants(run).items()}
    size = f"{run.plan.side}×{run.plan.side} pixels, {run.drawings:,} drawings and at most {run.epochs} epochs"
    ablations = Table(
        "network",
        "The paper's network with fewer layers, less data and colour noise",
        f"With {size}, on each run's held-out fifth. The noise has a standard deviation of {COLOUR_NOISE} in 255. "
        "The paper gives no figures, and says that each change lowers the accuracy.",
        ("Network", WHOLE_CELL.capitalize(), *map(str.capitalize, HEADS), "Epochs"),
        {name: [*(Rate(each[key]) for key in (WHOLE_CELL, *HEADS)), each["epochs"]] for name, each in measures.items()},
    )
    return [*object_tables(measures[INTACT], f"With {size}"), ablations]


def object_tables(measures: Measures, size: str) -> list[Table]:
    """Tables 1 and 2 of one training, whose `size` begins the notes."""

    def table(number: int, kind: str, figure: type[float], papers: tuple[tuple[float, ...], ...]) -> Table:
        def entry(index: int, head: str, paper: float) -> Entry:
            ours = measures.get(measure_name(kind, index, head))
            return Beside(None if ours is None else figure(ours), figure(paper))

        return Table(
            f"object_{kind}",
            f"Table {number}: {kind} of the paper's network for each object and trait",
            f"{size}, on the held-out fifth of the drawings. In brackets, the paper's at its full size.",
            ("Object", *map(str.capitalize, HEADS)),
            {
                str(index + 1): [entry(index, head, paper) for head, paper in zip(HEADS, row, strict=True)]
                for index, row in enumerate(papers)
            },
        )

    return [table(1, "loss", Loss, published.LOSS), table(2, "accuracy", Rate, published.ACCURACY)]


def _trained(run: Run, seed: int, parent: Path, name: str, force: bool) -> Measures:
    folder = parent / name.replace(",", "").replace(" ", "-")
    record = folder / "measures.json"
    if not record.exists():
        measures = train(seed, folder, [run.recipe()], force=force)[NAME]
        with whole(record) as draft:
            draft.write_text(json.dumps(measures))
    return dict(json.loads(record.read_text()))
