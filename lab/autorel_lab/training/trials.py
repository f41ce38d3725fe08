"""Our own puzzles, put through the solver as far as their rules: what the weights of rules are fitted on."""

from dataclasses import replace
from functools import cache
from io import BytesIO
from random import Random
from typing import Any, NamedTuple, TypeVar

import numpy as np
from PIL import Image, ImageFilter

from autorel_common.encoding import Hierarchy
from autorel_common.errors import AutorelError
from autorel_common.observation import Look, Observation
from autorel_common.pictures import Pictures
from autorel_common.puzzle import Puzzle
from autorel_encoder.encoder import Encoder
from autorel_lab.composed import composed_item, composed_symbolic
from autorel_lab.drawing.marks import Drawing, Pen, picture, turn
from autorel_lab.puzzles import FAMILIES, Settings, make_puzzle
from autorel_lab.sheets import Item, compose, photographed, random_style
from autorel_observer.observer import Observer
from autorel_reasoner.features import described
from autorel_reasoner.findings import Found, judge
from autorel_reasoner.reasoner import Reasoner
from autorel_reasoner.weights import Evidence, evidence_of

T = TypeVar("T")
SYMBOLIC, NAMED, LAWLESS = 0.5, 0.28, 0.11
"""The shares of puzzles that are symbolic, that are of the named families, and whose cells are shuffled."""
GLANCED, ON_A_SHEET = 0.45, 0.4
"""The share of pictures that get only a first look, which costs a fifth, and of the others that come as one sheet."""
ROUGH, COPIED = 0.25, 0.25
"""The shares that are drawn as if by hand, and in which a wrong option is a copy of a cell."""


class Trial(NamedTuple):
    """One reading of one puzzle."""

    kinds: list[str]
    """Those that the evidence numbers."""
    evidence: Evidence
    key: int
    """0 if no option is right."""
    is_lawless: bool
    """Whether the matrix has no rule that could say so."""


def trials(seed: int, number: int) -> list[Trial]:
    """Of one puzzle: each reading as it is, and with the key taken out of its options."""
    rng = Random(f"trial {seed}/{number}")
    is_lawless, name = rng.random() < LAWLESS, f"{seed}/{number}"
    named = make_puzzle(name, _settings(rng)) if rng.random() < NAMED else None
    source: Puzzle | Observation
    if rng.random() < SYMBOLIC:
        source, key = (named.symbolic(), named.answer) if named else composed_symbolic(name)
        if is_lawless:
            cells = _shuffled(rng, [cell for row in source.grid for cell in row], source.options)
            if rng.random() < 0.5:  # every trait is noise
                count, names = rng.choice([3, 5, 8, 20]), "xyzw"[: rng.randint(1, 4)]
                noise: list[Any] = [[{name: rng.randrange(count) for name in names}] for _ in [*cells, *source.options]]
                cells, source.options[:] = [cell and noise.pop() for cell in cells], noise[: len(source.options)]
                source.traits, source.categories = {}, type(source.categories)()
            source.grid = [
                cells[start : start + len(source.grid[0])] for start in range(0, len(cells), len(source.grid[0]))
            ]
    else:
        item = named.item() if named else composed_item(name)
        is_lawless, key = is_lawless and not item.surround, item.answer
        item = item._replace(cells=_shuffled(rng, list(item.cells), list(item.options))) if is_lawless else item  # type: ignore[arg-type]
        is_design = bool(item.surround or item.seamless)
        item = _with_a_copy(rng, item) if rng.random() < COPIED and not (is_design or is_lawless) else item
        item = _roughened(rng, item) if rng.random() < ROUGH * (1 + item.seamless) and not item.surround else item
        look: Look = "first" if rng.random() < GLANCED and not is_design else "all"
        is_on_a_sheet = is_design or (look == "all" and rng.random() < ON_A_SHEET)
        try:
            source = _stages()[0].observe(_sheet(rng, item) if is_on_a_sheet else _files(rng, item), look)
        except AutorelError:
            return []
        if (len(source.cells), len(source.options), source.blank - 1) != (
            len(item.cells),
            len(item.options),
            item.cells.index(None),
        ):
            return []
    return trials_of(source, 0 if is_lawless else key)


def trials_of(source: Puzzle | Observation, key: int) -> list[Trial]:
    encoding, found = Encoder().encode(source), []
    for reading in (encoding, *encoding.further):
        if rules := _stages()[1].find(reading).rules:
            found.append(_trial(rules, reading.hierarchy, key, not key))
            if key and (rules := _without(key, rules, reading.hierarchy)):
                found.append(_trial(rules, reading.hierarchy, 0, False))
    return found


