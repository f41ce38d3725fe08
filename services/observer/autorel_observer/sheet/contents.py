"""What each cell of a lattice holds: a drawing, a frame, nothing, or a sign that it is the blank."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from autorel_observer.sheet.blanks import Signs
from autorel_observer.sheet.ink import FAINTEST, Ink, around, middles, sizes, within
from autorel_observer.sheet.lattice import LEEWAY, Lattice
from autorel_observer.sheet.page import Floats

ZONES = np.array(
    [
        [-0.5, -0.5, 0.5, 0.5],  # the whole cell
        [-0.4, -0.4, 0.4, 0.4],  # what is clear of its frame
        [-0.2, -0.2, 0.2, 0.2],  # its core
        [-0.18, -0.33, 0.18, 0.33],  # the room of one character
        [-0.25, -0.53, 0.25, -0.45],  # the middle of each side
        [-0.25, 0.45, 0.25, 0.53],
        [-0.53, -0.25, -0.45, 0.25],
        [0.45, -0.25, 0.53, 0.25],
    ]
)
SPECKS = 0.1
"""A zone is bare if it has fewer edge pixels than this share of the cell's side."""
SMALLEST_CUTOUT = 0.62
"""Of a cell. A smaller empty outline is a figure."""

Flags = NDArray[np.bool_]


class Contents(NamedTuple):
    """An entry for each cell."""

    amounts: Floats
    """Of edge pixels, the frame's included."""
    sides: Flags
    """side × cell: whether ink runs there."""
    empty: Flags
    asks: Flags
    """Whether it holds a question mark and little else."""
    cut_out: Flags
    """Whether it is an empty outline or a plain, shaded tile."""
    lettered: Flags
    """Whether it is the last and holds the least ink, and that in the room of one character."""
    outlines: Floats
    """The height of an empty outline in it, or 0."""


def look_into(ink: Ink, lattice: Lattice, signs: Signs) -> Contents:
    side = float(lattice.size.min())
    specks = SPECKS * side
    zones = np.tile(lattice.centres, 2) + ZONES[:, None] * np.tile(lattice.size, 2)
    amounts, inner, core, character, *sides = ink.amounts(zones.reshape(-1, 4)).reshape(len(ZONES), -1)
    if lattice.kind == "spaced":
        amounts = np.minimum(amounts, held_amounts(lattice, ink.marks, ink.mark_amounts))
        empty = amounts < specks
    else:  # of two cells with nothing in the middle, one may have ink beside its frame
        empty = (inner < specks) & (amounts <= amounts[inner < specks].min(initial=np.inf) + 4 * side)
    cutouts = signs.cutouts[sizes(signs.cutouts).min(axis=1) > SMALLEST_CUTOUT * side]
    outlines = (_centred_in(cutouts, zones[2]) * sizes(cutouts)[:, 1]).max(axis=1, initial=0)
    is_plain = inner <= character + specks
    cut_out = _if_rare((outlines > 0) | (is_plain & _is_shaded(ink, zones[1])))
    asked = (_centred_in(signs.questions, zones[2]) & within(signs.questions, zones[0])) @ ink.amounts(signs.questions)
    asks = _if_rare((asked > 0) & (np.where(cut_out, core, inner) <= 1.6 * asked + specks))
    lettered = _if_rare(is_plain & (inner == inner.min())) & ~empty
    lettered[:-1] = False
    return Contents(amounts, np.array(sides) >= specks, empty, asks, cut_out, lettered, outlines)


def held_amounts(lattice: Lattice, marks: Floats, amounts: Floats) -> Floats:
    """The ink of the marks that lie in each frameless cell. A rule or a border that passes through is not its own."""
    return np.asarray(within(marks, around(lattice.centres, LEEWAY * lattice.size)) @ amounts)


def _centred_in(marks: Floats, zones: Floats) -> Flags:
    return within(np.tile(middles(marks), 2), zones)


def _is_shaded(ink: Ink, zones: Floats) -> Flags:
    """Which zones are darker than the paper at two opposite corners."""
    xs, ys = zones.reshape(-1, 2, 2).clip(0, np.array(ink.grey.shape[::-1]) - 1).astype(int).T
    return np.asarray(ink.grey[ys, xs].max(axis=0) < ink.paper - 2 * FAINTEST)


def _if_rare(flags: Flags) -> Flags:
    """A sign that is in a quarter of the cells or more, and not in one alone, is a figure."""
    count = int(np.count_nonzero(flags))
    return flags & (count == 1 or count < len(flags) / 4)
