"""From the pictures of a request, in any of its forms, to panels."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from autorel_common.base import MAX_OPTIONS, MAX_SIDE, Box, Caption
from autorel_common.errors import NoPuzzleError, UnreadableError
from autorel_common.pictures import Pictures
from autorel_observer.panels import Panels
from autorel_observer.sheet import layout
from autorel_observer.sheet.captions import read_labels
from autorel_observer.sheet.decoding import decode
from autorel_observer.sheet.ink import Ink
from autorel_observer.sheet.lattice import Lattice
from autorel_observer.sheet.light import evenly_lit
from autorel_observer.sheet.page import Floats, Page
from autorel_observer.sheet.register import registered
from autorel_observer.sheet.stack import Stack, stack_of_files, stack_of_frames, stack_of_marks
from autorel_observer.sheet.steady import owners, steadied
from autorel_observer.sheet.straighten import straightened
from autorel_observer.sheet.survey import Survey
from autorel_observer.text import TextReader

SEND_CELLS = (
    "Crop the picture to the puzzle, or send the known cells as separate `cells` files in reading order, "
    "with an `options` file for each option."
)


class Matrix(NamedTuple):
    rows: int
    cols: int
    blank: int
    """Its index in the stack."""
    stack: Stack
    boxes: list[Box | None]


class Options(NamedTuple):
    stack: Stack | None
    captions: list[Caption]


NO_OPTIONS = Options(None, [])


def cut_panels(pictures: Pictures, text: TextReader) -> Panels:
    """Decodes the pictures, finds the puzzle in them and cuts it up."""
    if len(pictures.options) > MAX_OPTIONS:
        raise UnreadableError(f"{len(pictures.options)} options were sent. Send at most {MAX_OPTIONS}.")
    whole = pictures.image if pictures.image is not None else pictures.matrix
    files = (
        [(f"cell {k}", data) for k, data in enumerate(pictures.cells, 1)] if whole is None else [("the puzzle", whole)]
    )
    pages = decode(files + [(f"option {k}", data) for k, data in enumerate(pictures.options, 1)])
    if pictures.image is not None:
        matrix, options = _from_sheet(pages[0], text)
    else:
        matrix = _from_cells(pages[: len(files)], pictures) if whole is None else _from_matrix(pages[0], text)
        options = _from_options(pages[len(files) :], text)
    options = _with_words(options, text)
    cells, choices = registered(matrix.stack, options.stack)
    return Panels(matrix.rows, matrix.cols, matrix.blank + 1, cells, matrix.boxes, choices, options.captions)


def _from_sheet(page: Page, text: TextReader) -> tuple[Matrix, Options]:
    ink, (matrix, *options) = _find(page, text, layout.sheets, "matrix of like cells with a blank")
    return _matrix(ink, matrix, text), _options(ink, options[0], text) if options else NO_OPTIONS


def _from_matrix(page: Page, text: TextReader) -> Matrix:
    ink, (matrix,) = _find(page, text, layout.matrices, "matrix of like cells with a blank")
    return _matrix(ink, matrix, text)


def _from_options(pages: list[Page], text: TextReader) -> Options:
    if not pages:
        return NO_OPTIONS
    if len(pages) > 1:
        return Options(stack_of_files([page.pixels for page in pages]), [Caption() for _ in pages])
    ink, (options,) = _find(pages[0], text, layout.option_sets, "set of like options")
    return _options(ink, options, text)


def _from_cells(pages: list[Page], pictures: Pictures) -> Matrix:
    count = len(pages) + 1
    rows = pictures.rows or (count // pictures.cols if pictures.cols else math.isqrt(count))
    cols = pictures.cols or count // rows
    blank = count if pictures.blank is None else pictures.blank
    if not pages or rows * cols != count or not 1 <= min(rows, cols) <= max(rows, cols) <= MAX_SIDE:
        raise UnreadableError(
            f"{len(pages)} cells and a blank do not fill the grid. Send 3 cells for 2×2 or 8 for 3×3, "
            f"or give `rows` and `cols`, each at most {MAX_SIDE}."
        )
    if not 1 <= blank <= count:
        raise UnreadableError(f"`blank` is {blank}. Give a position in reading order, from 1 to {count}.")
    stack = stack_of_files([page.pixels for page in pages])
    stack = replace(stack, pixels=np.insert(stack.pixels, blank - 1, 255, axis=0))
    return Matrix(rows, cols, blank - 1, stack, [None] * count)


def _find(page: Page, text: TextReader, choose: layout.Chooser, sought: str) -> tuple[Ink, tuple[Survey, ...]]:
    ink = Ink(replace(page, pixels=evenly_lit(page.pixels)))
    if not len(ink.marks):
        raise NoPuzzleError("The picture is blank. Send one that shows the puzzle.")
    if level := straightened(ink):
        ink = Ink(level)
    if not (found := layout.find_layout(ink, text, choose)):
        raise NoPuzzleError(f"No {sought} was found in the picture. {SEND_CELLS}")
    return ink, found


def _matrix(ink: Ink, found: Survey, text: TextReader) -> Matrix:
    lattice, blank = found.lattice, found.blank[0]
    stack, boxes = _cut(ink, lattice, np.empty((0, 4)), blank)
    return Matrix(lattice.rows, lattice.cols, blank, stack.without([blank]), list(boxes))


def _options(ink: Ink, found: Survey, text: TextReader) -> Options:
    lattice = replace(found.lattice, centres=found.lattice.centres[found.used])
    labels = read_labels(ink, lattice.centres, lattice.size, text)
    stack, boxes = _cut(ink, lattice, labels.marks if labels else np.empty((0, 4)))
    return Options(stack, [Caption(label=labels.names[k] if labels else None, box=box) for k, box in enumerate(boxes)])


def _cut(ink: Ink, lattice: Lattice, labels: Floats, blank: int | None = None) -> tuple[Stack, list[Box]]:
    if lattice.kind == "spaced":
        owned = owners(ink, lattice, labels) & (np.arange(len(lattice.centres)) != blank)[:, None]
        lattice = steadied(ink, lattice, owned)
        stack = stack_of_marks(ink, lattice, owned)
    else:
        stack = stack_of_frames(ink, lattice, labels)
    return stack, [ink.page.box(cell) for cell in lattice.cells]


def _with_words(options: Options, text: TextReader) -> Options:
    """Reads the options that are text, and wipes their pictures."""
    if options.stack is None:
        return options
    captions = list(options.captions)
    for k, picture in enumerate(options.stack.shades):
        if words := text.words(picture):
            captions[k] = captions[k].model_copy(update={"text": words[0], "says_none": words[1]})
    return Options(options.stack.without([k for k, caption in enumerate(captions) if caption.text]), captions)
