"""Makes the paper of cut cells pure white, whatever its tint and grain."""

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.panels import Pixels
from autorel_observer.sheet.bounds import Flags
from autorel_observer.sheet.raster import as_picture
from autorel_observer.sheet.scanning.light import DARK, inverted

GRAIN_REACH = 12
"""Shades this close to the paper's may be its grain."""
GRAIN_MARGIN = 3
"""White starts this many median deviations below the paper."""
_NEAR_TWO_SIDES = [(along, deep) for along in np.linspace(0.08, 0.92, 9) for deep in (0.06, 0.09, 0.91, 0.94)]
PAPER_PROBES = np.array(_NEAR_TWO_SIDES + [point[::-1] for point in _NEAR_TWO_SIDES])
"""Points just inside the sides of a cell, as shares of it."""
USUAL = 0.75


def on_white_paper(cells: Pixels) -> Pixels:
    """Scales each channel of cell × height × width × channel so that the paper is white, with all its grain."""
    ys, xs = (PAPER_PROBES * cells.shape[1:3]).astype(int).T
    probes = cells[:, ys, xs]
    if np.count_nonzero(probes == 255) > USUAL * probes.size:
        return cells
    is_paper = _is_paper(probes.sum(axis=2, dtype=int) // cells.shape[3])
    colour = np.median(probes[is_paper], axis=0)
    if colour.min() == 255:
        return cells
    if colour.max() + colour.min() < 2 * DARK and cells.mean() > colour.mean():
        cells, probes = inverted(cells), inverted(probes)
    # Each cell has its own paper, as some shadow may remain, unless its figure leaves too little of it.
    papers = [own[bare] if bare.mean() > 0.3 else probes[is_paper] for own, bare in zip(probes, is_paper, strict=True)]
    return np.stack([_whitened(cell, paper) for cell, paper in zip(cells, papers, strict=True)])


def _is_paper(shades: NDArray[np.int_]) -> Flags:
    """The paper is the usual shade around the figures, or if there is none, the lightest that is not rare."""
    shares = np.convolve(np.bincount(shades.ravel(), minlength=256), np.ones(GRAIN_REACH), "same") / shades.size
    shade = (
        shares.argmax() if shares.max() > USUAL else np.flatnonzero(shares >= shares.max() / 5)[-1] - GRAIN_REACH // 2
    )
    return np.asarray(np.abs(shades - shade) <= GRAIN_REACH)


def _whitened(cell: Pixels, paper: Pixels) -> Pixels:
    colour = np.sort(paper, axis=0)[len(paper) // 2].astype(float)
    grain = GRAIN_MARGIN * np.sort(np.abs(paper - colour).mean(axis=1))[len(paper) // 2]
    table = np.arange(256)[:, None, None] * 255 / np.maximum(colour - grain, 1)
    return as_picture(cv2.LUT(cell, np.minimum(table + 0.5, 255).astype(np.uint8)))
