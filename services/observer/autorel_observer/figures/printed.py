"""Reads a puzzle whose cells hold numbers or letters, and not drawings."""

from collections.abc import Callable
from itertools import islice, pairwise
from operator import attrgetter

import cv2
import numpy as np

from autorel_observer.figures.grouping.marks import joined
from autorel_observer.figures.ink import Image, depth_in, grown
from autorel_observer.figures.region import MIN_MARK_AREA, Region
from autorel_observer.figures.view import View
from autorel_observer.panels import Pixels
from autorel_observer.text.networks import GLYPHS

MIN_GLYPH_AREA = 2 * MIN_MARK_AREA
MAX_LENGTH = 4
MAX_ASPECT = 1.5
"""No glyph is wider than this many times its height."""
MIN_WEIGHT, MAX_WEIGHT = 0.06, 0.45
"""The width of a glyph's strokes, as a share of its height."""
MIN_CHANCE = 0.5
MIN_LEGIBLE = 0.9
"""The share of the marks that must read as characters."""
SAMPLE = 4
"""So many marks are tried first, which spares the rest in a puzzle of drawings."""
GEOMETRIC = set("01CDHILNOSTUVXYZ")
"""Drawings look like these too, so print must show two other characters."""
_ALPHABETS = ("0123456789", "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
_LOOKALIKES = {"0": "O", "1": "IL", "O": "0", "I": "1"}

ReadGlyphs = Callable[[list[Pixels]], Image]
"""Gives the chances of each of GLYPHS, a row for each grey crop."""


def as_print(views: list[View], panels: list[list[Region]], read: ReadGlyphs) -> list[list[Region]] | None:
    """One region for each panel's word, or None if the panels are not all print."""
    glyphs = [mark for marks in panels for mark in marks if mark.area > MIN_GLYPH_AREA]
    if 2 * sum(glyph.settled for glyph in glyphs) >= len(glyphs):
        return None
    words = [sorted((m for m in marks if m.area > MIN_GLYPH_AREA), key=attrgetter("box")) for marks in panels]
    if not all(map(_is_set_in_line, words)):
        return None
    glyphs = [glyph for word in words for glyph in word]
    sample = glyphs[:: 1 + len(glyphs) // SAMPLE]
    if not all(map(_is_penned, sample)) or not _spelt(read(list(map(_crop, sample))), least=0.6):
        return None
    text = _spelt(read(list(map(_crop, glyphs))), MIN_LEGIBLE)
    if len(set(text) - GEOMETRIC) < 2:
        return None
    characters = iter(text)
    cells = [[joined(view, word)] if word else [] for view, word in zip(views, words, strict=True)]
    for region in (region for cell in cells for region in cell):
        region.text, region.settled = "".join(islice(characters, region.pieces)), True
    return cells


def _is_set_in_line(word: list[Region]) -> bool:
    boxes = [glyph.box for glyph in word]
    if len(boxes) > MAX_LENGTH or any(width > MAX_ASPECT * height for _, _, width, height in boxes):
        return False
    return all(
        max(abs(top - next_top), abs(height - next_height)) < height / 6 and next_left - left - width < height / 2
        for (left, top, width, height), (next_left, next_top, _, next_height) in pairwise(boxes)
    )


def _is_penned(mark: Region) -> bool:
    """Whether it is strokes of one colour, with no more holes than an 8."""
    ink = (mark.view.tone > mark.view.tone.max() // 2).view(np.uint8) & mark.mask
    if len(cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]) > 3:
        return False
    return MIN_WEIGHT < 2 * depth_in(ink).max() / mark.box[3] < MAX_WEIGHT and cv2.countNonZero(ink) > 0.25 * mark.area


def _crop(glyph: Region) -> Pixels:
    return np.asarray(255 - glyph.view.tone * grown(glyph.mask), np.uint8)


def _spelt(chances: Image, least: float) -> str:
    """The characters, all digits or all capitals; none if a smaller share than `least` is legible."""
    readings = [(chances @ table, alphabet) for alphabet, table in _TABLES.items()]
    folded, alphabet = max(readings, key=lambda reading: reading[0].max(axis=1).sum())
    legible = (folded.max(axis=1) > MIN_CHANCE).mean() >= least
    return "".join(alphabet[index] for index in folded.argmax(axis=1)) if legible else ""


_TABLES = {
    alphabet: np.array([[glyph.upper() in {own, *_LOOKALIKES.get(own, "")} for own in alphabet] for glyph in GLYPHS])
    for alphabet in _ALPHABETS
}
"""Which of the network's glyphs count as each character."""
