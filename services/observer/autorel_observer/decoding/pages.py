"""Checks the files of a request against the limits, and decodes them at the size that the work needs."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageOps

from autorel_common.errors import AutorelError, NotAPictureError, TooLargeError, UnreadableError
from autorel_common.formats import PICTURE_FORMATS, format_of
from autorel_observer.decoding import pdf, rasters, svg
from autorel_observer.decoding.original import Original
from autorel_observer.page import Page
from autorel_observer.panels import Pixels

READERS = {"raster": rasters.originals, "pdf": pdf.originals, "svg": svg.originals}
MAX_MEGAPIXELS = 64
"""In all the pages and files of one request. The largest ordinary phone photos have 50."""
TOO_LARGE = f"A puzzle's pictures may have {MAX_MEGAPIXELS} megapixels in all. Scale them down, or send fewer pages."
DRAWING_SIDE = 1600
"""Pixels of the longer side of a PDF page or an SVG. The separate files of a puzzle share the scale of the largest."""
WORKING_PIXELS = 4_200_000
"""Larger pictures are reduced: their cells would be scaled down anyway."""
CELL_SIDE = 200
"""So are many files that are larger together, as long as each keeps this many pixels a side."""
UNSEEN = 215
"""A mostly transparent picture with nothing darker was drawn in light ink, for a dark page."""


def decode(files: dict[str, bytes], paged: bool = False) -> list[Page]:
    """The page of each named file. Every header is checked before any pixel is decoded.

    With `paged` a file may have several, each with its own puzzles. Their boxes count on downwards from page to page.
    """
    originals = [(name, each) for name, data in files.items() for each in _originals(name, data, paged)]
    longest = max((max(each.size) for _, each in originals if each.is_drawing), default=1)
    zooms = [DRAWING_SIDE / (max(each.size) if paged else longest) if each.is_drawing else 1 for _, each in originals]
    sizes = [[math.ceil(zoom * side) for side in each.size] for (_, each), zoom in zip(originals, zooms, strict=True)]
    pixels = sum(map(math.prod, sizes))
    if max(pixels, *(each.embedded_pixels for _, each in originals)) > MAX_MEGAPIXELS * 10**6:
        raise TooLargeError(TOO_LARGE)
    shared = 1 if paged else min(_reduction(pixels), *(min(size) // CELL_SIDE for size in sizes))
    pages, top = [], 0
    for (name, original), zoom, size in zip(originals, zooms, sizes, strict=True):
        with _worded(name):
            image = original.render(zoom / min(max(_reduction(math.prod(size)), shared), *size))
        scale = max(size) / max(image.size)
        pages.append(Page(_pixels(image), np.array([[scale, 0, 0], [0, scale, top], [0, 0, 1]])))
        top += round(scale * image.height) if paged else 0
    return pages


def page_at(pages: list[Page], y: float) -> Page:
    """The one of a file's pages on which a box at this height lies."""
    return [page for page in pages if page.to_original[1, 2] <= y][-1]


def _reduction(pixels: int) -> int:
    return math.ceil(math.sqrt(pixels / WORKING_PIXELS))


def _originals(name: str, data: bytes, paged: bool) -> list[Original]:
    if not data:
        raise UnreadableError(f"The file for {name} is empty. Send the picture's bytes.")
    if not (read := READERS.get(format_of(data) or "")):
        raise NotAPictureError(f"The file for {name} is not a picture. Send {PICTURE_FORMATS}.")
    with _worded(name):
        originals = read(data)
        if not originals or not all(0 < side < math.inf for each in originals for side in each.size):
            raise ValueError("nothing to show")
    if originals[1:] and not paged:
        raise UnreadableError(f"The file for {name} has {len(originals)} pages. Send each page as a file of its own.")
    return originals


@contextmanager
def _worded(name: str) -> Iterator[None]:
    """The decoders fail in many ways."""
    try:
        yield
    except AutorelError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise TooLargeError(TOO_LARGE) from None
    except Exception as error:
        raise UnreadableError(f"The file for {name} is cut off or damaged. Save or send it again.") from error


def _pixels(image: Image.Image) -> Pixels:
    if image.mode == "RGBA":
        opacity, image = image.getchannel("A"), Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
        if np.median(np.asarray(opacity)[::4, ::4]) == 0 and np.asarray(image).min() > UNSEEN:
            image = ImageOps.invert(opacity)
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
