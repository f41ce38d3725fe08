"""Randomised print: characters in many fonts, marks that are no characters, and the wear of a poor copy.

The fonts are those that come with matplotlib, Pillow and OpenCV, so the result does not depend on the machine's own.
"""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from autorel_lab.drawing.svg import font_file
from autorel_observer.panels import Pixels

EM = 40
"""The size at which characters are set, in pixels, before they are worn down."""
SIDE, BASELINE, INDENT = 64, 44, 10
FONT_FILES = (
    *("DejaVuSans", "DejaVuSans-Bold", "DejaVuSans-Oblique", "DejaVuSansMono", "DejaVuSansMono-Bold", "cmss10"),
    *("DejaVuSerif", "DejaVuSerif-Bold", "DejaVuSerif-Italic", "cmr10", "cmb10", "cmtt10"),
    *("STIXGeneral", "STIXGeneralBol", "STIXGeneralItalic"),
)
OPENCV_FONTS = ("sans 300", "sans 400", "sans 500", "sans 700", "italic 400", "uni 400")
FONTS = (*FONT_FILES, *OPENCV_FONTS, "DejaVuSans", "cmss10", *["pillow"] * 5)
"""Plain sans-serif fonts come up several times, since most sheets use one."""
SYMBOLS = "#%&*+=@$"
LEAST_SIZE = 7
"""Pixels in the height of the smallest print."""


@cache
def character(text: str, font: str) -> Pixels:
    """White on black, SIDE high, on the common baseline and without side bearings."""
    if text == " ":
        return np.zeros((SIDE, EM // 3), np.uint8)
    if font in OPENCV_FONTS:
        face, weight = font.split()
        canvas = np.zeros((SIDE, SIDE), np.uint8)
        cv2.putText(canvas, text, (INDENT, BASELINE), (255,), cv2.FontFace(face), EM, int(weight))
    else:
        image = Image.new("L", (SIDE, SIDE))
        typeface = ImageFont.load_default(EM) if font == "pillow" else ImageFont.truetype(font_file(font), EM)
        ImageDraw.Draw(image).text((INDENT, BASELINE), text, 255, typeface, anchor="ls")
        canvas = np.array(image)
    return _without_bearings(canvas)


def mark(rng: Generator) -> Pixels:
    """Something of a character's size that is none: a polygon, a star, a disc, a scribble or a symbol."""
    canvas = np.zeros((SIDE, SIDE), np.uint8)
    kind = rng.choice(["polygon", "star", "disc", "scribble", "symbol"], p=[0.4, 0.15, 0.15, 0.2, 0.1])
    if kind == "symbol":
        return character(str(rng.choice(list(SYMBOLS))), str(rng.choice(FONTS)))
    corners = {"polygon": rng.choice([3, 3, 4, 4, 5, 6]), "star": 2 * rng.integers(3, 8), "disc": 32}.get(kind, 7)
    angles = 2 * np.pi * (np.arange(corners) + rng.choice([0, 0.5, 0.75, rng.random()])) / corners
    radii = np.resize([1, 0.45] if kind == "star" else [1], corners)
    if kind == "scribble":
        angles, radii = rng.permutation(angles), rng.uniform(0.4, 1, corners)
    outline = radii[:, None] * np.stack([np.sin(angles), -np.cos(angles)], axis=1)
    for radius in (20, 9)[: rng.choice([1, 1, 2])]:
        points = [np.rint(SIDE / 2 + radius * outline).astype(np.int32)]
        if rng.random() < 0.5:
            cv2.fillPoly(canvas, points, (int(rng.choice([255, 255, int(rng.integers(255))])),), cv2.LINE_AA)
        cv2.polylines(canvas, points, True, (255,), int(rng.choice([1, 1, 2, 3])), cv2.LINE_AA)
    return _without_bearings(canvas)


def side_by_side(marks: list[Pixels], gap: int) -> Pixels:
    """The marks in a row."""
    return np.hstack([np.pad(one, ((0, 0), (0, gap))) for one in marks])


def worn(print_: Pixels, rng: Generator, least_size: float = LEAST_SIZE) -> Pixels:
    """Dark on white, at a random weight, width, slant and size, and perhaps faint, blurred or compressed."""
    grey = np.pad(print_, ((0, 0), (INDENT, INDENT)))
    weight = rng.choice(["same", "bold", "thin"], p=[0.65, 0.2, 0.15])
    if weight == "bold":
        grey = np.asarray(cv2.dilate(grey, np.ones(rng.integers(1, 4, 2), np.uint8)))
    elif weight == "thin":
        grey = np.asarray(cv2.addWeighted(grey, 0.25, cv2.erode(grey, np.ones((2, 2), np.uint8)), 0.75, 0))
    slant, tilt = rng.normal(0, 0.05), rng.normal(0, 1.2 / grey.shape[1])
    shear = np.array([[1, slant, -slant * SIDE / 2], [tilt, 1, rng.uniform(-3, 3) - tilt * grey.shape[1] / 2]])
    scale = np.exp(rng.uniform(np.log(least_size / (0.72 * EM)), 0))  # a capital is about 0.72 em high
    stretch = np.exp(rng.normal(-0.04, 0.15))
    sheared = cv2.warpAffine(grey, shear, (grey.shape[1], SIDE))
    small = cv2.resize(sheared, None, fx=scale * stretch, fy=scale, interpolation=cv2.INTER_AREA)
    return _copied(np.asarray(small), rng, scale)


def _copied(print_: Pixels, rng: Generator, scale: float) -> Pixels:
    ink = print_.astype(np.float32) / max(1, print_.max())
    if rng.random() < 0.3:
        ink = np.asarray(cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.3, 0.4 + 1.2 * scale)))
    elif rng.random() < 0.15 and scale > 0.4:
        ink = (ink > rng.uniform(0.25, 0.5)).astype(np.float32)
    contrast = rng.choice([255, rng.uniform(70, 255)])
    noise = rng.standard_normal(ink.shape, np.float32) * rng.choice([0, 0, 0.025]) * contrast
    grey: Pixels = np.clip(255 - contrast * ink + noise, 0, 255).astype(np.uint8)
    if rng.random() < 0.3:
        _, jpeg = cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40, 95))])
        return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE))
    return grey


def _without_bearings(canvas: Pixels) -> Pixels:
    left, _, width, _ = cv2.boundingRect(canvas)
    return canvas[:, left : left + width]
