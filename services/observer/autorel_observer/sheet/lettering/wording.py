"""Options that are words, and that the search for like cells therefore passed over."""

import numpy as np

from autorel_common.base import MAX_OPTIONS, Caption
from autorel_observer.sheet.bounds import around, hull, middles, sizes, twice, within
from autorel_observer.sheet.layout.lattice import Lattice
from autorel_observer.sheet.scanning.ink import Ink
from autorel_observer.sheet.scanning.phrases import padded, phrases
from autorel_observer.text import TextReader

BELOW = np.array([-1, 0, 1, 1.3])
"""How far, in cells, a line of its own may lie beside and below the drawn options."""


def with_trailing_words(ink: Ink, lattice: Lattice, text: TextReader) -> Lattice:
    """A row of options, with any places after its last drawing that hold words."""
    while lattice.rows == 1 and len(lattice.centres) < MAX_OPTIONS:
        longer = lattice.with_next_column()
        is_inked = ink.amounts(around(longer.centres[-1:], longer.size / 2)).all()
        if not is_inked or not text.words(ink.crop(longer.cells[-1].tolist())):
            break
        lattice = longer
    return lattice


def none_below(ink: Ink, lattice: Lattice, last_label: str | None, text: TextReader) -> Caption | None:
    """The first line of print under the options, if it says that none of them fits. Other print is the page's."""
    area = lattice.bounds[[0, 3, 2, 3]] + BELOW * twice(lattice.size)
    marks = ink.marks[within(ink.marks, area[None])[0]]
    if len(lattice.centres) == MAX_OPTIONS or not len(found := phrases(marks, ink.span)):
        return None
    first = found[found[:, 1].argmin()]
    in_line = marks[(np.abs(middles(marks) - middles(first))[:, 1] < sizes(first)[1] / 2)]
    line = padded(hull(in_line[(in_line[:, 0] >= first[0]) & (sizes(in_line)[:, 1] <= 1.5 * sizes(first)[1])]))
    words, says_none = text.words(ink.crop(line.tolist())) or ("", False)
    if not says_none:
        return None
    label = last_label and _following(last_label)
    return Caption(label=label, box=ink.page.boxes(line[None])[0], text=words, says_none=True)


def _following(label: str) -> str:
    return str(int(label) + 1) if label.isdigit() else chr(ord(label) + 1)
