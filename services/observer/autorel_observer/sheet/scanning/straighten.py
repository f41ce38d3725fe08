"""Undoes the lamp and the camera's angle."""

import math
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from autorel_observer.sheet.bounds import Floats
from autorel_observer.sheet.page import Page
from autorel_observer.sheet.raster import as_picture, halved
from autorel_observer.sheet.rect import Point
from autorel_observer.sheet.scanning.ink import Ink
from autorel_observer.sheet.scanning.light import evenly_lit
from autorel_observer.sheet.scanning.tilt import tilt_of

FORESHORTENED = (0.02, 0.15)
"""The logarithm of the aspect of a square that is seen at a slant."""
HARMLESS = 0.8
"""Pixels. A page whose corners would move less is left alone, since resampling blurs it."""
FINE = 1500
"""Pixels. A longer photo shows its tilt at half the size, and linear resampling blurs it less than a line is wide."""
TWICE = np.diag([2.0, 2.0, 1.0])


class Scan(NamedTuple):
    """A page's ink, dark on even paper and as seen from straight above."""

    ink: Ink
    was_tilted: bool

    def stretch(self, frame: Point) -> float:
        """Lines alone do not tell how foreshortened a page is. It takes this to widen a nearly square frame to one."""
        width, height = frame
        is_slanted = self.was_tilted and FORESHORTENED[0] < abs(math.log(height / width)) < FORESHORTENED[1]
        return height / width if is_slanted else 1


def scanned(sent: Page) -> Scan:
    page = replace(sent, pixels=evenly_lit(sent.pixels))
    is_large_photo = page.pixels is not sent.pixels and max(page.pixels.shape) >= FINE
    ink = Ink(Page(halved(page.pixels), page.to_original @ TWICE) if is_large_photo else page)
    if (tilt := tilt_of(ink)) is not None:
        level = _warped(page, TWICE @ tilt @ np.linalg.inv(TWICE) if is_large_photo else tilt, ink.paper)
        if level:
            return Scan(Ink(level), was_tilted=True)
    return Scan(Ink(page) if is_large_photo else ink, was_tilted=False)


def _warped(page: Page, to_page: Floats, paper: int) -> Page | None:
    """None if the change would be negligible, or absurd."""
    height, width, _ = page.pixels.shape
    span, corners = max(width, height), np.array([[[0, 0], [width, 0], [width, height], [0, height]]], float)
    moved = cv2.perspectiveTransform(corners, np.linalg.inv(to_page))[0]
    if not HARMLESS < np.abs(moved - corners).max() < span / 3:
        return None
    left, top = np.floor(moved.min(axis=0))
    to_page = to_page @ np.array([[1, 0, left], [0, 1, top], [0, 0, 1]])
    size = np.ceil(np.ptp(moved, axis=0)).astype(int).tolist()
    flags = (cv2.INTER_CUBIC if span < FINE else cv2.INTER_LINEAR) | cv2.WARP_INVERSE_MAP
    pixels = cv2.warpPerspective(page.pixels, to_page, size, flags=flags, borderValue=(paper,) * 3)
    return Page(as_picture(pixels), page.to_original @ to_page)
