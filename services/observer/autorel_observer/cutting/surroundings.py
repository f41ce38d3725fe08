"""What the pattern around a blank calls for: the colours along its edge, and what like surroundings hold elsewhere."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from autorel_common.observation import Patches
from autorel_observer import masks
from autorel_observer.cutting.lifting import Stack
from autorel_observer.cutting.snapping import Slot, inside_frames
from autorel_observer.layout.finding import Layout
from autorel_observer.masks import Mask, Pixels
from autorel_observer.page import cut_out
from autorel_observer.reading.views.patches import patches_of, tally

HEIGHT = 96
"""Of the hole, in pixels."""
RAYS = 360
INSIDE, OUTSIDE = 0.95, 1.13
"""Where the edge of a piece and that of the hole are sampled, in shares of the way to the piece's outline."""
SLIP = 4
"""Rays, or pixels, by which a colour may be displaced."""
CONTEXT = 0.4
"""How much of the surroundings is compared, as a share of the hole on each side."""
ALIKE = 0.35
"""Other surroundings are like the hole's if they differ by less than this share of its own variance."""
SAME_COLOUR = 70


def surrounding_patches(layout: Layout, options: Stack) -> Iterator[Patches]:
    """`options` are lifted at the hole's height."""
    assert layout.matrix
    marks, blank = layout.matrix.marks, layout.matrix.blank
    hole = _hole(Slot(layout.page.pixels, marks[blank].centre, marks[blank].size))
    height, width = options.inside.shape
    zoom, reach = HEIGHT / (0.976 * hole.size.imag), complex(width, height) * 7
    pattern = cut_out(hole.pixels, hole.centre, reach / zoom, zoom)
    shown = np.zeros(pattern.shape[:2], np.uint8)
    page = Slot(shown, complex(*hole.pixels.shape[1::-1]) / 2, complex(*hole.pixels.shape[1::-1]))
    for box, value, scale in [
        *((each, 1, 1.03) for each in (marks if marks[1:] else [page])),
        *((each, 0, 1.2) for each in layout.options),
    ]:
        shown[Slot(shown, reach / 2 + (box.centre - hole.centre) * zoom, box.size * zoom).window(scale)] = value
    pieces = [piece[:height, :width] for piece in options.drawings]
    outline = _outline(options.inside)
    around, is_shown = (_along(each, outline * OUTSIDE) for each in (pattern, masks.shrunk(shown, 3)))
    offers = {"edges": [around, *(_along(piece, outline * INSIDE) for piece in pieces)]}, {"edges": is_shown}
    if (likeness := _elsewhere(pattern, shown, width, height)) is not None:
        offers[0]["patterns"], offers[1]["patterns"] = (
            [likeness, *pieces],
            masks.shrunk(np.pad(options.inside, 1), 3)[1:-1, 1:-1],
        )
    indexes = [blank, *range(len(marks), len(marks) + len(pieces))]
    for name, pictures in offers[0].items():
        amounts = _holders(pictures, offers[1][name], 1 if name == "edges" else 1 / 12)
        if patches := patches_of(name, amounts, indexes, indexes[-1] + 1):
            yield patches.model_copy(update={"surrounding": True})


def _hole(loose: Slot) -> Slot:
    """The area of one colour in the middle of a box. Stripes that pass it would be taken for its frame."""
    window = loose.window(1.5)
    pixels = np.ascontiguousarray(loose.pixels[window])
    middle = Slot(pixels, loose.centre - complex(window[1].start, window[0].start), loose.size).window(0.45)
    if pixels[middle].size:
        is_flat = masks.contrast(pixels, masks.usual_colour(pixels[middle].reshape(-1, 3))) < masks.FAINTEST / 2
        _, labels, stats, _ = cv2.connectedComponentsWithStats(masks.as_mask(is_flat), connectivity=4)
        x, y, width, height, area = stats[1 + np.bincount(labels[middle].ravel(), minlength=2)[1:].argmax()].tolist()
        shares = width / loose.size.real, height / loose.size.imag
        if min(shares) > 0.45 and max(shares) < 1.35 and area > 0.6 * width * height:
            centre = complex(window[1].start + x + width / 2, window[0].start + y + height / 2)
            return Slot(loose.pixels, centre, complex(width, height))
    return inside_frames([loose])[0][0]


