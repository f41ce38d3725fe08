"""The print that goes with options: their labels, options that are words, and a last line that says "none of these"."""

from collections.abc import Sequence
from statistics import fmean

import cv2
import numpy as np

from autorel_common.base import Caption
from autorel_observer import masks
from autorel_observer.cutting.snapping import Slot
from autorel_observer.layout.lattice import lines, median_point
from autorel_observer.layout.marks import Mark
from autorel_observer.masks import Blob, Pixels
from autorel_observer.page import Page
from autorel_observer.runs import runs
from autorel_observer.text import TextReader
from autorel_observer.text.series import LEAST_PROBABILITY

INSIDE = (-0.37 - 0.37j, 0.37j, -0.37 + 0.37j, -0.37j, 0.37 + 0.37j, 0.37 - 0.37j)
OUTSIDE = (0.62j, -0.62j, 0.5j, -0.62, -0.6 - 0.4j, -0.5 + 0.38j)
"""Where a label may be, from the centre of its box."""


def label_slots(pixels: Pixels, marks: Sequence[Mark], centres: Sequence[complex]) -> list[Slot]:
    """Where each box's label is, with some room around it. Empty if the block has none."""
    if fmean(mark.labelled for mark in marks) < 0.5:
        return []
    offset, size = median_point([m.label_offset for m in marks]), median_point([m.label_size for m in marks])
    if max(abs(offset.real) / marks[0].size.real, abs(offset.imag) / marks[0].size.imag) < 0.2:  # on the drawing
        return []
    room = max(size.real, 0) + 1j * max(size.imag, 0) + marks[0].size.imag * (0.16 + 0.16j)
    slots = [Slot(pixels, centre + offset, room) for centre in centres]
    if all(_nearest_mark(slot, 1) is not None for slot in slots):
        return slots
    aways = [away for slot in slots if (away := _nearest_mark(slot, 2)) is not None]
    if 2 * len(aways) <= len(slots):
        return slots
    away = median_point(aways)
    return [slot._replace(centre=slot.centre + away) for slot in slots]


def _nearest_mark(slot: Slot, reach: float) -> complex | None:
    """The way from the slot's centre to the nearest mark that lies wholly within that many times the slot."""
    rows, cols = window = slot.window(reach)
    marks = _marks(slot.pixels[window])[0] if slot.pixels[window].size else []
    corners = [(complex(blob.window[1].start, blob.window[0].start), blob.mask.shape) for blob in marks]
    middles = [corner + complex(width, height) / 2 for corner, (height, width) in corners if height < slot.size.imag]
    return min((each + complex(cols.start, rows.start) - slot.centre for each in middles), key=abs, default=None)


def labels_at(boxes: Sequence[Slot], places: Sequence[complex], marks: Sequence[Mark], text: TextReader) -> list[Slot]:
    """The same by trial: the first of the places in which all boxes have a label that can be read."""
    for place in places:
        slots = [
            Slot(pixels, centre + complex(place.real * size.real, place.imag * size.imag), 0.3 * size)
            for pixels, centre, size in boxes
        ]
        is_marked = all(
            min(crop.shape[:2]) > 8 and _marks(crop)[0] for crop in (slot.pixels[slot.window()] for slot in slots)
        )
        if len(slots) > 2 and is_marked and read_labels(slots, marks, text):
            return slots
    return []


def wiped(pixels: Pixels, labels: Sequence[Slot]) -> Pixels:
    """The page without the marks that lie wholly in those slots."""
    clean = pixels.copy() if labels else pixels
    for slot in labels:
        if (crop := clean[slot.window()]).size:
            marks, paper = _marks(crop)
            crop[masks.grown(masks.filled(masks.pasted(marks, crop.shape)), 1) > 0] = paper
    return clean


