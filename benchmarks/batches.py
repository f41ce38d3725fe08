"""The commands that work through many items on all cores."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from autorel_lab.evaluation.items import find_items
from benchmarks.baseline import Baseline, baseline
from benchmarks.measuring import command, elapsed_ms, row, table

FEW = 4
"""Items in the run whose time is taken off a longer one's, to tell a command's rate from its start."""
COLUMNS = ("Command", "Seconds", "A second once started", "Baseline", "× baseline")


def rates(folders: list[Path], items: int) -> None:
    """It evaluates those folders that have enough items to outweigh the start, or else what it has generated."""
    table(f"Commands on {items} items, on all cores.", *COLUMNS)
    with TemporaryDirectory() as out, baseline() as yardstick:
        made, report, rate = Path(out, "generated"), Path(out, "report"), partial(_rate, yardstick, items)
        rate("generate", "generate", "--out", made, "--count")
        rate("audit", "audit", made, "--out", report, "--limit")
        for folder in [each for each in folders if len(find_items(each)) >= items] or [made, made / "symbolic"]:
            rate(f"eval {folder.name}", "eval", folder, "--restart", "--limit")


def _rate(yardstick: Baseline, items: int, name: str, *arguments: object) -> None:
    """The last argument is the option that takes the number of items."""
    runs = [partial(command, *arguments, count) for count in (FEW, items)]
    (short_ms, long_ms), baseline_ms = yardstick.beside(lambda: [elapsed_ms(run) for run in runs])
    if long_ms < 2 * short_ms:
        row(f"`autorel {name}`", long_ms / 1000, "Too few items to tell", "", "")
        return
    rate = 1000 * (items - FEW) / (long_ms - short_ms)
    row(f"`autorel {name}`", long_ms / 1000, rate, round(baseline_ms), rate * baseline_ms / 1000)
