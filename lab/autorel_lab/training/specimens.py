"""Single figures, drawn as variously as test authors, scanners and file formats might leave them."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from autorel_common.observation import UNNAMED, Colour
from autorel_lab.drawing import (
    BLACK,
    FILLS,
    REGULAR,
    SHAPES,
    WHITE,
    Canvas,
    Outline,
    Paint,
    placed,
    random_shape,
    random_stroke,
)
from autorel_observer.figures.ink import Image, contrast, filled, grown, ink_of
from autorel_observer.figures.network import crop
from autorel_observer.panels import Pixels
from autorel_observer.shapes import cross, normalised, polar, star

MIN_RADIUS = 5.5
MAX_RADIUS = 70
DETAILED_RADIUS = 13
"""Smaller figures have no room for patterns, dashes or contents."""
_STAR_WAISTS = {4: (0.2, 0.55), 5: (0.35, 0.6), 6: (0.4, 0.7), 8: (0.4, 0.82)}
_SMALLEST = {"heptagon": 12, "octagon": 13}
"""Below these radii they cannot be told from circles."""


@dataclass(frozen=True)
class Design:
    """A form, apart from its size, pose and paint."""

    name: str
    outlines: list[Outline]
    closed: bool = True


@dataclass(frozen=True)
class Specimen:
    crop: Image
    fill: str
    line: str


def random_design(rng: Generator) -> Design:
    """Regular shapes come most often, as they do in tests."""
    kind = rng.choice(
        ["regular", "named", "unnamed", "stroke", "ring", "overlay"], p=[0.36, 0.42, 0.1, 0.04, 0.04, 0.04]
    )
    match kind:
        case "regular" | "named":
            name = str(rng.choice(list(REGULAR) if kind == "regular" else [n for n in SHAPES if n not in REGULAR]))
            return Design(name, [_reproportioned(rng, name)], closed=name != "line")
        case "unnamed":
            return Design(UNNAMED, [random_shape(rng)])
        case "stroke":
            return Design(UNNAMED, [random_stroke(rng)], closed=False)
        case "ring":
            return Design(UNNAMED, _ring(rng))
        case _:
            return Design(UNNAMED, _overlay(rng))


def draw_specimen(rng: Generator, design: Design) -> Specimen:
    """The design at a random size and pose, randomly painted and worn."""
    simple = design.name in REGULAR
    smallest = _SMALLEST.get(design.name, MIN_RADIUS if simple else 8) * (1 if len(design.outlines) == 1 else 1.6)
    radius = smallest * (MAX_RADIUS / smallest) ** rng.random() ** 1.3
    side = round(2 * radius + 16)
    paint = _random_paint(rng, design, radius, side)
    jagged = rng.random() < 0.35
    canvas = Canvas(side, 1 if jagged else 3 if radius < 20 else 2)
    rotation = rng.uniform(0, 360) if rng.random() < 0.5 else 45 * int(rng.integers(8))
    x, y = 0.5 + rng.uniform(-0.5, 0.5, 2) / side
    mirrored = bool(rng.integers(2))
    outlines = [placed(outline, x, y, radius / side, rotation, mirrored) for outline in design.outlines]
    if jagged and len(outlines[0]) <= 12:
        outlines = [((outline * side).astype(int) + np.float32(0.5)) / side for outline in outlines]
    for outline in outlines:
        canvas.draw(outline.astype(np.float32), paint, design.closed)
    if design.closed and paint.fill in ("hollow", "solid") and design.name != UNNAMED and rng.random() < 0.3:
        _add_clutter(rng, canvas, radius)
    tone = contrast(_worn(rng, canvas.pixels(), radius))
    fill = paint.fill if design.closed else "solid"
    return Specimen(crop(tone, _silhouette(tone, outlines, design.closed)), fill, paint.line)


def _reproportioned(rng: Generator, name: str) -> Outline:
    outline = SHAPES[name]
    if name.endswith("star"):
        return star(len(outline) // 2, rng.uniform(*_STAR_WAISTS[len(outline) // 2]))
    if name == "cross":
        return cross(rng.uniform(0.05, 0.45))
    if name in ("ellipse", "rectangle"):
        return normalised(outline * (1, rng.uniform(0.45, 1.4)))
    if name == "rhombus":
        return normalised(outline * (rng.uniform(0.45, 1.35), 1))
    if name == "triangle" and rng.random() < 0.3:
        return normalised(outline * (rng.uniform(0.5, 1.3), 1))
    if name in REGULAR or name in ("half disc", "sector", "notched disc"):
        return normalised(outline * (rng.uniform(0.97, 1.03), 1))
    if name in ("T", "arrow", "trapezoid", "heart"):  # Thicker or thinner stems, longer or shorter heads.
        outline = (
            np.sign(outline) * np.abs(outline) ** rng.uniform(0.75, 1.35) + (0, rng.uniform(-0.2, 0.2)) * outline**2
        )
    return normalised(outline * (np.exp(rng.uniform(-0.35, 0.35)), 1))


def _ring(rng: Generator) -> list[Outline]:
    mark, size = SHAPES[rng.choice(list(SHAPES))], rng.uniform(0.15, 0.3)
    angles = np.linspace(0, 360, rng.integers(2, 11), endpoint=False)
    return [placed(mark, x, y, size, angle) for (x, y), angle in zip(polar(1 - size, angles), angles, strict=True)]


def _overlay(rng: Generator) -> list[Outline]:
    names = rng.choice([name for name in SHAPES if name != "line"], rng.integers(2, 4), replace=False)
    spots = polar(0.3, rng.uniform(0, 360) + np.arange(len(names)) * 360 / len(names))
    return [
        placed(SHAPES[name], x, y, 0.7, 45 * int(rng.integers(8))) for name, (x, y) in zip(names, spots, strict=True)
    ]


def _random_colour(rng: Generator, lightest: int) -> Colour:
    red, green, blue = (int(level) for level in rng.integers(0, lightest, 3))
    return (red, red, red) if rng.random() < 0.6 else (red, green, blue)


def _random_paint(rng: Generator, design: Design, radius: float, side: int) -> Paint:
    ink = BLACK if rng.random() < 0.6 else _random_colour(rng, 150)
    width = rng.uniform(1, min(5.5, 2.6 + radius / 12))
    paint = Paint(line_colour=ink, line_width=width / side)
    roomy = radius > DETAILED_RADIUS and len(design.outlines) == 1
    if roomy and rng.random() < 0.18:
        paint = replace(paint, line=str(rng.choice(["dashed", "dotted"])), line_width=min(width, radius / 9) / side)
    if roomy and design.closed and rng.random() < 0.4:
        spacing = rng.uniform(3.5, 2 + radius / 4)
        pattern = str(rng.choice(FILLS[2:]))
        colour = ink if rng.random() < 0.5 else _random_colour(rng, 190)
        return replace(paint, fill=pattern, colour=colour, spacing=spacing / side, coverage=rng.uniform(0.12, 0.5))
    if not design.closed or rng.random() < 0.4:
        return paint
    if paint.line == "solid" and rng.random() < 0.35:
        return replace(paint, fill="solid", colour=ink, line_width=paint.line_width * rng.integers(2))
    return replace(paint, fill="solid", colour=_random_colour(rng, 232), line_colour=BLACK)


def _add_clutter(rng: Generator, canvas: Canvas, radius: float) -> None:
    """Draws what must not change a figure's reading: a line across it, or smaller figures in it."""
    width = rng.uniform(1, 3) / canvas.side
    if radius < DETAILED_RADIUS or rng.random() < 0.3:
        x, y = rng.uniform(0.3, 0.7, 2)
        canvas.draw(placed(SHAPES["line"], x, y, 1, 45 * int(rng.integers(4))), Paint(line_width=width))
        return
    count, reach = rng.choice([1, 1, 2, 3, 4]), radius / canvas.side
    for x, y in 0.5 + polar(0.33 * reach * (count > 1), 45 + 90 * np.arange(count)):
        size = reach * rng.uniform(0.15, 0.22 if count > 1 else 0.55)
        colour = WHITE if rng.random() < 0.3 else _random_colour(rng, 232)
        inner = placed(SHAPES[rng.choice(list(REGULAR))], x, y, size, rng.uniform(0, 360))
        canvas.draw(inner, Paint("solid", colour, line_width=width))


def _worn(rng: Generator, pixels: Pixels, radius: float) -> Pixels:
    worn: Image = pixels
    if rng.random() < 0.5:
        worn = cv2.GaussianBlur(worn, (5, 5), rng.uniform(0.3, min(1.3, 0.5 + radius / 16)))
    if rng.random() < 0.3:
        _, jpeg = cv2.imencode(".jpg", worn, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 95))])
        worn = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return worn


def _silhouette(tone: Image, outlines: list[Outline], closed: bool) -> Image:
    """The mask that the observer would find: the figure's own ink and inside, with its dashes joined."""
    drawn = np.zeros_like(tone)
    for outline in outlines:
        corners = [np.rint((outline * len(tone) - 0.5) * 16).astype(np.int32)]
        cv2.polylines(drawn, corners, closed, 1, shift=4)
        if closed:
            cv2.fillPoly(drawn, corners, 1, shift=4)
    return filled(drawn | (ink_of(tone) & grown(drawn, 2)))
