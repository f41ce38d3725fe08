"""Turns the records of each study into tables."""

from collections import Counter
from collections.abc import Iterable

from autorel_lab.puzzles import PAPER_FAMILIES, Settings
from autorel_lab.reproduction import published, traits
from autorel_lab.reproduction.guessers import guess
from autorel_lab.reproduction.misreading import WITH, WITHOUT, WRONG_CHANCE
from autorel_lab.reproduction.tables import Entry, Rate, Share, Table
from autorel_lab.reproduction.trials import ABLATED_MODES, MODES, OPTION_COUNTS, REMOVED_ATOMS, Outcome, Record, outcome

Sources = dict[str, list[Record]]
"""The records from "atoms" and from "pictures"."""

EXPLANATIONS = {
    Outcome.SEVERAL: "The key has a stable model, and so has another option: in the chosen split of the objects, "
    "each argument in which they differ keeps an operator either way.",
    Outcome.NONE: "With every option, the key included, each split has an argument that no operator fits.",
    Outcome.WRONG: "Another option has a stable model and the key has none: an argument lacks an operator with it.",
    Outcome.FAILED: "No puzzle was found in the picture, or a stage overran its deadline.",
}
MISREAD = "The observer misread an object. One wrong value is enough, since every argument must have an operator."
EXAMPLES = 5


def accuracy(sources: Sources) -> Table:
    rows: dict[str, list[Entry]] = {"The paper": [Rate(published.SOLVED[each]) for each in sources]}
    rows |= {f"mode={mode}": [_right(records, mode) for records in sources.values()] for mode in MODES}
    note = "As in the paper, a puzzle with no solution or with several is a miss. Its row is of its own 40,000 puzzles."
    return Table("accuracy", "Table 3: puzzles solved", note, ("Solver", *(f"From {each}" for each in sources)), rows)


def families(sources: Sources) -> Table:
    pairs = [(source, mode) for source in sources for mode in MODES]
    rows: dict[str, list[Entry]] = {
        family: [_right((each for each in sources[source] if each["family"] == family), mode) for source, mode in pairs]
        for family in PAPER_FAMILIES
    }
    columns = ("Family", *(f"{source.capitalize()}, {mode}" for source, mode in pairs))
    return Table("families", "Puzzles solved in each family", "By source and mode.", columns, rows)


def paper_misses(sources: Sources) -> Table:
    kinds: dict[tuple[str, Outcome, bool], dict[int, Record]] = {}
    for source, records in sources.items():
        for number, record in enumerate(records, 1):
            if (kind := outcome(record, "paper")) != Outcome.RIGHT:
                misread = any(right < total for right, total in record.get("traits", {}).values())
                kinds.setdefault((source, kind, misread), {})[number] = record
    rows: dict[str, list[Entry]] = {
        f"From {source}: {kind}{', after a misreading' * misread}": [
            len(missed),
            f"{MISREAD} Misread: {_listed(map(_misread_traits, missed.values()))}." if misread else _why(kind, missed),
            ", ".join(map(str, list(missed)[:EXAMPLES])),
        ]
        for (source, kind, misread), missed in sorted(kinds.items())
    }
    note = "The numbers are those of `autorel generate` with the same seed." if rows else "There were none."
    return Table("paper_misses", "The misses of mode=paper", note, ("Kind", "Misses", "Why", "Such as"), rows)


def trait_accuracy(records: list[Record]) -> Table:
    tallies = [record["traits"] for record in records if "traits" in record]
    papers = (Rate(sum(column) / len(column)) for column in zip(*published.ACCURACY, strict=True))
    rows: dict[str, list[Entry]] = {
        name.capitalize(): [sum((Share(*tally[name]) for tally in tallies), Share(0, 0)), paper]
        for name, paper in zip(traits.NAMES, papers, strict=True)
    }
    note = (
        "Every object of those sheets, by its likeliest reading. Rotation counts the shapes that have no symmetry of "
        "rotation. The paper's figure is the mean of its Table 2."
    )
    return Table("traits", "Traits read from pictures", note, ("Trait", "Ours", "The paper"), rows)


def removed_atoms(records: list[Record]) -> Table:
    rows = {f"{what.capitalize()} (`{name}`)": _in_modes(records, name) for name, what in REMOVED_ATOMS.items()}
    note = f"Every atom of one kind is taken out. The paper solves under {published.MOST_WITHOUT_ATOMS:.0%}."
    return Table("removed_atoms", "Atoms removed", note, _mode_columns("Without"), rows)


def option_counts(records: list[Record]) -> Table:
    rows = {f"{count} options": _in_modes(records, str(count)) for count in OPTION_COUNTS}
    note = "From atoms. The paper expects the misses to grow in proportion to the number of options."
    return Table("options", "More options", note, _mode_columns("With"), rows)


def revision(records: list[Record]) -> Table:
    note = (
        "From atoms, in mode=ranked. One trait that varies, of one object of the matrix or the key, is given a value "
        f"that other objects have, with a chance of {WRONG_CHANCE}. For revision, the true value comes second."
    )
    rows: dict[str, list[Entry]] = {name.capitalize(): [_right(records, name)] for name in (WITH, WITHOUT)}
    return Table("revision", "One misreading in each puzzle", note, ("Solver", "Solved"), rows)


def guessing(records: list[Record]) -> Table:
    described = [record for record in records if "features" in record]
    shares = guess([each["features"] for each in described], [each["answer"] for each in described])
    chance = 1 / Settings().options
    error = (chance * (1 - chance) / len(described)) ** 0.5
    note = f"On {len(described):,} puzzles. Chance is {chance:.1%}, with a standard error of {100 * error:.2f} points."
    rows: dict[str, list[Entry]] = {name: [Rate(share)] for name, share in shares.items()}
    return Table("guessing", "Guessers that see only the options", note, ("Guess", "Right"), rows)


def _right(records: Iterable[Record], key: str) -> Share:
    return Share.of(outcome(record, key) == Outcome.RIGHT for record in records)


def _in_modes(records: list[Record], name: str) -> list[Entry]:
    return [_right(records, f"{name} {mode}") for mode in ABLATED_MODES]


def _mode_columns(first: str) -> tuple[str, ...]:
    return first, *(f"mode={mode}" for mode in ABLATED_MODES)


def _why(kind: Outcome, missed: dict[int, Record]) -> str:
    unchecked = _listed(record.get("unchecked", []) for record in missed.values())
    return EXPLANATIONS[kind] + (f" The other option differs in: {unchecked}." if unchecked else "")


def _misread_traits(record: Record) -> list[str]:
    return [name for name, (right, total) in record["traits"].items() if right < total]


def _listed(groups: Iterable[list[str]]) -> str:
    counts = Counter(name for group in groups for name in group)
    return ", ".join(f"{name} ({count})" for name, count in counts.most_common())
