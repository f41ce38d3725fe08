"""The families of puzzles. Each makes a design from a random source and a difficulty of 1, 2 or 3."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from autorel_lab.puzzles import patterns
from autorel_lab.puzzles.categories import MAX_COUNT, Category
from autorel_lab.puzzles.patterns import MOVES, SET_OPERATORS, Pattern
from autorel_lab.puzzles.pieces import CENTRE, Piece, Place, border, ring
from autorel_observer.paper.vocabulary import ANGLES, FILLS, HUES, POINTED, TINTS

Design = list[Category]
Family = Callable[[Random, int], Design]
Choices = Mapping[str, Sequence[Any]]
"""For each trait, the values that it may take."""

POLYGONS = ("triangle", "square", "pentagon", "hexagon", "heptagon", "octagon")
PLAIN = ("triangle", "square", "circle", "five-pointed star", "cross", "heart", "rhombus", "hexagon")
"""Easily told apart, even when small."""
ROOMY = ("square", "pentagon", "hexagon", "circle", "eight-pointed star")
"""With room inside for other pieces."""
CHIRAL = ("L", "right triangle", "flag", "hook", "key")
"""These also differ from their mirror images."""
SIZES = range(30, 91, 12)
OVERLAPPING_RINGS = {5: 0.23, 6: 0.27}
"""For each number of objects, the radius at which neighbours overlap and yet leave each other recognisable."""
COMPLEMENTS = [operator for operator in SET_OPERATORS if operator.startswith("complement")]


def latin_square(rng: Random, difficulty: int) -> Design:
    """One figure, with as many traits in a Latin square as the difficulty."""
    traits = rng.sample(["shape", "colour", "fill", "rotation"], difficulty)
    choices = _figure_choices(turns="rotation" in traits)
    rules = {trait: patterns.latin_square(_shuffled(rng, choices[trait])) for trait in traits}
    return [_category("the figure", Piece(size=76), rules, choices)]


def progression(rng: Random, difficulty: int) -> Design:
    """One figure that grows, turns or gains sides."""
    scales = {"size": patterns.progression(SIZES)} | rng.choice(
        [{"shape": patterns.progression(POLYGONS)}, {"rotation": patterns.turning(45)}]
    )
    rules = dict(rng.sample(list(scales.items()), min(difficulty, 2)))
    if difficulty == 3:
        rules["colour"] = patterns.latin_square(_shuffled(rng, HUES))
    choices = {"shape": POINTED if "rotation" in rules else PLAIN, "colour": list(HUES)}
    return [_category("the figure", Piece(size=76), rules, choices)]


def set_operation(operators: Sequence[str], rng: Random, difficulty: int) -> Design:
    """Up to six objects, of which the last cell of a row holds the union, the intersection and so on."""
    count = rng.choice([5, 6]) if difficulty == 2 else 3 + difficulty
    arrangements = [(ring(count, 0.3), 28, False)]
    if count < 6:
        arrangements.append(([*border(0.28)[1::2], CENTRE][:count], 32, False))
    if difficulty > 1:
        arrangements.append((ring(count, OVERLAPPING_RINGS[count]), 40, True))
    places, size, overlap = rng.choice(arrangements)
    pieces = [Piece(size=size, place=place) for place in places]
    distinct = ["shape", "colour"] if overlap else rng.sample(["shape", "colour"], rng.randint(0, 2))
    return [_members("the objects", rng, pieces, rng.choice(operators), distinct)]


def combination(rng: Random, difficulty: int) -> Design:
    """Three to five rules at once, on a background figure and on the objects in front of it."""
    turns = difficulty == 3 or (difficulty == 2 and rng.random() < 0.25)
    if rng.random() < 0.65:
        places = [*border(0.17)[1::2], CENTRE][: 5 if difficulty == 3 else 4]
        pieces = [Piece(size=20, place=place, layer="foreground") for place in places]
        distinct = rng.sample(["shape", "colour"], rng.randint(0, 2))
        front = _members("the foreground", rng, pieces, rng.choice(list(SET_OPERATORS)), distinct)
    else:
        choices = _figure_choices(turns=rng.random() < 0.4)
        del choices["fill"]
        front = _figure("the foreground", rng, Piece(size=36, layer="foreground"), choices, min(difficulty, 2))
    choices = {"shape": POINTED, "rotation": ANGLES} if turns else {"shape": ROOMY}
    choices["colour"] = list(TINTS)
    back = _figure("the background", rng, Piece(size=92, layer="background"), choices, max(difficulty, 2))
    return [back, front]


def counts(rng: Random, difficulty: int) -> Design:
    """Like objects whose number grows, adds up or is distributed."""
    numbers = range(1, MAX_COUNT + 1)
    rule = rng.choice(
        [patterns.progression(numbers), patterns.total(MAX_COUNT), patterns.latin_square(_shuffled(rng, numbers[:6]))]
    )
    objects = _figure("the objects", rng, Piece(size=22), {"shape": PLAIN, "colour": list(HUES)}, difficulty - 1)
    return [replace(objects, rules={"count": rule, **objects.rules})]


def track(rng: Random, difficulty: int) -> Design:
    """Marks that move round a track, each at its own pace."""
    lanes = [Place("outer track", 0, -0.38), Place("inner track", 0, -0.17)][: min(difficulty, 2)]
    circle = Category("the track", [Piece(size=55, fill="hollow")], {})
    marks = []
    for lane, shapes in zip(lanes, (PLAIN[:4], PLAIN[4:]), strict=False):
        rules = {"bearing": patterns.turning(45)}
        if difficulty == 3:
            rules["colour"] = patterns.latin_square(_shuffled(rng, HUES))
        choices = {"shape": shapes, "colour": list(HUES)}
        marks.append(_category(f"the mark on the {lane.name}", Piece(size=15, place=lane), rules, choices))
    return [circle, *marks]


def turns_and_mirrors(rng: Random, difficulty: int) -> Design:
    """A figure that is turned or mirrored from cell to cell. Its mirror image is among the near misses."""
    mirrors = _shuffled(rng, [move for move in MOVES if move.startswith("mirror")])
    rules = rng.choice([{"rotation": patterns.turning(45)}, {"pose": patterns.moved(mirrors)}])
    if difficulty > 1:
        rules["shape"] = patterns.constant(_shuffled(rng, CHIRAL))
    if difficulty > 2:
        rules["colour"] = patterns.latin_square(_shuffled(rng, HUES))
    choices = {"shape": CHIRAL, "colour": ["grey", *HUES]} | ({} if "pose" in rules else {"mirrored": [False, True]})
    return [_category("the figure", Piece(size=76), rules, choices)]


def nested(rng: Random, difficulty: int) -> Design:
    """Figures inside each other, each with rules of its own."""
    outer = Piece(size=90, fill="hollow", layer="outer")
    design = [_figure("the outer figure", rng, outer, {"shape": ROOMY}, 1)]
    if difficulty > 1:
        middle = Piece(size=54, layer="middle")
        design.append(_figure("the middle figure", rng, middle, {"shape": ROOMY, "colour": list(TINTS)}, 1))
    inner = Piece(size=28, layer="inner")
    choices = {"shape": PLAIN, "colour": list(HUES)}
    return [*design, _figure("the inner figure", rng, inner, choices, max(1, difficulty - 1))]


def overlay(rng: Random, difficulty: int) -> Design:
    """Line drawings that are laid over each other."""
    line = partial(Piece, "line", fill="hollow")
    strokes = [
        *(line(size=72, place=side, rotation=90 * (n % 2 == 0)) for n, side in enumerate(border(0.36)[::2])),
        *(line(size=51, place=side, rotation=135 - 90 * (n % 2)) for n, side in enumerate(border(0.18)[1::2])),
        *(line(size=102 if angle % 90 else 72, rotation=angle) for angle in range(0, 180, 45)),
        Piece(size=30, fill="hollow"),
    ]
    operator = rng.choice(["union", "intersection", "symmetric difference", "symmetric difference"])
    pieces = rng.sample(strokes, 3 + 2 * difficulty)
    return [Category("the strokes", pieces, {"presence": patterns.set_operation(operator, len(pieces))})]


def analogy(rng: Random, difficulty: int) -> Design:
    """A is to B as C is to the blank: the shape changes down the columns, and other traits along the rows."""
    changes = rng.sample([rng.choice(["pose", "pose", "fill"]), "colour", "size"], difficulty)
    choices: Choices = {
        "shape": CHIRAL if "pose" in changes else PLAIN,
        "colour": list(HUES),
        "fill": ["solid"] if "pose" in changes else FILLS,  # the chiral shapes are too thin for a pattern
        "size": SIZES[2::2],
    }
    rules = {"shape": patterns.constant(_shuffled(rng, choices["shape"]))}
    for trait in changes:
        if trait == "pose":
            rules[trait] = patterns.moved([rng.choice(list(MOVES))])
        else:
            rules[trait] = patterns.constant(_shuffled(rng, choices[trait]), "columns")
    return [_category("the figure", Piece(), rules, choices)]


def _figure_choices(turns: bool) -> dict[str, Sequence[Any]]:
    paint: dict[str, Sequence[Any]] = {"colour": list(HUES), "fill": FILLS}
    return paint | ({"shape": POINTED, "rotation": ANGLES} if turns else {"shape": PLAIN})


def _category(name: str, piece: Piece, rules: Mapping[str, Pattern], choices: Choices) -> Category:
    """The traits without a rule are fixed."""
    return Category(name, [piece], rules, {trait: values for trait, values in choices.items() if trait not in rules})


def _figure(name: str, rng: Random, piece: Piece, choices: Choices, rule_count: int) -> Category:
    """One piece, with that many of its traits under a rule."""
    rules = {}
    for trait in rng.sample(list(choices), min(rule_count, len(choices))):
        values = _shuffled(rng, choices[trait])
        other = patterns.turning(45) if trait == "rotation" else patterns.constant(values)
        rules[trait] = patterns.latin_square(values) if rng.random() < 0.65 else other
    return _category(name, piece, rules, choices)


def _members(name: str, rng: Random, pieces: list[Piece], operator: str, distinct: list[str]) -> Category:
    """Pieces that come and go by a set operator. They all differ in the `distinct` traits, and share the others."""
    choices: dict[str, Sequence[Any]] = {"shape": PLAIN, "colour": list(HUES)}
    for trait in distinct:
        values = _shuffled(rng, choices.pop(trait))
        pieces = [replace(piece, **{trait: value}) for piece, value in zip(pieces, values, strict=False)]
    return Category(name, pieces, {"presence": patterns.set_operation(operator, len(pieces))}, choices)


def _shuffled(rng: Random, values: Sequence[Any] | Mapping[str, Any]) -> list[Any]:
    return rng.sample(list(values), len(values))


PAPER_FAMILIES: dict[str, Family] = {
    "latin-square": latin_square,
    "union": partial(set_operation, ["union"]),
    "intersection": partial(set_operation, ["intersection"]),
    "symmetric-difference": partial(set_operation, ["symmetric difference"]),
    "complement": partial(set_operation, COMPLEMENTS),
    "progression": progression,
    "combination": combination,
}
FAMILIES: dict[str, Family] = {
    **PAPER_FAMILIES,
    "counts": counts,
    "track": track,
    "turns-and-mirrors": turns_and_mirrors,
    "nested": nested,
    "overlay": overlay,
    "analogy": analogy,
}
