"""Our own puzzles, put through the solver as far as their rules: what the weights of rules are fitted on."""

from functools import cache
from io import BytesIO
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np
from PIL import Image, ImageFilter

from autorel_common.encoding import Hierarchy
from autorel_common.errors import AutorelError
from autorel_common.observation import Observation
from autorel_common.pictures import Pictures
from autorel_common.puzzle import Puzzle
from autorel_encoder.encoder import Encoder
from autorel_lab.composed import composed_item, composed_symbolic
from autorel_lab.drawing.marks import Drawing, Pen, picture
from autorel_lab.puzzles import FAMILIES, Settings, make_puzzle
from autorel_lab.sheets import Item, compose, photographed, random_style
from autorel_observer.observer import Observer
from autorel_reasoner.features import Description, described
from autorel_reasoner.findings import Found, judge
from autorel_reasoner.reasoner import Reasoner

T = TypeVar("T")
SYMBOLIC, NAMED, LAWLESS = 0.2, 0.14, 0.1
"""The shares of puzzles that are symbolic, that are of the named families, and whose cells are shuffled."""
GLANCED = 0.65
"""The share of pictures that come as a file for each cell and get only a first look, which costs a tenth."""


class Trial(NamedTuple):
    """One reading of one puzzle."""

    rules: list[Description]
    keepers: list[int]
    options: list[int]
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
            source.grid = [
                cells[start : start + len(source.grid[0])] for start in range(0, len(cells), len(source.grid[0]))
            ]
    else:
        item = named.item() if named else composed_item(name)
        is_lawless, key = is_lawless and not item.surround, item.answer
        item = item._replace(cells=_shuffled(rng, list(item.cells), list(item.options))) if is_lawless else item  # type: ignore[arg-type]
        try:
            is_glanced_at = rng.random() < GLANCED and not (item.surround or item.seamless)
            source = _stages()[0].observe(*((_files(rng, item), "first") if is_glanced_at else (_sheet(rng, item),)))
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
    for reading in (encoding, *encoding.further[:1]):
        if rules := _stages()[1].find(reading).rules:
            options = list(range(1, len(source.options) + 1))
            found.append(
                Trial(described(rules, reading.hierarchy), [rule.keepers for rule in rules], options, key, not key)
            )
            found += [_without(key, rules, reading.hierarchy)] if key else []
    return [trial for trial in found if trial.rules]


def _without(key: int, rules: list[Found], hierarchy: Hierarchy) -> Trial:
    """Takes the key out of the rules and the hierarchy."""
    size = hierarchy.rows * hierarchy.cols
    for argument in hierarchy.arguments:
        del argument.values[size + key - 1]
    for each in hierarchy.objects:
        each.cell = 99 + size if each.cell == size + key else each.cell - (each.cell > size + key)
    for rule in rules:
        judge(rule, size)
    del hierarchy.options[key - 1]
    options = list(range(1, len(hierarchy.options) + 1))
    rules = [rule for rule in rules if rule.argument.basic or rule.keepers.bit_count() < len(options)]
    return Trial(described(rules, hierarchy), [rule.keepers for rule in rules], options, 0, False)


@cache
def _stages() -> tuple[Observer, Reasoner]:
    return Observer(), Reasoner()


def _settings(rng: Random) -> Settings:
    families = tuple(FAMILIES) if rng.random() < 0.4 else Settings().families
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


def _files(rng: Random, item: Item) -> Pictures:
    pen, side = Pen(width=rng.uniform(0.008, 0.02)), rng.randint(110, 200)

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
