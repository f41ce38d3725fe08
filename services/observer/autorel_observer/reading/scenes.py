"""What the views share: of each panel its ink, lines and textures, and of all panels their colours and common ink."""

from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_observer import masks
from autorel_observer.masks import Blob, Floats, Mask, Pixels, as_mask, closed, grown, opened, shrunk, without
from autorel_observer.panels import SIDE, Panels

Shade = NDArray[np.float64]
"""A colour."""

LINE = 4
"""Pixels. Ink that cannot hold a disc of this radius is a line."""
BROAD = 12
"""The same, in a puzzle that is drawn in broad strokes."""
SPECK = 9
"""Pixels of area."""
SAME_PAINT = 40
MOST_PAINTS = 6


@dataclass
class Region:
    """What a view finds: a mask in a window of a panel, and whatever else the view knows of it."""

    mask: Mask
    window: tuple[slice, slice]
    share: Pixels | None = None
    """How much of each pixel it covers, which places its edge to a fraction of a pixel."""
    colour: Shade | None = None
    ground: Mask | None = None
    """Where its fill shows."""
    line_colour: Shade | None = None
    line_width: float = 0
    line: str = "solid"
    inside: int | None = None
    name: str | None = None
    text: str | None = None
    covers: int | None = None
    """How many others lie over it."""

    @classmethod
    def of(cls, blob: Blob) -> "Region":
        return cls(blob.mask, blob.window)


