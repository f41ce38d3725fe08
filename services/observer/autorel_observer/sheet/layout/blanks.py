"""The signs that mark a blank: a question mark, or an outline around bare paper."""

from typing import NamedTuple

import numpy as np

from autorel_observer.sheet.bounds import OUTWARDS, Floats, around, hull, middles, sizes, within
from autorel_observer.sheet.layout.frames import boxlike
from autorel_observer.sheet.scanning.ink import FAINTEST, Ink
from autorel_observer.text import TextReader

MAX_QUESTION_MARKS = 6
LOWEST_HOOK, TALLEST_HOOK = 7, 0.3
"""In pixels, and as a share of the page's longer side."""
OPEN = 0.6
"""A hook encloses less than this share of its bounds."""
CLEARING = np.array([1.8, 1.1])
"""A hook that stands alone has little other ink in a space of this many times its size."""
ROUND_FILL = 0.76
"""A blank may be a ring too."""
CLEAR_CORE = 0.58
"""The outline of a ring or of a pointed tab stays out of this share of its bounds."""
SURE = 0.7


class Signs(NamedTuple):
    """The bounds of each sign on a page."""

    questions: list[tuple[list[float], float]]
    """Each with the amount of its ink."""
    cutouts: list[list[float]]


def find_signs(ink: Ink, text: TextReader) -> Signs:
    questions = _dotted_hooks(ink)
    questions = questions[text.likelihoods("?", [ink.crop(bounds) for bounds in questions.tolist()]) > SURE]
    amounts = ink.amounts(questions)
    cutouts = _cutouts(ink, questions, amounts)
    return Signs(list(zip(questions.tolist(), amounts.tolist(), strict=True)), cutouts.tolist())


def _dotted_hooks(ink: Ink) -> Floats:
    """The bounds of each open, upright mark that stands alone, with those of a dot below it."""
    marks, size, centres = ink.marks, sizes(ink.marks), middles(ink.marks)
    width, height = size.T
    upright = (height >= LOWEST_HOOK) & (height <= TALLEST_HOOK * ink.span) & (width < 1.25 * height)
    hooks = np.flatnonzero(upright & (height < 3 * width) & (ink.fills < OPEN))
    hooks = hooks[ink.amounts(around(centres[hooks], CLEARING * size[hooks])) <= 1.3 * ink.mark_amounts[hooks]]
    left, _, right, bottom = marks[hooks].T
    hook_width, hook_height = width[hooks, None], height[hooks, None]
    dots = within(marks, np.array([left, bottom - 1, right, bottom + 0.7 * height[hooks]]).T)
    dots &= (width <= 0.65 * hook_width) & (np.abs(height / hook_height - 0.28) <= 0.2)
    dots &= np.abs(centres[:, 0] - centres[hooks, :1]) <= 0.25 * hook_width
    dotted = np.flatnonzero(dots.any(axis=1))[:MAX_QUESTION_MARKS]
    return np.array([hull(marks[[hooks[k], dots[k].argmax()]]) for k in dotted]).reshape(-1, 4)


def _cutouts(ink: Ink, questions: Floats, amounts: Floats) -> Floats:
    """Frames with nothing in them, or only a question mark."""
    frames = ink.marks[boxlike(ink.marks, ink.fills, ink.span, ROUND_FILL)]
    centres, size = middles(frames), sizes(frames)
    inner = around(centres, CLEAR_CORE * size)
    asked = within(questions, inner) @ amounts
    held = np.maximum(ink.amounts(inner), within(ink.marks, frames - 2 * OUTWARDS) @ ink.mark_amounts)
    xs, ys = ((inner[:, :2] + centres) / 2).astype(int).T
    is_paper = ink.grey[ys, xs].astype(int) > ink.paper - 2 * FAINTEST
    return np.asarray(frames[(held - asked < 0.1 * size[:, 0]) & (is_paper | (asked > 0))])
