"""Digits and letters among a puzzle's figures, also inside shapes. The digits of a number become one figure."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from autorel_observer import masks
from autorel_observer.masks import Pixels
from autorel_observer.reading.scenes import Board, Region
from autorel_observer.text.networks import GLYPHS
from autorel_observer.text.series import Probabilities

SURE = 0.6
SHAPELIKE = set("01OILTVXDCUZNMHY")
"""Drawings are often read as these, so they are no sign of print."""
LEAST_KINDS = 3

_DIGITS = {"O": "0", "o": "0", "l": "1", "I": "1", "g": "9"}
_READINGS = {
    "digits": [_DIGITS.get(glyph, glyph if glyph.isdigit() else "") for glyph in GLYPHS],
    "letters": [
        {"0": "O", "1": "I", "l": "I"}.get(glyph, glyph.upper() if glyph.isalpha() else "") for glyph in GLYPHS
    ],
}


def with_print(
    board: Board, figures: dict[int, list[Region]], read: Callable[[list[Pixels]], Probabilities]
) -> dict[int, list[Region]]:
    """The same figures, unless most cells show print."""
    crops = {
        (k, n): crop
        for k, own in figures.items()
        for n, each in enumerate(own)
        if (crop := _glyph(board, k, each, own)) is not None
    }
    if len({k for k, _ in crops}) < 0.7 * len(figures):
        return figures
    chances, texts = read(list(crops.values())), dict[tuple[int, int], str]()
    for kind, reading in _READINGS.items():
        characters = sorted(set(reading) - {""})
        summed = chances @ (np.array(reading)[:, None] == characters)
        sure = {key: characters[row.argmax()] for key, row in zip(crops, summed, strict=True) if row.max() > SURE}
        if len({k for k, _ in sure}) >= 0.7 * len(figures) and len(set(sure.values()) - SHAPELIKE) >= LEAST_KINDS - (
            kind == "digits"
        ):
            likeliest = {
                key: characters[row.argmax()] for key, row in zip(crops, summed, strict=True) if row.max() > SURE / 3
            }
            texts = (likeliest if not texts else sure) | texts
    return {
        k: _worded(own, {n: text for (panel, n), text in texts.items() if panel == k}) for k, own in figures.items()
    }


def _glyph(board: Board, panel: int, region: Region, others: list[Region]) -> Pixels | None:
    """Dark on white, if it has the proportions of a character."""
    height, width = (side - 6 for side in region.mask.shape)
    if not 12 < height < 150 or width > 1.25 * height:
        return None
    ground = board.paper if region.inside is None else others[region.inside].colour
    strength = masks.contrast(
        board.scenes[panel].pixels[region.window], board.paper if ground is None else ground
    ) * masks.grown(region.mask, 1)
    stroke = masks.depth(masks.as_mask(strength > strength.max() / 2)).max()
    return 255 - strength if 0.025 * height < stroke < 0.2 * height else None


def _worded(figures: list[Region], texts: dict[int, str]) -> list[Region]:
    words: dict[int, Region] = {}
    for number in sorted(
        (n for n in texts if figures[n].inside not in texts), key=lambda n: figures[n].window[1].start
    ):
        glyph = replace(figures[number], text=texts[number], colour=None, share=None)
        before = next((n for n, word in words.items() if _follows(word, glyph)), None)
        words[number if before is None else before] = glyph if before is None else _joined(words[before], glyph)
    kept = [n for n, each in enumerate(figures) if n in words or not (n in texts or each.inside in texts)]
    places = {old: new for new, old in enumerate(kept)}
    return [replace(words.get(n, figures[n]), inside=places.get(figures[n].inside)) for n in kept]  # type: ignore[arg-type]


def _follows(word: Region, glyph: Region) -> bool:
    height, (rows, cols), (next_rows, next_cols) = len(glyph.mask), word.window, glyph.window
    are_digits = f"{word.text}{glyph.text}".isdigit() and len(word.text or "") < 6
    return (
        are_digits
        and abs(rows.start - next_rows.start) < 0.2 * height
        and next_cols.start - cols.stop + 6 < 0.45 * height
    )


def _joined(word: Region, glyph: Region) -> Region:
    window = tuple(
        slice(min(a.start, b.start), max(a.stop, b.stop)) for a, b in zip(word.window, glyph.window, strict=True)
    )
    both = masks.pasted(
        [masks.Blob(each.mask, each.window, 0) for each in (word, glyph)], (window[0].stop, window[1].stop)
    )
    return replace(word, mask=both[window], window=window, text=f"{word.text}{glyph.text}")  # type: ignore[arg-type]
