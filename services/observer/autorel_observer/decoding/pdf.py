"""PDF, rendered by PDFium."""

import math
from functools import partial
from threading import Lock

from PIL import Image
from pypdfium2 import PdfDocument, PdfiumError, PdfPage, raw

from autorel_common.errors import UnreadableError
from autorel_observer.decoding.original import Original

PIXELS_A_POINT = 96 / 72

_one_thread = Lock()
"""PDFium is not safe in two at once."""


def originals(data: bytes) -> list[Original]:
    try:
        with _one_thread, PdfDocument(data) as document:
            return [_measured(data, number, page) for number, page in enumerate(document)]
    except PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            raise UnreadableError("The PDF is locked with a password. Save it without one.") from None
        raise


def _measured(data: bytes, number: int, page: PdfPage) -> Original:
    width, height = (PIXELS_A_POINT * side for side in page.get_size())
    embedded = sum(math.prod(each.get_px_size()) for each in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    page.close()
    return Original((width, height), partial(_render, data, number), True, embedded)


def _render(data: bytes, number: int, zoom: float) -> Image.Image:
    with _one_thread, PdfDocument(data) as document:
        page = document[number]
        bitmap = page.render(PIXELS_A_POINT * zoom)
        image: Image.Image = bitmap.to_pil().convert("RGB")
        bitmap.close()
        return image