def _trial(rules: list[Found], hierarchy: Hierarchy, key: int, is_lawless: bool) -> Trial:
    descriptions = described(rules, hierarchy)
    rows = {kind: row for row, kind in enumerate({kind: None for each in descriptions for kind in each.kinds})}
    evidence = evidence_of(descriptions, [rule.keepers for rule in rules], range(1, len(hierarchy.options) + 1), rows)
    return Trial(list(rows), evidence, key, is_lawless)


def _without(key: int, rules: list[Found], hierarchy: Hierarchy) -> list[Found]:
    """Takes the key out of the rules and the hierarchy."""
    size = hierarchy.rows * hierarchy.cols
    for argument in hierarchy.arguments:
        del argument.values[size + key - 1]
    for each in hierarchy.objects:
        each.cell = 99 + size if each.cell == size + key else each.cell - (each.cell > size + key)
    for rule in rules:
        judge(rule, size)
    del hierarchy.options[key - 1]
    return [rule for rule in rules if rule.argument.basic or rule.keepers.bit_count() < len(hierarchy.options)]


@cache
def _stages() -> tuple[Observer, Reasoner]:
    return Observer(), Reasoner()


def _settings(rng: Random) -> Settings:
    families = tuple(FAMILIES) if rng.random() < 0.5 else Settings().families
    return Settings(
        families=families,
        difficulty=rng.randint(1, 3),
        size=rng.choice([3] * 8 + [4, 5]),
        options=rng.choice([4, 6, 8]),
    )


def _shuffled(rng: Random, cells: list[T | None], options: list[T]) -> list[T | None]:
    """Each known cell is drawn by lot from the cells and the options."""
    stock = [*(cell for cell in cells if cell is not None), *options]
    return [None if cell is None else rng.choice(stock) for cell in cells]


def _with_a_copy(rng: Random, item: Item) -> Item:
    """In place of a wrong option, unless it could be taken for the key."""
    cell, key = rng.choice([each for each in item.cells if each is not None]), item.options[item.answer - 1]
    if isinstance(key, str) or sorted(len(mark.points) for mark in cell) == sorted(len(mark.points) for mark in key):
        return item
    wrong = rng.choice([k for k in range(len(item.options)) if k != item.answer - 1])
    return item._replace(options=[cell if k == wrong else each for k, each in enumerate(item.options)])


def _roughened(rng: Random, item: Item) -> Item:
    """Each drawing and each mark is a little off, and the options may have other lines and proportions."""
    slip, weight, stretch = (
        rng.uniform(0.003, 0.014),
        rng.choice([1, 0.6, 1.7]),
        rng.choice([1, 1, rng.uniform(0.88, 1.1)]),
    )

    def off(amount: float) -> complex:
        return complex(rng.gauss(0, amount), rng.gauss(0, amount))

    def rough(drawing: Drawing, weight: float = 1, stretch: float = 1) -> Drawing:
        factor, shift = rng.gauss(1, slip) * turn(rng.gauss(0, 80 * slip)), off(slip)
        marks = [mark.moved(factor, shift + off(slip / 3)) for mark in drawing]
        return [
            replace(
                mark, points=tuple(complex(p.real * stretch, p.imag) for p in mark.points), weight=mark.weight * weight
            )
            for mark in marks
        ]

    options = [each if isinstance(each, str) else rough(each, weight, stretch) for each in item.options]
    return item._replace(cells=[cell and rough(cell) for cell in item.cells], options=options)


def _files(rng: Random, item: Item) -> Pictures:
    pen = Pen(
        width=rng.uniform(0.008, 0.024) * rng.choice([1] * 15 + [2.5]),
        spacing=rng.uniform(0.04, 0.075),
        outlined=rng.random() < 0.75,
    )
    side = rng.randint(100, 200)

    def file(drawing: Drawing) -> bytes:
        Image.fromarray(picture(drawing, side, pen)).save(out := BytesIO(), "BMP")
        return out.getvalue()

    return Pictures(
        cells=tuple(file(each) for each in item.cells if each is not None),
        options=tuple(file(each) for each in item.options if not isinstance(each, str)),
        rows=len(item.cells) // item.cols,
        cols=item.cols,
        blank=item.cells.index(None) + 1,
    )


def _sheet(rng: Random, item: Item) -> Pictures:
    """Clean, as a JPEG, blurred or photographed."""
    sheet, file, wear = compose(item, random_style(rng, item)), BytesIO(), rng.random()
    image: Image.Image = (
        photographed(sheet, np.random.default_rng(rng.getrandbits(32))).image if wear < 0.03 else sheet.image
    )
    image = image.filter(ImageFilter.GaussianBlur(0.7)) if 0.03 < wear < 0.1 else image
    image.save(file, "JPEG" if wear < 0.3 else "BMP", quality=rng.randint(70, 92))
    return Pictures(image=file.getvalue())
