"""What each cell of a lattice holds: a drawing, a frame, nothing, or a sign that it is the blank."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from autorel_observer.sheet.bounds import table
from autorel_observer.sheet.layout.blanks import SPECKS, Signs
from autorel_observer.sheet.layout.lattice import Lattice
from autorel_observer.sheet.rect import Rect
from autorel_observer.sheet.scanning.ink import Ink

INNER, CORE = 0.4, 0.2
ZONES = np.array(
    [
        [-0.5, -0.5, 0.5, 0.5],  # the whole cell
        [-INNER, -INNER, INNER, INNER],  # what is clear of its frame
        [-CORE, -CORE, CORE, CORE],
        [-0.18, -0.33, 0.18, 0.33],  # the room of one character
        [-0.25, -0.53, 0.25, -0.45],  # the middle of each side
        [-0.25, 0.45, 0.25, 0.53],
        [-0.53, -0.25, -0.45, 0.25],
        [0.45, -0.25, 0.53, 0.25],
    ]
)
TO_ZONES = np.vstack([np.tile(np.eye(2), 2 * len(ZONES)), np.tile(np.eye(2), 2 * len(ZONES)) * ZONES.ravel()])
"""From a cell's centre and size to the bounds of all its zones."""
SMALLEST_CUTOUT = 0.62
"""Of a cell. A smaller empty outline is a figure."""
GAP_SIGN = 0.7
"""A line to write on has less than this share of any figure's ink."""
BESIDE_QUESTION = 5
"""A cell asks if its core has no more than this many times the ink of its question mark: room for a ring."""


class Content(NamedTuple):
    """Of one cell."""

    amount: float
    """Of edge pixels, the frame's included."""
    sides: int
    """How many of its sides have ink running along them."""
    empty: bool
    asks: bool
    """Whether it holds a question mark and little else."""
    shaded: bool
    """Whether it is a plain tile, darker than the paper."""
    cut_out: bool
    """Whether it is an empty outline."""
    underlined: bool
    """Whether it ends a frameless row, with only a little ink and none in its core: a line to write on."""
    lettered: bool
    """Whether it is the last and holds the least ink, and that in the room of one character."""
    tiny: bool
    """Whether all its ink lies in its core."""
    outline: float
    """The height of an empty outline in it, or 0."""


class Zones(NamedTuple):
    """The ink in each of ZONES of one cell."""

    whole: float
    inner: float
    core: float
    character: float
    top: float
    bottom: float
    left: float
    right: float


def ink_by_zone(ink: Ink, lattices: list[Lattice]) -> list[list[Zones]]:
    """For each cell of many lattices at once, which takes hardly longer than for one."""
    cells = table(centre + lattice.size for lattice in lattices for centre in lattice.centres)
    amounts = ink.amounts.within_each(cells.dot(TO_ZONES).reshape(-1, 4))
    zones = map(Zones._make, amounts.reshape(-1, len(ZONES)).tolist())
    return [list(islice(zones, len(lattice.centres))) for lattice in lattices]


def look_into(
    ink: Ink, lattice: Lattice, signs: Signs, cells: list[Zones], held: list[float] | None = None
) -> list[Content]:
    """`held` is the ink of each frameless cell's own marks, as opposed to a rule or a border that passes through."""
    side = min(lattice.size)
    specks = SPECKS * side
    amounts = [cell.whole for cell in cells]
    if held is None:
        empty = _empty_frames(cells, side)
    else:
        amounts = list(map(min, amounts, held))
        empty = [amount < specks for amount in amounts]
    sides = [(it.top >= specks) + (it.bottom >= specks) + (it.left >= specks) + (it.right >= specks) for it in cells]
    tiny = [amount <= cell.core + specks for amount, cell in zip(amounts, cells, strict=True)]
    plain = [cell.inner <= cell.character + specks for cell in cells]
    asked = zip(_asked(lattice, signs), cells, strict=True)
    asks = _if_rare([amount > 0 and cell.core <= BESIDE_QUESTION * amount + specks for amount, cell in asked])
    shaded = _if_rare([is_plain and _is_shaded(ink, lattice, k) for k, is_plain in enumerate(plain)])
    outlines = _outlines(lattice, signs, SMALLEST_CUTOUT * side)
    cut_out = _if_rare([height > 0 for height in outlines])
    is_row = held is not None and lattice.rows == 1
    others = [False] * (len(cells) - 1)
    underlined = [*others, is_row and _ends_in_a_line(cells, amounts, specks)]
    lettered = [*others, not empty[-1] and _ends_in_a_letter(cells, plain)]
    return list(map(Content, amounts, sides, empty, asks, shaded, cut_out, underlined, lettered, tiny, outlines))


def _empty_frames(cells: list[Zones], side: float) -> list[bool]:
    """Of two cells with nothing in the middle, one may have ink beside its frame."""
    specks = SPECKS * side
    least = min((cell.whole for cell in cells if cell.inner < specks), default=0)
    return [cell.inner < specks and cell.whole <= least + 4 * side for cell in cells]


def _ends_in_a_line(cells: list[Zones], amounts: list[float], specks: float) -> bool:
    return cells[-1].core < specks < amounts[-1] < GAP_SIGN * min(amounts[:-1], default=0)


def _ends_in_a_letter(cells: list[Zones], plain: list[bool]) -> bool:
    if not plain[-1]:
        return False
    barest = min(cell.inner for cell in cells)
    return _if_rare([is_plain and cell.inner == barest for cell, is_plain in zip(cells, plain, strict=True)])[-1]


def _outlines(lattice: Lattice, signs: Signs, smallest: float) -> list[float]:
    heights = [0.0] * len(lattice.centres)
    for cutout in signs.cutouts:
        if min(cutout.width, cutout.height) > smallest:
            for cell in _centred_on(lattice, cutout):
                heights[cell] = max(heights[cell], cutout.height)
    return heights


def _asked(lattice: Lattice, signs: Signs) -> list[float]:
    """The ink of the question marks in each cell."""
    amounts, (width, height) = [0.0] * len(lattice.centres), lattice.size
    for question, amount in signs.questions:
        if question.width <= width and question.height <= height:
            for cell in _centred_on(lattice, question):
                amounts[cell] += amount
    return amounts


def _centred_on(lattice: Lattice, sign: Rect) -> list[int]:
    """The cells whose core holds the middle of the sign."""
    (x, y), across, down = sign.middle, CORE * lattice.size[0], CORE * lattice.size[1]
    return [k for k, at in enumerate(lattice.centres) if abs(at[0] - x) <= across and abs(at[1] - y) <= down]


def _is_shaded(ink: Ink, lattice: Lattice, cell: int) -> bool:
    """Whether it is darker than the paper at two opposite corners."""
    (x, y), across, down = lattice.centres[cell], INNER * lattice.size[0], INNER * lattice.size[1]
    return not (ink.is_paper(x - across, y - down) or ink.is_paper(x + across, y + down))


def _if_rare(flags: list[bool]) -> list[bool]:
    """A sign that is in a quarter of the cells or more, and not in one alone, is a figure."""
    count = sum(flags)
    return flags if count <= 1 or count < len(flags) / 4 else [False] * len(flags)