def _outline(inside: Mask) -> masks.Floats:
    """Its points round its centre, as complex numbers."""
    height, width = inside.shape
    rays = np.exp(2j * np.pi * np.arange(RAYS) / RAYS)[:, None] * np.arange(max(height, width))
    xs, ys = (np.rint(rays.real + width / 2).astype(int), np.rint(rays.imag + height / 2).astype(int))
    is_in = np.pad(inside, max(height, width))[ys + max(height, width), xs + max(height, width)]
    return rays[np.arange(RAYS), is_in.argmin(axis=1)]  # type: ignore[no-any-return]


def _along(picture: Pixels, outline: masks.Floats) -> Pixels:
    places = (outline + complex(picture.shape[1] - 1, len(picture) - 1) / 2).astype(np.complex64)
    return cv2.remap(picture, places.view(np.float32).reshape(1, -1, 2), None, cv2.INTER_LINEAR)


def _elsewhere(pattern: Pixels, shown: Mask, width: int, height: int) -> Pixels | None:
    """The part of the pattern, also turned or mirrored, whose surroundings are most like the hole's."""
    middle, size = complex(*pattern.shape[1::-1]) / 2, complex(width, height)
    shown = shown.copy()
    shown[Slot(shown, middle, size).window(OUTSIDE)] = 0
    small, seen = (
        cv2.resize(each, None, fx=1 / 3, fy=1 / 3, interpolation=cv2.INTER_AREA).astype(np.float32)
        for each in (pattern, shown * 255)
    )
    small, seen = cv2.GaussianBlur(small / 255, (3, 3), 0).astype(np.float32), (seen > 250).astype(np.float32)
    window = Slot(shown, middle / 3, size / 3).window(1 + 2 * CONTEXT)
    context, known = small[window], seen[window]
    core = np.zeros_like(known)
    core[Slot(shown, complex(*core.shape[::-1]) / 2, size / 3).window()] = 1
    if not known.any():
        return None
    best: tuple[float, Pixels | None] = (ALIKE * float(context[known > 0].var(axis=0).sum()), None)
    for turns, step in ((turns, step) for turns in range(4) for step in (1, -1)):
        source, valid, whole = (np.ascontiguousarray(np.rot90(each[::step], turns)) for each in (small, seen, pattern))

        def summed(field: masks.Floats, kernel: masks.Floats) -> masks.Floats:
            return cv2.matchTemplate(field, kernel, cv2.TM_CCORR)

        count, weighted = summed(valid, known), context * known[..., None]
        squares = summed(valid * np.square(source).sum(axis=2), known) + summed(valid, (weighted * context).sum(axis=2))
        errors = (
            (squares - 2 * summed(source * valid[..., None], weighted))
            / np.maximum(count, 1)
            * (1.15 if (turns, step) != (0, 1) else 1)
        )
        errors[(count < 0.6 * known.sum()) | (summed(valid, core) < 0.93 * core.sum())] = np.inf
        y, x = np.unravel_index(errors.argmin(), errors.shape)
        if errors[y, x] < best[0]:
            offset = middle - 3 * complex(window[1].start, window[0].start)
            best = float(errors[y, x]), cut_out(whole, 3 * complex(x, y) + offset, size, 1)
    return best[1]


def _holders(pictures: Sequence[Pixels], within: Mask, weight: float) -> dict[int, float]:
    """For each set of the pictures, how much there is of colours that just those have in about the same place."""
    colours, holders = np.concatenate([each[within > 0] for each in pictures]), list[Pixels]()
    while len(colours) > 0.004 * within.sum() * len(pictures) and len(holders) < 6 * len(pictures):
        colour = masks.usual_colour(colours)
        colours = colours[np.abs(colours - colour).max(axis=1) >= SAME_COLOUR * 1.5]
        owns = [masks.as_mask(masks.contrast(each, colour) < SAME_COLOUR) for each in pictures]
        near = sum(
            masks.grown(masks.as_mask(masks.contrast(each, colour) < 2 * SAME_COLOUR), SLIP).astype(np.int64) << k
            for k, each in enumerate(pictures)
        )
        holders += [np.asarray(near)[(own & within) > 0] for own in owns]
    return {
        held: weight * count / held.bit_count()
        for held, count in tally(np.concatenate([np.zeros(0, np.int64), *holders])).items()
    }