class Scene:
    """One panel."""

    def __init__(self, pixels: Pixels, paper: Shade, pen: int = LINE) -> None:
        self.pixels, self.paper, self.pen = pixels.copy(), paper, pen
        self.pixels[[0, 1, -2, -1]] = self.pixels[:, [0, 1, -2, -1]] = paper
        self.contrast = masks.contrast(self.pixels, paper)
        self.share = masks.coverage(self.contrast)
        self.ink: Mask = masks.inked(self.share) | as_mask(masks.shrunk(self.contrast, 1) > masks.FAINTEST + 4)

    @cached_property
    def edges(self) -> Pixels:
        return masks.edges(self.pixels)

    @cached_property
    def slopes(self) -> tuple[Floats, ...]:
        return tuple(cv2.Sobel(self.contrast, cv2.CV_32F, *way, scale=1 / 4) for way in ((1, 0), (0, 1)))

    @cached_property
    def silhouette(self) -> Mask:
        return masks.filled(self.ink)

    @cached_property
    def solid(self) -> Mask:
        return opened(self.ink, self.pen)

    @cached_property
    def lines(self) -> Mask:
        """Thin ink, also on top of a fill, and the borders of fills that have no outline."""
        ridges = cv2.morphologyEx(self.contrast, cv2.MORPH_TOPHAT, masks.disc(self.pen))
        drawn = masks.inked(masks.coverage(np.asarray(ridges, np.uint8), 35)) | without(self.ink, grown(self.solid, 1))
        borders = as_mask(self.edges > 60) & grown(self.solid, 1)
        return closed(drawn | without(borders, grown(drawn, 3)), 1)

    @cached_property
    def skeleton(self) -> Mask:
        return masks.skeleton(self.lines, 2 * self.pen + 1)

    @cached_property
    def nodes(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Where lines end and where they meet, as rows of y and x."""
        leaving = masks.branches(self.skeleton)
        joints = grown(as_mask(leaving > 2), 3)
        centres = cv2.connectedComponentsWithStats(joints)[3][1:, ::-1]
        return np.argwhere((leaving == 1) & (grown(joints, 1) == 0)), np.rint(centres).astype(np.intp)

    @cached_property
    def texture(self) -> Mask:
        """Where lines or dots lie so close together that they are a fill."""
        thin = without(self.ink, grown(self.solid, 1))
        dense = opened(closed(self.ink, 6), 7) & as_mask(cv2.blur(as_mask(self.edges > 50) * 255, (13, 13)) > 90)
        return opened(closed(without(dense, self.solid) & grown(thin, 6), 3), 6)


@dataclass
class Board:
    """All the panels of a puzzle that show a drawing, by their index."""

    scenes: dict[int, Scene]
    cells: int
    """How many of the indexes are the matrix's."""
    paper: Shade = field(default_factory=lambda: np.full(3, 255.0))

    @classmethod
    def of(cls, panels: Panels, cells: int) -> "Board":
        paper = np.array(panels.paper, float)
        board = cls(
            {k: Scene(pixels, paper) for k, pixels in enumerate(panels.pixels) if pixels is not None}, cells, paper
        )
        if not board.scenes:
            return board
        x, y, width, height = cv2.boundingRect(board.common)
        lines = board.common[y + 3 : y + height - 3, x + 3 : x + width - 3]
        if (
            min(width, height) < 0.94 * SIDE
            or min(cv2.connectedComponents(edge[None].copy())[0] for edge in (lines[0], lines[:, 0])) < 2
        ):
            return board
        # The lines of a grid run to all four edges, so the frame that was taken off belongs to them.
        first = next(iter(board.scenes.values()))
        drawn: Mask = first.ink & board.fixed & board.common & first.lines
        colour = cv2.mean(first.pixels, drawn)[:3]
        framed = {
            k: cv2.rectangle(scene.pixels, (x + 1, y + 1, width - 2, height - 2), colour, 2)
            for k, scene in board.scenes.items()
        }
        return cls({k: Scene(np.asarray(pixels, np.uint8), paper) for k, pixels in framed.items()}, cells, paper)

    def choose_pen(self) -> None:
        """Ink that is mostly long bands, too wide for a line and too narrow for an area, is lines after all."""
        found = [blob for scene in self.scenes.values() for blob in masks.blobs(scene.ink, SPECK, 6)]
        if sum(blob.area for blob in found if _is_band(blob)) > 0.7 * sum(blob.area for blob in found):
            self.scenes = {k: Scene(each.pixels, self.paper, BROAD) for k, each in self.scenes.items()}

    @cached_property
    def paints(self) -> list[Shade]:
        """The colours of the ink's flat areas, the commonest first."""
        flat = [
            scene.pixels[::2, ::2][(scene.ink & as_mask(scene.edges < SAME_PAINT))[::2, ::2] > 0]
            for scene in self.scenes.values()
        ]
        colours, found = np.concatenate(flat)[::2], list[Shade]()
        while len(colours) > 20 and len(found) < MOST_PAINTS:
            near = np.abs(colours - (colour := masks.usual_colour(colours))).max(axis=1) < SAME_PAINT
            if near.sum() < 12:
                break
            colours, found = colours[~near], [*found, colour]
        return found

    @cached_property
    def common(self) -> Mask:
        """Where every cell of the matrix has ink, give or take a pixel."""
        near = [grown(scene.ink, 1) for index, scene in self.scenes.items() if index < self.cells]
        return np.bitwise_and.reduce(near) if len(near) > 1 else np.zeros_like(next(iter(self.scenes.values())).ink)

    @cached_property
    def fixed(self) -> Mask:
        """Where that ink also has one colour."""
        cells = [scene.pixels for index, scene in self.scenes.items() if index < self.cells] or [
            np.zeros((*self.common.shape, 3), np.uint8)
        ]
        gap = cv2.subtract(
            np.max([shrunk(each, 1) for each in cells], 0), np.min([grown(each, 1) for each in cells], 0)
        )
        return grown(self.common & as_mask(masks.strongest(np.asarray(gap, np.uint8)) < SAME_PAINT), 1)

    @cached_property
    def pieces(self) -> Mask:
        """The solid ink of all panels, cut wherever some panel's ends."""
        solids = [scene.solid for scene in self.scenes.values()]
        borders = np.bitwise_or.reduce([without(grown(each, 1), shrunk(each, 1)) for each in solids])
        return opened(without(np.bitwise_or.reduce(solids), borders), 1)

    def painted(self, scene: Scene, paint: Shade) -> Mask:
        """The ink of one colour, without the fringes of others."""
        near = as_mask(masks.contrast(scene.pixels, paint) < SAME_PAINT) & scene.ink
        is_darkest = np.abs(paint - self.paper).max() > 0.85 * scene.contrast.max() and np.ptp(paint) < SAME_PAINT
        return (
            grown(near, 1) & scene.ink & as_mask(masks.contrast(scene.pixels, paint) < 3 * SAME_PAINT)
            if is_darkest
            else opened(near, 1)
        )


def _is_band(blob: Blob) -> bool:
    depths = masks.depth(blob.mask)[blob.mask > 0]
    half = 2 * depths.mean() - 1  # of its width
    return bool(LINE < half < BROAD - 3 and depths.max() < min(2.3 * half, BROAD + 2) and blob.area > 20 * half**2)
