"""Read a puzzle of crossing shapes."""

import numpy as np

from autorel_common.observation import Figure
from autorel_observer.parts.ink import Scan
from autorel_observer.parts.stack import CENTRE, PAGE, PAGE_AREA, SIDE, Mask, coordinates, grey_of
from autorel_observer.parts.stencils.centres import other_centre, shared_centres, with_mirror_images
from autorel_observer.parts.stencils.choosing import LARGEST_MARK, Choice, choose
from autorel_observer.parts.stencils.describing import describe, leftover
from autorel_observer.parts.stencils.fitting import Fitter
from autorel_observer.parts.stencils.lines import dark_lines, is_hatched
from autorel_observer.parts.stencils.paints import find_paints

PROMISING, ACCOUNTED, COMPLETE = 0.45, 0.85, 0.95
"""Shares of a panel's lines that its stencils account for."""
MOST_PANELS = 0.8
LEAST_CROSSED = 0.2
"""The share of panels in which shapes must meet."""
MOST_CENTRES, MOST_FAILURES = 9, 2
LARGEST_SATELLITE = SIDE / 5
"""The half width of a shape that does not lie about the common centre."""


def read_overlay(scan: Scan) -> list[list[Figure]] | None:
    """None unless see-through stencils account for the lines and the greys of most panels."""
    grey = grey_of(scan.colours)
    lines = dark_lines(grey)
    if not (centres := shared_centres(lines)) or is_hatched(lines):
        return None
    grey, fitter = _centred(grey, centres), Fitter(_centred(lines, centres))
    choices = _fitted(fitter)
    if np.mean([choice.share >= ACCOUNTED for choice in choices]) < MOST_PANELS:
        return None
    if np.mean([choice.meet for choice in choices]) < LEAST_CROSSED:
        return None
    stock, chosen = np.array([fit.stencil for fit in fitter.stock]), [choice.stencils for choice in choices]
    paints = find_paints(grey, fitter.lines, stock, chosen)
    if paints is None:
        return None
    figures = dict(zip(centres, describe(stock, chosen, paints), strict=True))
    for panel, choice, stray in zip(centres, choices, fitter.stray().reshape(-1, PAGE, PAGE), strict=True):
        if choice.share < ACCOUNTED and stray.any():
            figures[panel].append(leftover(stray, form=len(stock) + panel))
    return [figures.get(panel, []) for panel in range(scan.count)]


def _centred(stack: Mask, centres: dict[int, complex]) -> Mask:
    """The pages that have a centre. Whole pixels keep the lines sharp, and the fitting allows for what is left."""
    pages, shifts = stack.reshape(-1, PAGE_AREA), np.rint(coordinates(np.array(list(centres.values())) - CENTRE))
    steps = (shifts @ (1, PAGE) % PAGE_AREA).astype(np.intp).tolist()
    halves = [
        half for page, step in zip(centres, steps, strict=True) for half in (pages[page, step:], pages[page, :step])
    ]
    return np.concatenate(halves).reshape(-1, PAGE)


def _fitted(fitter: Fitter) -> list[Choice]:
    fitter.gather(fitter.rough_fits(0j, SIDE / 2), loose=False)
    choices = choose(fitter)
    shares = np.array([choice.share for choice in choices])
    if shares.mean() < PROMISING or np.count_nonzero(shares < COMPLETE) < 3:
        return choices
    _gather_satellites(fitter, least_reach=0 if any(choice.meet for choice in choices) else LARGEST_MARK)
    return choose(fitter)


def _gather_satellites(fitter: Fitter, least_reach: float) -> None:
    """Small shapes off the centre. They tend to come in copies, so each is tried wherever any was found.

    The search ends if the commonest is smaller than `least_reach`.
    """
    central, tried, found = len(fitter.stock), [0j], list[complex]()
    while len(found) < MOST_CENTRES and len(tried) - len(found) <= MOST_FAILURES:
        if not (centre := other_centre(fitter.stray(), tried)):
            return
        tried.append(centre)
        if new := fitter.gather(fitter.rough_fits(centre, LARGEST_SATELLITE), loose=True):
            if not found and new[0].reach < least_reach:
                return
            found.append(complex(*new[0].stencil[3:]))
            shapes = {tuple(fit.stencil[:3]) for fit in fitter.stock[central:]}
            copies = [(*shape, at.real, at.imag) for shape in sorted(shapes) for at in with_mirror_images(found)]
            fitter.gather(np.array(copies, np.float32), loose=True)
