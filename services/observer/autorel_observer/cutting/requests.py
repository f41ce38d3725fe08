"""Finds the puzzle in each form of request."""

from collections.abc import Sequence
from typing import NamedTuple

from autorel_common.base import MAX_OPTIONS, MAX_SIDE
from autorel_common.errors import NoPuzzleError, TooLargeError, UnreadableError
from autorel_common.pictures import Pictures, chosen
from autorel_observer.cutting.blocks import Block
from autorel_observer.decoding import decode
from autorel_observer.layout.finding import Layout, Wanted, layouts
from autorel_observer.layout.marks import Mark, Marker
from autorel_observer.page import Page

NO_MATRIX = (
    "No matrix of like cells with a blank was found in the picture. Crop it to the puzzle, or send the known cells "
    "as separate `cells` files in reading order, with an `options` file for each option."
)
NO_OPTIONS = "No set of like options was found in the one `options` picture. Send a file for each option."
AT_THE_EDGE = 0.95
"""A box that takes up this share of a file is its frame."""


class Found(NamedTuple):
    rows: int
    cols: int
    blank: int
    """Its index."""
    cells: Block | None
    """The known ones. None for a pattern with a hole."""
    options: Block | None
    option_marks: Sequence[Mark] = ()
    layout: Layout | None = None
    """Of the matrix, if it came as one picture."""


def found_in(pictures: Pictures, marker: Marker) -> Found:
    if len(pictures.options) > MAX_OPTIONS:
        raise TooLargeError(f"{len(pictures.options)} options were sent. Send at most {MAX_OPTIONS}.")
    if pictures.image is not None:
        layout = chosen(_find(decode({"the sheet": pictures.image}, paged=True), marker, "puzzle"), pictures.puzzle)
        return _of_layout(
            layout, Block.on_page(layout.page, layout.options, marker.text) if layout.options else None, layout.options
        )
    if pictures.matrix is not None:
        page, *others = decode({"the matrix": pictures.matrix} | _numbered("option", pictures.options))
        return _of_layout(_find([page], marker, "matrix")[0], *_sent_options(others, marker))
    rows, cols, blank = _grid(pictures)
    pages, known = (
        decode(_numbered("cell", pictures.cells) | _numbered("option", pictures.options)),
        len(pictures.cells),
    )
    cells, (options, marks) = Block.of_files(pages[:known]), _sent_options(pages[known:], marker)
    if options and not options.page and not cells.framed:  # a box that only the options have is a figure
        options.framed = bool(options.inner and options.inner[0].size.real > AT_THE_EDGE * options.outer[0].size.real)
    return Found(rows, cols, blank, cells, options, marks)


def _find(pages: list[Page], marker: Marker, wanted: Wanted) -> list[Layout]:
    if not any((page.pixels != page.pixels[0, 0]).any() for page in pages):
        raise NoPuzzleError("The picture is blank. Send one that shows the puzzle.")
    if not (found := [layout for page in pages for layout in layouts(page, marker, wanted)]):
        raise NoPuzzleError(NO_OPTIONS if wanted == "options" else NO_MATRIX)
    return found


def _of_layout(layout: Layout, options: Block | None, marks: Sequence[Mark]) -> Found:
    assert layout.matrix
    rows, cols, blank, cells = layout.matrix
    known = [mark for index, mark in enumerate(cells) if index != blank]
    return Found(rows, cols, blank, Block.on_page(layout.page, known) if known else None, options, marks, layout)


def _sent_options(pages: list[Page], marker: Marker) -> tuple[Block | None, Sequence[Mark]]:
    """From a file for each option, or from one picture of them all."""
    if len(pages) == 1:
        layout = _find(pages, marker, "options")[0]
        return Block.on_page(layout.page, layout.options, marker.text), layout.options
    return Block.of_files(pages, marker.text) if pages else None, ()


def _numbered(noun: str, files: tuple[bytes, ...]) -> dict[str, bytes]:
    return {f"{noun} {number}": data for number, data in enumerate(files, 1)}


def _grid(pictures: Pictures) -> tuple[int, int, int]:
    """The rows, the columns and the blank's index, for cells that were sent one by one."""
    (rows, cols, blank), known = pictures.grid(), len(pictures.cells)
    if not known or rows * cols != known + 1 or min(rows, cols) < 1:
        raise UnreadableError(
            f"{known} cells and a blank do not fill the grid. Send 3 cells for 2×2 or 8 for 3×3, "
            "or give `rows` and `cols`."
        )
    if max(rows, cols) > MAX_SIDE:
        raise TooLargeError(f"The grid is {rows}×{cols}. Send one of at most {MAX_SIDE} rows and {MAX_SIDE} columns.")
    if not 1 <= blank <= known + 1:
        raise UnreadableError(f"`blank` is {blank}. Give a position in reading order, from 1 to {known + 1}.")
    return rows, cols, blank - 1
