"""How many planted flaws the audit finds, and how often it faults a fair item."""

from collections import Counter, defaultdict

import typer
from rich.console import Console
from rich.progress import track

import autorel
from autorel_common.audit import Audit, Flaw
from autorel_lab.puzzles.files import png
from autorel_lab.puzzles.flaws import PLANTERS, KeyedPuzzle, make_item

FLAWS = tuple(PLANTERS)
FAIR = "none"
COLUMNS = ("Items", "Found", "Other findings", "Unexplained", "Failed")


def main(count: int = 1000, seed: int = 0, pictures: bool = False) -> None:
    """Every second item has one flaw, each kind in turn. With --pictures the audit gets PNG sheets, not true traits."""
    tallies: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    needs: dict[int, Counter[int]] = defaultdict(Counter)
    for number in track(range(count), "Auditing", console=Console(stderr=True)):
        flaw = FLAWS[number // 2 % len(FLAWS)] if number % 2 else None
        item = make_item(f"audit/{seed}/{number}", flaw)
        audit = audited(item, pictures)
        for variant in {"", item.variant if flaw else ""}:
            tallies[flaw or FAIR, variant].update(["Items", *outcomes(item, flaw, audit)])
        if audit and audit.difficulty and not flaw:
            needs[len(item.puzzle.rules)][audit.difficulty] += 1
    print(f"| Planted flaw | {' | '.join(COLUMNS)} |\n|---|{'--:|' * len(COLUMNS)}")
    for (name, variant), tally in sorted(tallies.items()):
        shares = [f"{tally[column]} ({tally[column] / tally['Items']:.1%})" for column in COLUMNS[1:]]
        print(f"| {variant or f'**{name}**'} | {tally['Items']} | {' | '.join(shares)} |")
    print("\n| Rules applied | Fair items by the difficulty reported |\n|--:|---|")
    for applied, found in sorted(needs.items()):
        print(f"| {applied} | {', '.join(f'{items} need {rules}' for rules, items in sorted(found.items()))} |")


def audited(item: KeyedPuzzle, pictures: bool) -> Audit | None:
    try:
        return autorel.audit(png(item.puzzle.sheet().image) if pictures else item.puzzle.symbolic(), key=item.key)
    except autorel.AutorelError:
        return None


def outcomes(item: KeyedPuzzle, flaw: Flaw | None, audit: Audit | None) -> list[str]:
    """A flaw is found only if a finding of its kind names the planted options. On a fair item, any is a false alarm."""
    if audit is None:
        return ["Failed"]
    holds = {
        "Found": any(each.flaw == flaw and item.culprits <= set(each.options) for each in audit.findings),
        "Other findings": any(each.flaw != flaw for each in audit.findings),
        "Unexplained": audit.status == "unexplained",
    }
    return [column for column, held in holds.items() if held]


if __name__ == "__main__":
    typer.run(main)
