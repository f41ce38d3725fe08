"""How well each piece fits the pattern around a blank, by what the pattern looks like elsewhere."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from autorel_common.observation import Gaps
from autorel_observer import masks
from autorel_observer.cutting.blocks import Block
from autorel_observer.cutting.frames import inside_frames
from autorel_observer.cutting.snapping import Slot
from autorel_observer.layout.finding import Layout
from autorel_observer.masks import Floats, Mask, Pixels, as_mask
from autorel_observer.page import cut_out

HEIGHT = 64
"""Of the hole, in pixels."""
REACH = 5.5
"""How many times the hole is looked at."""
SAMPLES, SAMPLE = 12, 15
"""So many squares, of that half side, are laid across the seam."""
SEAM = 2
"""Pixels that are left out on each side of the hole's outline."""
SLIP = 9
"""Pixels by which a slanting line may have moved along the seam in crossing it."""
CONTEXT = 0.4
"""How much of the surroundings is compared, as a share of the hole on each side."""
ALIKE = 0.35
"""Other surroundings are like the hole's if they differ by less than this share of its own variance."""


def fits_in_the_hole(layout: Layout, options: Block) -> Iterator[Gaps]:
    assert layout.matrix
    marks, blank = layout.matrix.marks, layout.matrix.blank
    hole, form, line = _hole(Slot(layout.page.pixels, marks[blank].centre, marks[blank].size))
    zoom = HEIGHT / hole.size.imag
    width, thickness = max(8, min(3 * HEIGHT, round(hole.size.real * zoom))), round(line * zoom) + SEAM
    pattern = cut_out(hole.pixels, hole.centre, complex(width, HEIGHT) * REACH / zoom, zoom)
    middle, shown = complex(*pattern.shape[1::-1]) / 2, np.zeros(pattern.shape[:2], np.uint8)
    page = Slot(shown, complex(*hole.pixels.shape[1::-1]) / 2, complex(*hole.pixels.shape[1::-1]))
    boxes = [(each, 1, 1.03) for each in (marks if marks[1:] else [page])] + [(each, 0, 1.2) for each in layout.options]
    for box, value, scale in boxes:
        shown[Slot(shown, middle + (box.centre - hole.centre) * zoom, box.size * zoom).window(scale)] = value
    top, left, cut = round(middle.imag - HEIGHT / 2), round(middle.real - width / 2), np.zeros_like(shown)
    cut[window := np.s_[top : top + HEIGHT, left : left + width]] = cv2.resize(form, (width, HEIGHT))
    shown, inside = masks.without(shown, masks.grown(cut, SEAM)), masks.shrunk(cut, thickness)
    if not (around := pattern[(masks.grown(cut, 3 * SEAM) & shown) > 0]).size or not inside.any():
        return
    if marks[1:] and (np.abs(around - masks.usual_colour(around)).max(axis=1) > 2 * masks.FAINTEST).mean() < 0.09:
        return  # nothing runs into the hole but the lines of a table
    mended = [pattern.copy() for _ in options.outer]
    for whole, slot in zip(mended, _pieces(options), strict=True):
        piece = cv2.resize(cut_out(slot.pixels, slot.centre, slot.size, HEIGHT / slot.size.imag), (width, HEIGHT))
        np.copyto(whole[window], piece, where=cut[window][..., None] > 0)
    pattern, *mended = (
        _smoothed(each, seen) for each, seen in [(pattern, shown), *((e, shown | inside) for e in mended)]
    )
    outline = cv2.findContours(cut, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0][0][:, 0]
    strangeness, breaks = (each(pattern, shown, mended, outline, inside) for each in (_seams, _breaks))
    costs = {"pattern": ((strangeness + 1e-3) * (breaks + 1e-4) ** 0.7).tolist()}
    if (model := _elsewhere(pattern, shown, window)) is not None:
        costs["like pattern"] = [float(np.square(each[window] - model)[inside[window] > 0].mean()) for each in mended]
    for name, own in costs.items():
        gaps = [(blank, len(marks) + k, 0, round(1000 * cost / (max(own) or 1))) for k, cost in enumerate(own)]
        yield Gaps(name=name, gaps=gaps)


def _smoothed(pixels: Pixels, seen: Mask) -> Floats:
    """With nothing from what is not seen."""
    weights = seen[..., None].astype(np.float32)
    total, weight = (cv2.GaussianBlur(each, (0, 0), 0.9) for each in (pixels * weights / 255, weights))
    return np.asarray(total / np.maximum(weight, 0.05)[..., None], np.float32)


def _hole(loose: Slot) -> tuple[Slot, Mask, float]:
    """The area of one colour in the middle of a box, with its outline: where it is, its form, and the line's width."""
    window = loose.window(1.6)
    pixels, origin = np.ascontiguousarray(loose.pixels[window]), complex(window[1].start, window[0].start)
    if (core := pixels[middle := Slot(pixels, loose.centre - origin, loose.size).window(0.5)]).size:
        is_flat = masks.contrast(pixels, masks.usual_colour(core.reshape(-1, 3))) < masks.FAINTEST / 2
        labels = cv2.connectedComponents(masks.opened(as_mask(is_flat), 1), connectivity=4)[1]
        flat = masks.hull(as_mask(labels == 1 + np.bincount(labels[middle].ravel(), minlength=2)[1:].argmax()))
        rings, line = np.ceil(masks.depth(1 - flat)), 1
        while line < 0.05 * loose.size.imag and (ring := pixels[rings == line + 1]).size:
            if (
                np.quantile(np.abs(ring - masks.usual_colour(core.reshape(-1, 3))).max(axis=1), 0.2)
                < 3 * masks.FAINTEST
            ):
                break
            if np.quantile(np.abs(ring - np.median(ring, axis=0)).max(axis=1), 0.7) > 3 * masks.FAINTEST:
                break
            line += 1
        if found := _fitted(as_mask(rings <= line), loose, origin, 0.5):
            return *found, line
    inner = inside_frames([loose])[0][0]
    return inner._replace(size=1.02 * inner.size), np.ones((1, 1), np.uint8), 0.01 * inner.size.imag


