"""The signs that mark a blank: a question mark, or an outline around bare paper."""

from typing import NamedTuple

import cv2
import numpy as np

from autorel_observer.sheet.frames import boxlike
from autorel_observer.sheet.ink import FAINTEST, Ink, around, hull, middles, sizes, within
from autorel_observer.sheet.page import Floats
from autorel_observer.text import TextReader

MAX_QUESTION_MARKS = 6
LOWEST_HOOK, TALLEST_HOOK = 7, 0.3
"""In pixels, and as a share of the page's longer side."""
OPEN = 0.55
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

    questions: Floats
    cutouts: Floats


def find_signs(ink: Ink, text: TextReader) -> Signs:
    questions = _question_marks(ink, text)
    return Signs(questions, _cutouts(ink, questions))


def _question_marks(ink: Ink, text: TextReader) -> Floats:
    """Hooks with a dot below them, which the reader knows as question marks."""
    size = sizes(ink.marks)
    upright = (size[:, 1] >= LOWEST_HOOK) & (size[:, 0] < 1.25 * size[:, 1]) & (size[:, 1] < 3 * size[:, 0])
    alone = ink.amounts(around(middles(ink.marks), CLEARING * size)) <= 1.3 * ink.mark_amounts
    candidates = np.flatnonzero(upright & alone & (size[:, 1] <= TALLEST_HOOK * ink.span))
    hooks = ink.marks[[k for k in candidates if cv2.contourArea(ink.outlines[k]) < OPEN * size[k].prod()]]
    width, height = sizes(hooks).T[..., None]
    below = np.column_stack([hooks[:, 0], hooks[:, 3] - 1, hooks[:, 2], hooks[:, 3:] + 0.7 * height])
    dots = within(ink.marks, below) & (size[:, 0] <= 0.65 * width) & (np.abs(size[:, 1] / height - 0.28) <= 0.2)
    dots &= np.abs(middles(ink.marks)[:, 0] - middles(hooks)[:, :1]) <= 0.25 * width
    dotted = np.flatnonzero(dots.any(axis=1))[:MAX_QUESTION_MARKS]
    found = [hull(np.array([hooks[k], ink.marks[dots[k].argmax()]])) for k in dotted]
    readings = text.glyphs([ink.crop(bounds) for bounds in found])
    return np.reshape([bounds for bounds, p in zip(found, readings, strict=True) if p.get("?", 0) > SURE], (-1, 4))


def _cutouts(ink: Ink, questions: Floats) -> Floats:
    """Frames with nothing in them, or only a question mark."""
    frames = ink.traces.bounds[boxlike(ink.traces, ink.span, ROUND_FILL) & ~ink.traces.is_hole]
    centres, size = middles(frames), sizes(frames)
    inner = around(centres, CLEAR_CORE * size)
    asked = within(questions, inner) @ ink.amounts(questions)
    held = np.maximum(ink.amounts(inner), within(ink.marks, frames + np.array([2, 2, -2, -2])) @ ink.mark_amounts)
    xs, ys = middles(np.hstack([inner[:, :2], centres])).astype(int).T
    is_paper = ink.grey[ys, xs] > ink.paper - 2 * FAINTEST
    return np.asarray(frames[(held - asked < 0.1 * size[:, 0]) & (is_paper | (asked > 0))])
