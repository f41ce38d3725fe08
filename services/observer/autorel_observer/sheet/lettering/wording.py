"""Options that are words, and that the search for like cells therefore passed over."""

from autorel_common.base import MAX_OPTIONS, Caption
from autorel_observer.sheet.layout.lattice import Lattice
from autorel_observer.sheet.rect import Rect
from autorel_observer.sheet.scanning.ink import Ink
from autorel_observer.sheet.scanning.phrases import padded, phrases
from autorel_observer.text import TextReader

BESIDE, BELOW = 1, 1.3
"""How far, in cells, a line of its own may lie beside and below the drawn options."""


def with_trailing_words(ink: Ink, lattice: Lattice, text: TextReader) -> Lattice:
    """A row of options, with any places after its last drawing that hold words."""
    while lattice.rows == 1 and len(lattice.centres) < MAX_OPTIONS:
        longer = lattice.with_next_column()
        last = longer.cells()[-1]
        if not ink.amounts.within(last.scaled(0.5)) or not text.words(ink.crop(last)):
            break
        lattice = longer
    return lattice


def none_below(ink: Ink, lattice: Lattice, labels: list[str], text: TextReader) -> Caption | None:
    """The first line of print under the options, if it says that none of them fits. Other print is the page's."""
    (left, _, right, bottom), (width, height) = lattice.bounds, lattice.size
    area = Rect(left - BESIDE * width, bottom, right + BESIDE * width, bottom + BELOW * height)
    marks = ink.marks_within(area)
    if len(lattice.centres) == MAX_OPTIONS or not (found := phrases(marks, ink.span)):
        return None
    first = min(found, key=lambda phrase: phrase.top)
    line = padded(Rect.hull([first, *(mark.bounds for mark in marks if _goes_on(first, mark.bounds))]))
    words, says_none = text.words(ink.crop(line)) or ("", False)
    if not says_none:
        return None
    return Caption(label=_following(labels), box=ink.page.boxes([line])[0], text=words, says_none=True)


def _goes_on(phrase: Rect, mark: Rect) -> bool:
    """Whether the mark is print on the same line as the phrase, and not before it."""
    is_in_line = abs(mark.middle[1] - phrase.middle[1]) < phrase.height / 2
    return is_in_line and mark.left >= phrase.left and mark.height <= 1.5 * phrase.height


def _following(labels: list[str]) -> str | None:
    if not labels:
        return None
    return str(max(map(int, labels)) + 1) if labels[0].isdigit() else chr(ord(max(labels)) + 1)