def read_labels(labels: Sequence[Slot], marks: Sequence[Mark], text: TextReader) -> list[str] | None:
    crops = [np.ascontiguousarray(slot.pixels[slot.window()]) for slot in labels]
    if not crops or not all(crop.size for crop in crops):
        return None
    down = [mark for column in lines(marks, "real") for mark in sorted(column, key=lambda mark: mark.centre.imag)]
    orders = [list(range(len(labels))), *[[down.index(mark) for mark in marks]] * bool(marks)]
    for glyphs in (_plain, _on_badge):
        words = [glyphs(crop) or [np.full((4, 4), 255, np.uint8)] for crop in crops]
        if (series := text.labels(words, orders)).probability > LEAST_PROBABILITY:
            return series.names
    return None


def _marks(crop: Pixels) -> tuple[list[Blob], masks.Floats]:
    """Those that keep clear of the crop's edge, from left to right, and the paper's colour."""
    paper = masks.usual_colour(crop.reshape(-1, 3))
    strength = masks.contrast(np.ascontiguousarray(crop), paper)
    found = masks.blobs(masks.as_mask(strength > max(30, 0.4 * strength.max())), 3, margin=1)
    clear = [blob for blob in found if not (blob.mask[[0, -1]].any() or blob.mask[:, [0, -1]].any())]
    return sorted(clear, key=lambda blob: blob.window[1].start), paper


def _plain(crop: Pixels) -> list[Pixels]:
    """The glyphs, dark on white. A radio button before them is left out."""
    marks, paper = _marks(crop)
    marks = [blob for blob in marks if len(blob.mask) > 0.5 * max(len(each.mask) for each in marks)]
    marks = marks[1:] if len(marks) > 1 and _is_ring(marks[0]) else marks
    strength = masks.contrast(crop, paper)
    return [255 - strength[blob.window] * masks.grown(blob.mask, 1) for blob in marks]


def _on_badge(crop: Pixels) -> list[Pixels]:
    marks, _ = _marks(crop)
    if not marks:
        return []
    badge = max(reversed(marks), key=lambda blob: round(len(blob.mask) / 3))
    inner, face = masks.shrunk(masks.filled(badge.mask), 1 + len(badge.mask) // 10), crop[badge.window].copy()
    if not inner.any():
        return []
    face[inner == 0] = masks.usual_colour(face[inner > 0])
    return _plain(face)


def _is_ring(blob: Blob) -> bool:
    height, width = blob.mask.shape
    return abs(height - width) < 0.15 * height + 1 and masks.area(masks.filled(blob.mask)) > 1.5 * blob.area


def none_below(page: Page, options: Sequence[Slot], labels: list[str] | None, text: TextReader) -> Caption | None:
    """The first line of print under the options, if it says that none of them fits. Other print is the page's."""
    size, xs = options[0].size, [slot.centre.real for slot in options]
    top = max(slot.centre.imag for slot in options) + 0.55 * size.imag
    window = Slot(
        page.pixels,
        complex((min(xs) + max(xs)) / 2, top + 0.7 * size.imag),
        complex(max(xs) - min(xs) + 2 * size.real, 1.4 * size.imag),
    ).window()
    if min((crop := page.pixels[window]).shape[:2]) < 8:
        return None
    strength = masks.contrast(np.ascontiguousarray(crop), masks.usual_colour(crop[::4, ::4].reshape(-1, 3)))
    for start, end in runs(strength.max(axis=1) > 80)[:2]:
        words, says_none = text.words(255 - strength[max(0, start - 2) : end + 2]) or ("", False)
        if says_none:
            x, _, width, _ = cv2.boundingRect(masks.as_mask(strength[start:end] > 80))
            extent = complex(width, end - start)
            box = page.box(complex(window[1].start + x, window[0].start + start) + extent / 2, extent)
            label = labels and (str(max(map(int, labels)) + 1) if labels[0].isdigit() else chr(ord(max(labels)) + 1))
            return Caption(label=label or None, box=box, text=words, says_none=True)
    return None