def _pieces(options: Block) -> Iterator[Slot]:
    """Each with its outline, whatever its form."""
    for loose, inner in zip(options.outer, options.inner or options.outer, strict=True):
        window, found = loose.window(1.4), None
        if options.page and (pixels := np.ascontiguousarray(loose.pixels[window])).size:
            paper = masks.usual_colour(np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]))
            ink = masks.opened(masks.filled(as_mask(masks.contrast(pixels, paper) > 2 * masks.FAINTEST)), 3)
            piece = masks.pasted(masks.blobs(ink, most=1), ink.shape)
            found = _fitted(piece, loose, complex(window[1].start, window[0].start), 0.8)
        yield found[0] if found else inner._replace(size=1.02 * inner.size)


def _fitted(form: Mask, loose: Slot, origin: complex, least: float) -> tuple[Slot, Mask] | None:
    """The box of a form, unless it is quite unlike the loose one."""
    x, y, width, height = cv2.boundingRect(form)
    if not all(least < share < 1.3 for share in (width / loose.size.real, height / loose.size.imag)):
        return None
    size = complex(width, height)
    return Slot(loose.pixels, origin + complex(x, y) + size / 2, size), form[y : y + height, x : x + width]


def _errors(source: Floats, usable: Mask, samples: Sequence[Floats], known: Mask) -> list[Floats]:
    """For each sample, and each place of it on the source, the mean squared difference of its known pixels."""
    weights = known.astype(np.float32)
    energy = cv2.matchTemplate(np.square(source).sum(axis=2), weights, cv2.TM_CCORR)
    energy[cv2.matchTemplate(usable.astype(np.float32), weights, cv2.TM_CCORR) < 0.97 * weights.sum()] = np.inf
    masked = (each * weights[..., None] for each in samples)
    return [
        (energy - 2 * cv2.matchTemplate(source, each, cv2.TM_CCORR) + np.square(each).sum()).clip(0)
        / (weights.sum() or 1)
        for each in masked
    ]


def _seams(pattern: Floats, shown: Mask, mended: Sequence[Floats], outline: Floats, inside: Mask) -> Floats:
    """How unlike anything in the pattern the squares are that lie across each piece's seam."""
    costs = np.zeros(len(mended))
    for x, y in outline[np.arange(SAMPLES) * len(outline) // SAMPLES].tolist():
        square = np.s_[y - SAMPLE : y + SAMPLE, x - SAMPLE : x + SAMPLE]
        errors = _errors(pattern, shown, [each[square] for each in mended], (shown | inside)[square])
        costs += np.minimum([each.min() for each in errors], 1) ** 0.75
    return costs


def _breaks(pattern: Floats, shown: Mask, mended: Sequence[Floats], outline: Floats, inside: Mask) -> Floats:
    """How much of what reaches the seam from one side does not leave it, close by, on the other."""
    points = outline @ (1, 1j)
    outwards = np.exp(1j * np.angle(np.roll(points, -3) - np.roll(points, 3))) * 1j
    rays = (points[:, None] + way * outwards[:, None] * np.arange(1, 17) for way in (1, -1))
    banks = []
    for ray, seen in zip(rays, (shown, inside), strict=True):
        ys, xs = np.rint(ray.imag).astype(int), np.rint(ray.real).astype(int)
        nearest = np.arange(len(points)), seen[ys, xs].argmax(axis=1)
        banks.append((ys[nearest], xs[nearest]))
    outer, is_shown, slips = pattern[banks[0]], shown[banks[0]], np.arange(-SLIP, SLIP + 1)
    slipped = (np.arange(len(points)) + slips[:, None]) % len(points)

    def lost(here: Floats, there: Floats) -> float:
        errors = np.square(here - there[slipped]).max(axis=2) * is_shown * is_shown[slipped]
        return float((cv2.GaussianBlur(errors, (0, 1), 3) * (1 + np.abs(slips)[:, None] / 20)).min(axis=0).mean())

    return np.array([lost(outer, each[banks[1]]) + lost(each[banks[1]], outer) for each in mended])


def _elsewhere(pattern: Floats, shown: Mask, window: tuple[slice, slice]) -> Floats | None:
    """The part of the pattern, also turned or mirrored, whose surroundings are most like the hole's."""
    margin = 2 * round(CONTEXT * HEIGHT / 2)
    context = tuple(slice(max(0, each.start - margin), each.stop + margin) for each in window)
    if not (known := shown[context][::2, ::2]).any():
        return None
    sample, (height, width) = pattern[context][::2, ::2], shown[window].shape
    best: tuple[float, Floats | None] = (ALIKE * float(sample[known > 0].var(axis=0).sum()), None)
    for turns, step in ((turns, step) for turns in range(4) for step in (1, -1)):
        source, usable = (np.rot90(each[::step], turns) for each in (pattern, shown))
        if min(usable.shape) > 2 * max(known.shape):
            (errors,) = _errors(np.ascontiguousarray(source[::2, ::2]), usable[::2, ::2], [sample], known)
            y, x = (2 * each + margin for each in divmod(int(errors.argmin()), errors.shape[1]))
            error, there = (
                float(errors.min()) * (1 if (turns, step) == (0, 1) else 1.15),
                np.s_[y : y + height, x : x + width],
            )
            if error < best[0] and usable[there].shape == (height, width) and usable[there].mean() > 0.93:
                best = error, source[there]
    return best[1]
