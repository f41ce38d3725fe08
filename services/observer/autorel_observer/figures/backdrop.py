"""Finds the faint guides and the dividers that all of a puzzle's panels share, which are no figures."""

from collections.abc import Iterator
from functools import reduce
from itertools import compress

import cv2
import numpy as np

from autorel_observer.figures.fitting.edges import middle
from autorel_observer.figures.ink import MIN_CONTRAST, NEARBY, SIDE, Image, closed, grown, outer_contours

MIN_PANELS = 3
"""What fewer panels share may be chance."""
FAINT = 70
"""The most contrast of a guide."""
MIN_GUIDE_AREA = 40
MIN_DIVIDER_LENGTH = 0.55 * SIDE
MAX_DIVIDER_WIDTH = 7
FLANK = 12
MAX_FLANKED = 0.6
"""A line with more ink beside it, in every panel, is one of a pattern's."""
_FILL = np.ones((7, 7), np.uint8)
"""No guide is broad enough to hold this."""
_AROUND_FILL = np.ones((11, 11), np.uint8)


def backdrop_of(tone: Image) -> Image:
    """The flat indices of their pixels, in the contrast of a row of square pages."""
    return np.concatenate([np.zeros(0, np.intp), *_shared_lines(tone)])


def _shared_lines(tone: Image) -> Iterator[Image]:
    side, width = tone.shape
    drawn = tone.max(axis=0).reshape(-1, side).max(axis=1) > MIN_CONTRAST
    if np.count_nonzero(drawn) < MIN_PANELS:
        return
    shared = reduce(cv2.min, compress(_pages(grown(tone)), drawn))
    if cv2.countNonZero(guides := grown(_faint_lines(shared))) >= MIN_GUIDE_AREA:
        yield np.flatnonzero((_faint_lines(tone) & np.tile(guides, len(drawn))).view(bool))
    for contour in outer_contours((shared > MIN_CONTRAST).view(np.uint8)):
        x, y, across, down = cv2.boundingRect(contour)
        if across > down:
            page, row, column = _divider(_pages(tone), drawn, (x, y, across, down))
        else:
            page, column, row = _divider(_pages(tone).swapaxes(1, 2), drawn, (y, x, down, across))
        yield row * width + page * side + column


def _pages(row: Image) -> Image:
    """As (page, y, x)."""
    return row.reshape(len(row), -1, len(row)).swapaxes(0, 1)


def _faint_lines(tone: Image) -> Image:
    """Faint ink that is neither the blur of strong ink nor part of a pale fill."""
    present = (tone > MIN_CONTRAST // 3).view(np.uint8)
    lines = present > cv2.dilate(cv2.erode(present, _FILL), _AROUND_FILL)
    return (lines & (cv2.dilate(tone, NEARBY) < FAINT)).view(np.uint8)


def _divider(pages: Image, drawn: Image, box: cv2.typing.Rect) -> Image:
    """If the box holds a long, level and lone line, the page, y and x of its pixels, but for ink that crosses it."""
    _, y, length, width = box
    if length < MIN_DIVIDER_LENGTH or width > MAX_DIVIDER_WIDTH or _is_flanked(pages, drawn, box):
        return np.zeros((3, 0), np.intp)
    top = max(0, y - 2)
    band = pages[:, top : y + width + 2].copy()
    page, row, column = np.unravel_index(np.flatnonzero(_uncrossed(band)), band.shape)
    return np.array([page, row + top, column])


def _is_flanked(pages: Image, drawn: Image, box: cv2.typing.Rect) -> bool:
    x, y, length, width = box

    def flanked_share(page: Image) -> float:
        flanks = (page[max(0, start) : start + FLANK, x : x + length] for start in (y - FLANK - 1, y + width + 1))
        return np.count_nonzero(np.concatenate(list(flanks)).max(axis=0) > MIN_CONTRAST) / length

    return all(flanked_share(page) > MAX_FLANKED for page in compress(pages, drawn))


def _uncrossed(band: Image) -> Image:
    """Which pixels of a band along a line, as (page, across, along), are that line's alone."""
    weights = band.sum(axis=1, dtype=np.int16)  # A line that only wanders in its band keeps its weight.
    heavy = (weights > 1.2 * middle(weights)[:, None] + MIN_CONTRAST)[:, None]
    if not heavy.any():
        return band > 0
    usual = np.sort(band.astype(np.int32))[..., [int(0.6 * band.shape[2])]]
    other = (heavy & (band > 1.15 * usual + MIN_CONTRAST)).view(np.uint8).reshape(-1, band.shape[2])
    crossed = (closed(other, 2) & grown(other)).reshape(band.shape)
    return np.asarray(((usual > MIN_CONTRAST / 3) | ~heavy) & (band > 0) & (crossed == 0))
