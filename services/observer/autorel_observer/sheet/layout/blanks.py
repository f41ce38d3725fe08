"""The signs that mark a blank: a question mark, or an outline around bare paper."""

from typing import NamedTuple

import numpy as np

from autorel_observer.sheet.bounds import OUTWARDS, Flags, Floats, around, hull, middles, sizes, twice, within
from autorel_observer.sheet.layout.lattice import FRAME_REACH
from autorel_observer.sheet.layout.tiles import boxlike
from autorel_observer.sheet.scanning.ink import FAINTEST, Ink
from autorel_observer.text import TextReader

MAX_QUESTION_MARKS, MAX_JOINED = 10, 3
LOWEST_HOOK, TALLEST_HOOK = 7, 0.3
"""In pixels, and as a share of the page's longer side."""
OPEN = 0.7
"""A hook encloses less than this share of its bounds."""
BARE_CORNER = np.array([0.15, 0.2, 0, 0])
"""It has no ink in this share of its bounds at the bottom right."""
SLENDER = 1.45
"""With its dot, it is at least this many times as high as it is wide."""
CLEARING = np.array([2.2, 1.4])
"""A mark stands alone if there is no other ink in a space of this many times its size."""
ROUND_FILL = 0.76
"""A blank may be a ring too."""
CLEAR_CORE = 0.58
"""The outline of a ring or of a pointed tab stays out of this share of its bounds."""
FEWEST_DASHES = 12
SURE = 0.7
"""The probability from which the reader's "?" is believed."""


class Signs(NamedTuple):
    """The bounds of each sign on a page."""

    questions: list[tuple[list[float], float]]
    """Each with the amount of its ink."""
    cutouts: list[list[float]]


def find_signs(ink: Ink, text: TextReader) -> Signs:
    questions = _candidates(ink)
    questions = questions[text.likelihoods("?", [ink.crop(bounds) for bounds in questions.tolist()]) > SURE]
    amounts = ink.amounts(questions)
    cutouts = _cutouts(ink, questions, amounts)
    return Signs(list(zip(questions.tolist(), amounts.tolist(), strict=True)), cutouts.tolist())


def with_dashed_cutouts(ink: Ink, signs: Signs) -> Signs:
    """With the dashed outlines that hold nothing or only a question mark."""
    frames = ink.enclosures.bounds[boxlike(ink.enclosures.bounds, ink.enclosures.fills, ink.span)]
    questions = np.reshape([bounds for bounds, _ in signs.questions], (-1, 4))
    inner = around(middles(frames), 0.85 * sizes(frames))
    is_bare = ink.amounts(inner) - within(questions, inner) @ ink.amounts(questions) < 0.1 * sizes(frames)[:, 0]
    is_dashed = within(ink.marks, frames + FRAME_REACH * OUTWARDS).sum(axis=1) >= FEWEST_DASHES
    return signs._replace(cutouts=signs.cutouts + (frames[is_bare & is_dashed] + FRAME_REACH * OUTWARDS).tolist())


def _candidates(ink: Ink) -> Floats:
    """The bounds of what may be question marks: open, upright hooks, each with a dot below it."""
    marks, size = ink.marks, sizes(ink.marks)
    width, height = size.T
    upright = (height >= LOWEST_HOOK) & (height <= TALLEST_HOOK * ink.span) & (width < 1.25 * height)
    hooks = marks[upright & (height < 3 * width) & (ink.fills < OPEN)]
    hooks = hooks[ink.amounts(twice(hooks[:, 2:]) - BARE_CORNER * twice(sizes(hooks))) == 0]
    if not len(hooks):
        return np.empty((0, 4))
    dots = _dots(hooks, marks)
    dotted = [hull(np.array([hook, marks[own.argmax()]])) for hook, own in zip(hooks, dots, strict=True) if own.any()]
    others = _with_unseen_dots(ink, hooks[~dots.any(axis=1)]) if len(dotted) < len(hooks) else []
    return np.array([*dotted, *others][:MAX_QUESTION_MARKS]).reshape(-1, 4)


def _dots(hooks: Floats, marks: Floats) -> Flags:
    """For each hook (a row), which marks (a column) could be its dot."""
    (left, top, right, bottom), (width, height) = hooks.T[..., None], sizes(marks).T
    below = (marks[:, 1] >= bottom - 1) & (marks[:, 3] <= bottom + 0.7 * (bottom - top))
    centred = np.abs(marks[:, 0] + marks[:, 2] - left - right) <= (right - left) / 2
    return np.asarray(
        below & centred & (width <= 0.65 * (right - left)) & (np.abs(height / (bottom - top) - 0.28) <= 0.2)
    )


def _with_unseen_dots(ink: Ink, hooks: Floats) -> list[Floats]:
    """The dot of small print is too small to be a mark. Blur, or the rim of light print, joins it to its hook."""
    size = sizes(hooks)
    with_dot = hooks + size[:, 1:] * np.array([0, 0, 0, 0.45])
    own, dotted, surrounding = ink.amounts(np.array([hooks, with_dot, around(middles(hooks), CLEARING * size)]))
    joined = hooks[(size[:, 1] > SLENDER * size[:, 0]) & (surrounding <= 1.1 * own)]
    return [*joined[:MAX_JOINED], *with_dot[(size[:, 1] < 2 * LOWEST_HOOK) & (dotted > own)]]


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
