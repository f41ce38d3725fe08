"""From the lattices that were chosen on a page to the two blocks of a puzzle: its matrix and its options."""

from typing import NamedTuple

from autorel_common.base import Box, Caption
from autorel_observer.sheet.cells.lifting import as_column, stack_of_frames, stack_of_marks, without_areas
from autorel_observer.sheet.cells.stack import Stack
from autorel_observer.sheet.layout.lattice import Lattice
from autorel_observer.sheet.layout.survey import Survey
from autorel_observer.sheet.lettering.labels import inner_labels, read_labels
from autorel_observer.sheet.lettering.ticks import tick_boxes
from autorel_observer.sheet.lettering.wording import none_below, with_trailing_words
from autorel_observer.sheet.rect import Rect
from autorel_observer.sheet.scanning.ink import Ink
from autorel_observer.sheet.steadying import drifts, owners, steadied
from autorel_observer.text import TextReader


class Source(NamedTuple):
    """The page that blocks are cut from."""

    ink: Ink
    text: TextReader
    stretch: float
    """How many times wider its cells must be made."""


class Matrix(NamedTuple):
    rows: int
    cols: int
    blank: int
    """Its index in the stack."""
    stack: Stack
    boxes: list[Box | None]
    cutout: float | None = None
    """The height of the outline that marks the blank among frameless cells."""


class Options(NamedTuple):
    stack: Stack
    captions: list[Caption]


def cut_both(source: Source, matrix: Survey, options: Survey) -> tuple[Matrix, Options]:
    choices = cut_options(source, options)
    cells = cut_matrix(source, matrix, choices)
    if options.lattice.kind == "framed" and cells.stack.is_all_boxes and choices.stack.boxed() < 0.5:
        # Every drawing of the matrix is a box, so what frames the options is a figure too.
        choices = cut_options(source, options, framed=False)
    return cells, choices


def cut_matrix(source: Source, found: Survey, options: Options | None) -> Matrix:
    lattice, blank = found.lattice, found.blank.place
    if blank == len(lattice.centres):
        lattice = lattice.with_next_column()
    known = lattice.only([place for place in range(len(lattice.centres)) if place != blank])
    labels = inner_labels(source.ink, known, source.text)
    erased = labels.bounds if labels else []
    stack, boxes = _cut(source, lattice, erased, blank)
    if found.has_unframed_blank and (lattice.is_notched or (options and options.stack.boxed() > 0.5 > stack.boxed())):
        # The blank has no such frame, and it has an odd shape or most options show one, so it is a figure.
        stack, boxes = _cut(source, lattice.frameless(), erased, blank)
    return Matrix(lattice.rows, lattice.cols, blank, stack, list(boxes), found.cutout)


def cut_options(source: Source, found: Survey, *, framed: bool = True) -> Options:
    ink, text, _ = source
    lattice = with_trailing_words(ink, found.lattice.only(found.used), text)
    ticks = tick_boxes(ink, lattice)
    labels = read_labels(ink, [mark.bounds for mark in ink.marks if mark.bounds not in ticks], lattice, text)
    erased = [tick.widened(1, 1) for tick in ticks] + (labels.bounds if labels else [])
    stack, boxes = _cut(source, lattice if framed else lattice.frameless(), erased)
    captions = [Caption(label=labels.names[k] if labels else None, box=box) for k, box in enumerate(boxes)]
    if none := none_below(ink, lattice, labels.names if labels else [], text):
        stack, captions = stack.with_empty(len(captions)), [*captions, none]
    return captioned(stack, captions, text)


def _cut(source: Source, lattice: Lattice, erased: list[Rect], blank: int | None = None) -> tuple[Stack, list[Box]]:
    """The cells without their labels and with the blank wiped, and where each lies."""
    ink, _, stretch = source
    if lattice.kind == "spaced":
        owned = [marks if cell != blank else [] for cell, marks in enumerate(owners(ink, lattice, erased))]
        lattice = steadied(ink, lattice, owned)
        stack = stack_of_marks(ink, lattice, owned, erased)
    else:
        stack = stack_of_frames(ink, lattice, erased)
        if moves := drifts(ink, lattice):
            stack = stack.moved(moves)
        stack = stack if blank is None else stack.without([blank])
    return stack if stretch == 1 else stack.resized(stretch, 1), ink.page.boxes(lattice.cells())


def captioned(stack: Stack, captions: list[Caption], text: TextReader) -> Options:
    """Reads and wipes the print within the options: labels, and options that are words."""
    stack, captions = _with_inner_labels(stack, captions, text)
    read = {k: words for k, count in enumerate(stack.letters) if count > 1 and (words := text.words(stack.shades[k]))}
    for k, (phrase, says_none) in read.items():
        captions[k] = captions[k].model_copy(update={"text": phrase, "says_none": says_none})
    return Options(stack.without(list(read)), captions)


def _with_inner_labels(stack: Stack, captions: list[Caption], text: TextReader) -> Options:
    """Labels that came in the options' own files, or that touched their frames."""
    if 2 * sum(map(bool, stack.letters)) >= len(captions):
        ink, lattice = as_column(stack)
        if labels := inner_labels(ink, lattice, text):
            named = zip(captions, labels.names, strict=True)
            captions = [caption.model_copy(update={"label": caption.label or name}) for caption, name in named]
            stack = without_areas(stack, lattice, labels.bounds)
    return Options(stack, captions)
