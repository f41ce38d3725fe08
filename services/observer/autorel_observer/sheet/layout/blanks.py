"""The signs that mark a blank: a question mark, or an outline around bare paper."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from autorel_observer.sheet.layout.lattice import FRAME_REACH
from autorel_observer.sheet.layout.proposals.tiles import boxlike
from autorel_observer.sheet.rect import Rect
from autorel_observer.sheet.scanning.ink import Ink
from autorel_observer.sheet.scanning.traces import Trace
from autorel_observer.text import TextReader

MAX_QUESTION_MARKS, MAX_JOINED = 10, 3
LOWEST_HOOK, TALLEST_HOOK = 7, 0.3
"""In pixels, and as a share of the page's longer side."""
OPEN = 0.7
"""A hook encloses less than this share of its bounds."""
BARE_CORNER = (0.15, 0.2)
"""It has no ink in this share of its bounds at the bottom right."""
DOT_REACH, WIDEST_DOT, DOT_HEIGHTS = 0.7, 0.65, (0.08, 0.48)
"""How far below its hook a dot may end, and its size, as shares of the hook's."""
SMALL_DOT = 0.45
"""How far below its hook the dot of small print ends."""
SLENDER = 1.45
"""With its dot, it is at least this many times as high as it is wide."""
CLEARING = (2.2, 1.4)
"""A mark stands alone if there is no other ink in a space of this many times its size."""
ROUND_FILL = 0.76
"""A blank may be a ring too."""
CLEAR_CORE = 0.58
"""The outline of a ring or of a pointed tab stays out of this share of its bounds."""
CLEAR_OF_DASHES, FEWEST_DASHES = 0.85, 12
"""A dashed outline stays out of this share of its bounds, and has at least so many pieces."""
SPECKS = 0.1
"""A space is bare if it has fewer edge pixels than this share of the side of its cell."""
SURE = 0.7
"""The probability from which the reader's "?" is believed."""


class Signs(NamedTuple):
    """The bounds of each sign on a page."""

    questions: list[tuple[Rect, int]]
    """Each with the amount of its ink."""
    cutouts: list[Rect]


def find_signs(ink: Ink, text: TextReader) -> Signs:
    candidates = list(islice(_candidates(ink), MAX_QUESTION_MARKS))
    likelihoods = text.likelihoods("?", list(map(ink.crop, candidates))).tolist()
    questions = [(it, ink.amounts.within(it)) for it, p in zip(candidates, likelihoods, strict=True) if p > SURE]
    frames = (mark.bounds for mark in boxlike(ink.marks, ink.span, ROUND_FILL))
    return Signs(questions, [frame for frame in frames if _is_cutout(ink, frame, questions)])


def with_dashed_cutouts(ink: Ink, signs: Signs, enclosures: list[Trace]) -> Signs:
    """With the dashed outlines that hold nothing or only a question mark."""
    dashed = []
    for hole in enclosures:
        inner, outer = hole.bounds.scaled(CLEAR_OF_DASHES), hole.bounds.widened(FRAME_REACH, FRAME_REACH)
        is_bare = ink.amounts.within(inner) - _asked(inner, signs.questions) < SPECKS * hole.width
        if is_bare and len(ink.marks_within(outer)) >= FEWEST_DASHES:
            dashed.append(outer)
    return signs._replace(cutouts=signs.cutouts + dashed)


def _candidates(ink: Ink) -> Iterator[Rect]:
    """The bounds of what may be question marks: open, upright hooks, each with a dot below it."""
    undotted = []
    for hook in _hooks(ink):
        if dot := _dot(ink, hook):
            yield Rect.hull([hook, dot])
        else:
            undotted.append(hook)
    # Blur, or the rim of light print, joins a dot to its hook. The dot of small print is too small to be a mark.
    joined = (hook for hook in undotted if hook.height > SLENDER * hook.width and _is_alone(ink, hook))
    yield from islice(joined, MAX_JOINED)
    for hook in undotted:
        longer = hook._replace(bottom=hook.bottom + SMALL_DOT * hook.height)
        if hook.height < 2 * LOWEST_HOOK and ink.amounts.within(longer) > ink.amounts.within(hook):
            yield longer


def _hooks(ink: Ink) -> Iterator[Rect]:
    tallest, (across, down) = TALLEST_HOOK * ink.span, BARE_CORNER
    for bounds, width, height, fill, _, _ in ink.marks:
        if fill < OPEN and LOWEST_HOOK <= height <= tallest and width < 1.25 * height and height < 3 * width:
            _, _, right, bottom = bounds
            if not ink.amounts.within(Rect(right - across * width, bottom - down * height, right, bottom)):
                yield bounds


def _dot(ink: Ink, hook: Rect) -> Rect | None:
    """The largest mark that could be the hook's dot."""
    (left, _, right, bottom), width, height = hook, hook.width, hook.height
    dots = [
        mark
        for mark in ink.marks_within(Rect(left - width, bottom - 1, right + width, bottom + DOT_REACH * height))
        if abs(mark.bounds.left + mark.bounds.right - left - right) <= width / 2
        and mark.width <= WIDEST_DOT * width
        and DOT_HEIGHTS[0] <= mark.height / height <= DOT_HEIGHTS[1]
    ]
    return max(dots, key=lambda dot: max(dot.width, dot.height)).bounds if dots else None


def _is_alone(ink: Ink, mark: Rect) -> bool:
    clearing = Rect.around(mark.middle, CLEARING[0] * mark.width, CLEARING[1] * mark.height)
    return ink.amounts.within(clearing) <= 1.1 * ink.amounts.within(mark)


def _is_cutout(ink: Ink, frame: Rect, questions: list[tuple[Rect, int]]) -> bool:
    """Whether there is nothing in it, or only a question mark."""
    core = frame.scaled(CLEAR_CORE)
    asked = _asked(core, questions)
    most = asked + SPECKS * frame.width
    if ink.amounts.within(core) >= most:
        return False
    probe = core.scaled(0.5)
    if not asked and not ink.is_paper(probe.left, probe.top):  # a filled figure has no edges inside either
        return False
    return sum(ink.amounts.within(mark.bounds) for mark in ink.marks_within(frame.widened(-2, -2))) < most


def _asked(space: Rect, questions: list[tuple[Rect, int]]) -> int:
    """The ink of the question marks in it."""
    return sum(amount for bounds, amount in questions if space.holds(bounds))
