"""From the pictures of a request, in any of its forms, to panels."""

from contextlib import nullcontext, suppress

from autorel_common.base import MAX_OPTIONS, MAX_SIDE, Caption
from autorel_common.errors import NoPuzzleError, TooLargeError, UnreadableError
from autorel_common.pictures import Pictures, chosen
from autorel_observer.panels import Panels
from autorel_observer.sheet.blocks import Matrix, Options, Source, captioned, cut_both, cut_matrix, cut_options
from autorel_observer.sheet.cells.lifting import stack_of_files
from autorel_observer.sheet.decoding import decode
from autorel_observer.sheet.layout.choice import Chooser, best_matrix, best_options, best_sheet
from autorel_observer.sheet.layout.search import find_layout
from autorel_observer.sheet.layout.survey import Survey
from autorel_observer.sheet.page import Page
from autorel_observer.sheet.register import registered
from autorel_observer.sheet.scanning.straighten import scanned
from autorel_observer.text import TextReader

NO_MATRIX = (
    "No matrix of like cells with a blank was found in the picture. Crop it to the puzzle, or send the known cells "
    "as separate `cells` files in reading order, with an `options` file for each option."
)
NO_OPTIONS = "No set of like options was found in the one `options` picture. Send a file for each option."


def cut_panels(pictures: Pictures, text: TextReader) -> Panels:
    """Decodes the pictures, finds the puzzle in them and cuts it up."""
    if len(pictures.options) > MAX_OPTIONS:
        raise TooLargeError(f"{len(pictures.options)} options were sent. Send at most {MAX_OPTIONS}.")
    if pictures.image is not None:
        matrix, options = _from_sheet(pictures.image, pictures.puzzle, text)
    elif pictures.matrix is not None:
        matrix, options = _from_matrix(pictures.matrix, pictures.options, text)
    else:
        matrix, options = _from_cells(pictures, text)
    cells, choices = registered(matrix.stack, options.stack if options else None, matrix.cutout)
    captions = options.captions if options else []
    return Panels(matrix.rows, matrix.cols, matrix.blank + 1, cells, matrix.boxes, choices, captions)


def _from_sheet(image: bytes, number: int | None, text: TextReader) -> tuple[Matrix, Options | None]:
    pages, puzzles = decode({"the sheet": image}, paged=True), []
    for page in pages:
        with suppress(NoPuzzleError) if pages[1:] else nullcontext():  # a lone page says why it has none
            puzzles.append(_find(page, text, best_sheet, NO_MATRIX))
    if not puzzles:
        raise NoPuzzleError(NO_MATRIX)
    source, parts = chosen(puzzles, number)
    matrix, *options = parts if len(parts) > 1 else parts[0].parted()
    return cut_both(source, matrix, options[0]) if options else (cut_matrix(source, matrix, None), None)


def _from_matrix(image: bytes, files: tuple[bytes, ...], text: TextReader) -> tuple[Matrix, Options | None]:
    page, *option_pages = decode({"the matrix": image} | _numbered("option", files))
    source, (matrix,) = _find(page, text, best_matrix, NO_MATRIX)
    options = _sent_options(option_pages, text)
    return cut_matrix(source, matrix, options), options


def _from_cells(pictures: Pictures, text: TextReader) -> tuple[Matrix, Options | None]:
    rows, cols, blank = _grid(pictures)
    pages = decode(_numbered("cell", pictures.cells) | _numbered("option", pictures.options))
    known = len(pictures.cells)
    stack = stack_of_files([page.pixels for page in pages[:known]]).with_empty(blank)
    return Matrix(rows, cols, blank, stack, [None] * (known + 1)), _sent_options(pages[known:], text)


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


def _sent_options(pages: list[Page], text: TextReader) -> Options | None:
    """From a file for each option, or from one picture of them all."""
    if len(pages) == 1:
        source, (found,) = _find(pages[0], text, best_options, NO_OPTIONS)
        return cut_options(source, found)
    return captioned(stack_of_files([page.pixels for page in pages]), [Caption()] * len(pages), text) if pages else None


def _find(page: Page, text: TextReader, choose: Chooser, complaint: str) -> tuple[Source, tuple[Survey, ...]]:
    scan = scanned(page)
    if not scan.ink.marks:
        raise NoPuzzleError("The picture is blank. Send one that shows the puzzle.")
    if not (found := find_layout(scan.ink, text, choose)):
        raise NoPuzzleError(complaint)
    frames = [part.lattice.size for part in found if part.lattice.kind != "spaced"]
    return Source(scan.ink, text, scan.stretch(frames[0]) if frames else 1), found
