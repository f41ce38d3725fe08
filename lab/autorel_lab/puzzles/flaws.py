"""Spoils a fair puzzle in one known way, to measure the audit. Like the generator, it never calls the solver."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from operator import mul
from random import Random

from autorel_common.audit import Flaw
from autorel_lab.puzzles.families import PLAIN, POLYGONS, ROOMY, Choices
from autorel_lab.puzzles.generated import GeneratedPuzzle
from autorel_lab.puzzles.generator import DEFAULT_SETTINGS, make_puzzle
from autorel_lab.puzzles.patterns import SET_OPERATORS, Members, transposed
from autorel_lab.puzzles.pieces import Piece, Scene
from autorel_observer.paper.vocabulary import FILLS, HUES, POINTED, TINTS

CONFUSABLE = (
    ("union", "symmetric difference"),
    ("complement of union", "complement of symmetric difference"),
    ("symmetric difference", "complement of intersection"),
)
"""Pairs of set operators that agree on many rows."""
NOISE: Choices = {"fill": FILLS[:3], "colour": tuple(HUES)[:3], "size": (68, 80, 92)}
"""Values for a trait that varies with no rule."""
RELATIONS = ((1, 1, -1), (1, -1, -1), (1, -1, 1), (1, -2, 1), (1, 0, -1), (0, 1, -1))
"""Weights of three values, whose total is alike in all lines under a sum, a difference, a progression or a copy."""
SHRUNK = 0.75


@dataclass(frozen=True)
class KeyedPuzzle:
    """A puzzle with the key that its author gives, which may be wrong."""

    puzzle: GeneratedPuzzle
    key: int
    variant: str = "fair"
    culprits: frozenset[int] = frozenset()
    """The options that a finding must name."""


def make_item(seed: int | str, flaw: Flaw | None) -> KeyedPuzzle:
    """A puzzle of the default mix. The same seed and flaw give the same item."""
    if flaw is None:
        puzzle = make_puzzle(seed)
        return KeyedPuzzle(puzzle, puzzle.answer)
    return PLANTERS[flaw](Random(f"{seed}/{flaw}"), seed)


def _duplicate(rng: Random, seed: int | str) -> KeyedPuzzle:
    puzzle = make_puzzle(seed)
    lost = rng.choice(_wrong(puzzle))
    copied = rng.choice([index for index in range(1, len(puzzle.options) + 1) if index != lost])
    variant = "copy of the key" if copied == puzzle.answer else "copy of a wrong option"
    spoilt = _with_option(puzzle, lost, puzzle.options[copied - 1])
    return KeyedPuzzle(spoilt, puzzle.answer, variant, frozenset([lost, copied]))


def _broken_key(rng: Random, seed: int | str) -> KeyedPuzzle:
    """The key names the wrong option, or was drawn with a slip so that no option is right."""
    if rng.random() < 0.5:
        puzzle = make_puzzle(seed)
        return KeyedPuzzle(puzzle, rng.choice(_wrong(puzzle)), "another option is right", frozenset([puzzle.answer]))
    puzzle = make_puzzle(seed, DEFAULT_SETTINGS.model_copy(update={"options": DEFAULT_SETTINGS.options + 1}))
    options = [puzzle.options[index - 1] for index in _wrong(puzzle)]
    return KeyedPuzzle(replace(puzzle, options=options), rng.randint(1, len(options)), "no option is right")


def _second_answer(rng: Random, seed: int | str) -> KeyedPuzzle:
    puzzle = make_puzzle(seed)
    members = _members(puzzle)
    grid, second = _two_operators(rng, puzzle, members) if members else _free_trait(rng, puzzle)
    rival = rng.choice(_wrong(puzzle))
    right = {puzzle.answer: grid[-1][-1], rival: second}
    # A wrong option that has become right, like the former key, gives way to the new key with a change.
    taken = {frozenset(scene) for scene in (*right.values(), puzzle.grid[-1][-1])}
    spares = {frozenset(scene): scene for scene in (*puzzle.options, *_changes(rng, puzzle, grid[-1][-1]))}
    wrong = (scene for pieces, scene in spares.items() if pieces not in taken)
    options = [right.get(index) or next(wrong) for index in range(1, len(puzzle.options) + 1)]
    variant = "two operators fit" if members else "a trait has no rule"
    return KeyedPuzzle(replace(puzzle, grid=grid, options=options), puzzle.answer, variant, frozenset([rival]))


def _two_operators(rng: Random, puzzle: GeneratedPuzzle, members: list[Piece]) -> tuple[list[list[Scene]], Scene]:
    """A grid whose full rows fit two set operators that part ways in the last, and what the second one gives."""
    everything = frozenset(range(len(members)))
    first, second = (SET_OPERATORS[name] for name in rng.sample(rng.choice(CONFUSABLE), 2))

    def row(agreeing: bool) -> list[Members]:
        while True:
            sets = [frozenset(m for m in everything if rng.random() < 0.5) for _ in puzzle.grid[1:]]
            results = first(sets, everything), second(sets, everything)
            if all([*sets, *results]) and len({*sets, results[0]}) > 2 and (results[0] == results[1]) == agreeing:
                return [*sets, *results]

    def scene(old: Scene, chosen: Members) -> Scene:
        return (*(piece for piece in old if piece not in members), *(members[m] for m in sorted(chosen)))

    rows: list[list[Members]] = [[]]
    while frozenset().union(*(cell for each in rows[:-1] for cell in each)) != everything or _repeats(rows):
        rows = [row(agreeing=True) for _ in puzzle.grid[1:]] + [row(agreeing=False)]
    grid = [list(map(scene, old, new)) for old, new in zip(puzzle.grid, rows, strict=True)]
    return grid, scene(puzzle.grid[-1][-1], rows[-1][-1])


def _repeats(rows: list[list[Members]]) -> bool:
    """Whether two rows hold the same sets, which would suggest a distribution."""
    return len({frozenset(row) for row in rows}) < len(rows)


def _free_trait(rng: Random, puzzle: GeneratedPuzzle) -> tuple[list[list[Scene]], Scene]:
    """A grid in which a trait of the rearmost piece varies at random, and the key with another value of it."""
    free = [trait for trait in NOISE if trait not in {rule.trait for rule in puzzle.rules}]
    trait = "size" if puzzle.grid[0][0][0].layer == "background" else rng.choice(free)  # backgrounds stay plain

    def painted(scene: Scene, level: int) -> Scene:
        return (replace(scene[0], **{trait: NOISE[trait][level]}), *scene[1:])

    levels = range(len(NOISE[trait]))
    while True:
        table = [[rng.choice(levels) for _ in row] for row in puzzle.grid]
        if not _alike(*table[:2]) and not _alike(*transposed(table)[:2]):
            break
    other = rng.choice([level for level in levels if level != table[-1][-1]])
    grid = [list(map(painted, row, values)) for row, values in zip(puzzle.grid, table, strict=True)]
    return grid, painted(grid[-1][-1], other)


def _alike(first: list[int], second: list[int]) -> bool:
    """Whether two lines could pass for a rule: they have as many different values, or the same sum or step."""
    gaps = [a - b for a, b in zip(first, second, strict=True)]
    return len(set(first)) == len(set(second)) or any(sum(map(mul, weights, gaps)) == 0 for weights in RELATIONS)


def _guessable(rng: Random, seed: int | str) -> KeyedPuzzle:
    """Each wrong option is the key with one change."""
    puzzle = make_puzzle(seed)
    key = puzzle.options[puzzle.answer - 1]
    changes = _changes(rng, puzzle, key)
    options = [each if each == key else next(changes) for each in puzzle.options]
    return KeyedPuzzle(replace(puzzle, options=options), puzzle.answer, "each wrong option has one change")


def _changes(rng: Random, puzzle: GeneratedPuzzle, key: Scene) -> Iterator[Scene]:
    """The key with one thing changed, in a trait that is drawn by lot each time."""
    kinds = [kind for layer in dict.fromkeys(piece.layer for piece in key) for kind in _repaintings(puzzle, key, layer)]
    members = _members(puzzle)
    rest = [piece for piece in key if piece not in members]
    toggled = [(*rest, *(each for each in members if (each in key) != (each == piece))) for piece in members]
    kinds.append([scene for scene in toggled if len(scene) > len(rest)])
    while kinds := [kind for kind in kinds if kind]:
        kind = rng.choice(kinds)
        yield kind.pop(rng.randrange(len(kind)))


def _repaintings(puzzle: GeneratedPuzzle, key: Scene, layer: str | None) -> Iterator[list[Scene]]:
    """For each trait, the key with other values of it in one layer."""
    first = next(piece for piece in key if piece.layer == layer)
    shown = {piece.shape for row in puzzle.grid for scene in row for piece in scene if piece.layer == layer}
    choices: Choices = {
        "shape": next(shapes for shapes in (POINTED, PLAIN, ROOMY, POLYGONS) if shown <= set(shapes)),
        "colour": list(TINTS if first.colour in TINTS else HUES),
        "size": [round(SHRUNK * first.size)],
    }
    for trait, values in choices.items():
        scenes = (tuple(replace(p, **{trait: v}) if p.layer == layer else p for p in key) for v in values)
        yield [scene for scene in scenes if scene != key]


def _members(puzzle: GeneratedPuzzle) -> list[Piece]:
    """The pieces that come and go by a set operator, if any do."""
    if all(rule.trait != "presence" for rule in puzzle.rules):
        return []
    pieces = {piece for row in puzzle.grid for scene in row for piece in scene if piece.layer != "background"}
    return sorted(pieces, key=lambda piece: piece.place)


def _wrong(puzzle: GeneratedPuzzle) -> list[int]:
    return [index for index in range(1, len(puzzle.options) + 1) if index != puzzle.answer]


def _with_option(puzzle: GeneratedPuzzle, index: int, scene: Scene) -> GeneratedPuzzle:
    return replace(puzzle, options=[*puzzle.options[: index - 1], scene, *puzzle.options[index:]])


PLANTERS: dict[Flaw, Callable[[Random, int | str], KeyedPuzzle]] = {
    "duplicate options": _duplicate,
    "second answer": _second_answer,
    "key breaks a rule": _broken_key,
    "guessable key": _guessable,
}
