"""Find the filled areas that a puzzle's drawings are made of.

Where the panels' areas overlap like tiles, each region that is painted in the same set of panels is a piece. Where
that would leave slivers, as between a disc and a square in one place, each area is a piece as it stands.
"""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.ink import TILE, Ink, Mask, Points, square
from autorel_observer.parts.piece import Piece

STEEPEST_SHADING = 24
"""A greater change of darkness between neighbouring pixels is the edge of an area."""
SAME_COLOUR = 22
SMALLEST_AREA = 16
NARROWEST_TILE = 5
LEAST_TILED = 0.93
SAME_PLACE = 2.0
MOST_TILES = 25


class Patch(NamedTuple):
    """A connected area of one colour in one panel."""

    panel: int
    tone: int
    outline: Points
    measures: tuple[float, ...]
    """Lengths that are all close for two patches of the same shape in the same place."""


def find_patches(ink: Ink) -> tuple[list[Patch], Mask]:
    """The patches, and the tone of each pixel of each panel: 0 for none."""
    flat = ink.areas & (cv2.morphologyEx(ink.ground, cv2.MORPH_GRADIENT, square(3)) <= STEEPEST_SHADING)
    tones = np.zeros_like(flat)
    palette: list[NDArray[Any]] = []
    patches = []
    for outline, *holes in _outlines(flat):
        x, y, width, height = cv2.boundingRect(outline)
        if width * height < SMALLEST_AREA:
            continue
        window = np.s_[y : y + height, x : x + width]
        inside = np.zeros((height, width), np.uint8)
        cv2.drawContours(inside, [outline, *holes], -1, 1, cv2.FILLED, offset=(-x, -y))
        moments = cv2.moments(inside)
        paint = inside & ~ink.lines[window]
        if moments["m00"] < SMALLEST_AREA or not paint.any():
            continue
        tone = _tone(ink.colours[window][paint.view(bool)], palette)
        tones[window] |= inside * np.uint8(tone)
        points = _points(np.concatenate([outline, *holes]))
        patches.append(Patch(y // TILE, tone, points, _measures(moments, x, y % TILE, width, height)))
    return patches, tones.reshape(-1, TILE, TILE)


def _outlines(mask: Mask) -> list[list[NDArray[Any]]]:
    """Each connected area's outer contour, followed by those of its holes."""
    contours, links = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    areas: dict[int, list[NDArray[Any]]] = {}
    for index, contour in enumerate(contours):
        holder = int(links[0, index, 3])
        areas.setdefault(index if holder < 0 else holder, []).append(contour)
    return list(areas.values())


def _points(contour: NDArray[Any]) -> Points:
    return np.asarray(contour[:, 0, 0] + 1j * (contour[:, 0, 1] % TILE), np.complex64)


def _tone(pixels: NDArray[Any], palette: list[NDArray[Any]]) -> int:
    """The number, from 1, of the pixels' colour in a palette that grows as needed."""
    sample = np.sort(pixels[:: len(pixels) // 16 + 1], axis=0)
    colour = sample[len(sample) // 2].astype(int)
    for number, known in enumerate(palette, 1):
        if np.abs(known - colour).max() <= SAME_COLOUR:
            return number
    if len(palette) < 255:
        palette.append(colour)
    return len(palette)


def _measures(moments: dict[str, float], x: int, y: int, width: int, height: int) -> tuple[float, ...]:
    area = moments["m00"]
    slant = moments["mu11"] / (area * (moments["mu20"] + moments["mu02"])) ** 0.5
    centre = x + moments["m10"] / area, y + moments["m01"] / area
    return x, y, x + width, y + height, *centre, 1.5 * area**0.5, 3 * slant


def find_areas(patches: list[Patch], tones: Mask) -> list[Piece]:
    if not patches:
        return []
    painted = tones.any(axis=0).view(np.uint8)
    count, clusters = cv2.connectedComponents(painted, connectivity=4)
    tiles = _tiles(tones, painted)
    tiled = np.zeros_like(painted)
    for tile in tiles:
        tiled |= tile
    tiled = cv2.dilate(tiled, square(5)) & painted
    share = np.bincount(clusters[tiled > 0], minlength=count) / np.bincount(clusters.ravel(), minlength=count).clip(1)
    homes = [int(clusters.flat[tile.argmax()]) for tile in tiles]
    sizes = np.bincount(np.array(homes, int), minlength=count)
    split = (share >= LEAST_TILED) & (sizes >= 2) & (sizes <= MOST_TILES)
    pieces = [piece for tile, home in zip(tiles, homes, strict=True) if split[home] for piece in _painted(tile, tones)]
    whole = [p for p in patches if not split[clusters[int(p.outline[0].imag), int(p.outline[0].real)]]]
    return pieces + _distinct(whole, len(tones))


def _tiles(tones: Mask, painted: Mask) -> list[Mask]:
    """The regions, other than slivers, in which no panel changes its paint."""
    edges = cv2.morphologyEx(tones.reshape(-1, TILE), cv2.MORPH_GRADIENT, square(NARROWEST_TILE - 2))
    cores = painted & ~edges.reshape(tones.shape).any(axis=0)
    count, labels = cv2.connectedComponents(cv2.morphologyEx(cores, cv2.MORPH_OPEN, square(3)), connectivity=4)
    return [cv2.dilate((labels == label).view(np.uint8), square(3)) for label in range(1, count)]


def _painted(tile: Mask, tones: Mask) -> list[Piece]:
    """One piece for each tone that the tile has in some panel."""
    paints = tones.reshape(len(tones), -1)[:, tile.argmax() + TILE + 1]
    outline = _points(np.concatenate(_outlines(tile)[0]))
    return [Piece("area", outline, paints == tone, tone) for tone in set(paints.tolist()) - {0}]


def _distinct(patches: list[Patch], count: int) -> list[Piece]:
    """One piece for each set of patches that are the same paint in the same place."""
    measures = np.array([(*patch.measures, patch.tone * TILE) for patch in patches])
    panels = np.array([patch.panel for patch in patches])
    left = np.ones(len(patches), bool)
    pieces = []
    for index, patch in enumerate(patches):
        if left[index]:
            same = left & (np.abs(measures - measures[index]).max(axis=1) <= SAME_PLACE)
            left &= ~same
            pieces.append(Piece("area", patch.outline, np.bincount(panels[same], minlength=count) > 0, patch.tone))
    return pieces
