"""Undoes the lamp, the tilt and the perspective of a scan or a photo. A page that a computer drew is left as it is."""

from itertools import product
from statistics import median

import cv2
import numpy as np

from autorel_observer import masks
from autorel_observer.masks import Floats, Pixels
from autorel_observer.page import Page

SKETCH = 96
"""Light changes slowly, so it is measured on a picture of this size."""
WIDEST_FIGURE = 12
"""A radius in that sketch. Anything dark that is wider is shadow or background."""
EVEN = 0.15
"""A picture with this share of its pixels in exactly one shade was not lit by a lamp."""
SMOOTH = 0.6
"""Nor was one in which this share of them are exactly like one nearby."""
LIT_PAPER = 248
SLOPES = np.arange(-12, 13) / 115
"""Up to 6°."""
BINS = 400
"""Rows that are told apart in half a page."""
SHARPER = 1.12
"""How many times more the ink must fall into rows and columns, for a page to be turned."""
CLEAR = 1.4
"""And how many times more than at other slopes. Round figures fall into none."""


def straightened(page: Page) -> Page:
    pixels = page.pixels
    step = 1 + max(pixels.shape) // (2 * SKETCH)
    sample = np.ascontiguousarray(pixels[::step, ::step])
    is_lit = np.bincount(sample[..., 1].ravel()).max() < EVEN * sample[..., 1].size
    is_lit &= (sample[:, 1:] == sample[:, :-1]).all(axis=2).mean() < SMOOTH
    if is_lit := bool(is_lit and np.median(sample.min(axis=2)) > 130):
        page = Page(pixels := _evenly_lit(pixels, sample), page.to_original)
    height, width, _ = pixels.shape
    if len(places := _edge_places(pixels)) < 50:
        return page
    slope = _tilt(places)
    rows, cols = (_lean(each, slope) if is_lit or slope else (0, 0) for each in (places, 1j * places))
    if not any(rows + cols):
        return page
    half = max(width, height) / 2
    centring = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, half]])
    upright = np.array([[1, cols[0], 0], [-rows[0], 1, 0], [rows[1], -cols[1], 1]])
    view = np.linalg.inv(upright @ centring) @ centring
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return page.redrawn(
        cv2.warpPerspective(pixels, view, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE), view
    )


def _evenly_lit(pixels: Pixels, sample: Pixels) -> Pixels:
    sketch = cv2.medianBlur(cv2.resize(sample, (SKETCH, SKETCH), interpolation=cv2.INTER_AREA), 3)
    light = cv2.blur(masks.closed(np.asarray(sketch, np.uint8), WIDEST_FIGURE), (7, 7))
    return cv2.divide(pixels, cv2.resize(np.maximum(light, 60), pixels.shape[1::-1]), scale=LIT_PAPER)


def _edge_places(pixels: Pixels) -> Floats:
    """Some of them, as complex numbers from the centre, in halves of the longer side."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    while max(grey.shape) > 900:
        grey = cv2.pyrDown(grey)
    ys, xs = np.nonzero(cv2.Canny(grey, 40, 100))
    places = (xs + 1j * ys)[:: 1 + len(ys) // 2500] - complex(*grey.shape[::-1]) / 2
    places += np.random.default_rng(0).random((len(places), 2)).view(complex)[:, 0]  # so that no angle suits the pixels
    return np.asarray(places * 2 / max(grey.shape), np.complex64)


def _sharpness(places: Floats, slope: float, spread: float = 0, bins: int = BINS) -> float:
    """How much the places pile up in rows that have that slope, and that spread out to the right."""
    rows = (places.imag - slope * places.real) / (1 + spread * places.real)
    return float(np.square(np.diff(np.bincount(((rows + 2) * bins).astype(np.intp)))).sum())


def _tilt(places: Floats) -> float:
    """The slope under which rows and columns together are sharpest."""

    def sharpness(slope: float) -> float:
        return _sharpness(places, slope) + _sharpness(1j * places, slope)

    tried = {slope: sharpness(slope) for slope in SLOPES.tolist()}
    rough = max(tried, key=tried.__getitem__)
    best = max((rough + each / 600 for each in range(-3, 4)), key=sharpness)
    is_clear = sharpness(best) > max(SHARPER * sharpness(0), CLEAR * median(tried.values()))
    return float(best) if abs(best) > 0.0025 and is_clear else 0


def _lean(places: Floats, slope: float) -> tuple[float, float]:
    """The slope and the spread of rows that are seen in perspective, from coarse steps to fine ones."""
    best = (0.0, 0.0)
    for bins, slopes, spreads in ((BINS // 4, 14, 5), (BINS // 2, 2, 2), (BINS, 2, 2), (BINS, 1, 1)):
        steps = product(range(-slopes, slopes + 1), range(-spreads, spreads + 1))
        tried = [(best[0] + a / bins, best[1] + 2 * b / bins) for a, b in steps]
        best = max(tried, key=lambda lean: _sharpness(places, lean[0], lean[1], bins))
    return best if _sharpness(places, *best) > SHARPER * _sharpness(places, slope) else (slope, 0)
