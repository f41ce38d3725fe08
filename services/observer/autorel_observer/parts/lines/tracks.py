"""Run a trace on as far as its line or circle goes, and copy it to wherever a symmetric drawing would repeat it."""

import cmath
import math
from typing import NamedTuple

import numpy as np

from autorel_observer.parts.ink.tracing import HALF_TURN, Headings
from autorel_observer.parts.lines.survey import REACH, SLACK, Survey
from autorel_observer.parts.stack import PAGE, Points

SHORTEST_ARC = 20
ROUNDNESS = 1.0
"""How much the distance from the pivot varies along an arc about it, as a standard deviation."""
NEARLY_SQUARE = 10
"""By how much a heading may be off level, upright or diagonal."""

_QUARTER_SPINS = np.array([[1], [1j], [-1], [-1j]], np.complex64)
_QUARTER_HEADINGS = np.array([[0], [HALF_TURN // 2]] * 2, np.uint8)


class Track(NamedTuple):
    """A course along which strokes may lie. The arrays are by copy and point, and the first copy is the original."""

    points: Points
    headings: Headings
    middle: int
    """The index of a point within the trace that it was made from."""
    distinct: int = 1
    """How many copies lie apart. The rest lie on those, and only advise where to cut them."""


def track_of(index: int, pivot: complex, survey: Survey) -> Track:
    """The track of one of the survey's traces."""
    traces = survey.traces
    if traces.straight[index]:
        angle = _squared(cmath.phase(traces.axes[index]), int(traces.sizes[index]))
        return _line(complex(traces.middles[index]), angle, pivot, survey)
    points, headings = traces.points[traces.span(index)], traces.headings[traces.span(index)]
    radii = np.abs(points - pivot)
    if len(points) >= SHORTEST_ARC and radii.std() <= ROUNDNESS:
        return _circle(float(radii.mean()), points[len(points) // 2], pivot)
    return Track(points[None], headings[None], len(points) // 2)


def _line(middle: complex, angle: float, pivot: complex, survey: Survey) -> Track:
    """The mirrors of a level, upright or diagonal line lie on its turns, as does the half turn of a central one."""
    axis = cmath.rect(1, angle)
    foot, reach = (pivot - middle) / axis, round(PAGE / 2 * min(abs(axis.real) + abs(axis.imag), 1.3))
    course = middle + axis * (foot.real + np.arange(-reach - 0.2, reach + 1, dtype=np.float32))
    heading = round(angle * HALF_TURN / math.pi) % HALF_TURN
    points, headings = _copies(course.astype(np.complex64), np.full(len(course), heading, np.uint8), pivot)
    points[1:] = survey.snapped(points[1:], headings[1:])
    is_square = (heading + NEARLY_SQUARE) % (HALF_TURN // 4) <= 2 * NEARLY_SQUARE
    distinct = 2 if abs(foot.imag) <= REACH - 1 else 4 if is_square else len(points)
    return Track(points, headings, min(max(int(reach - foot.real), 0), 2 * reach), distinct)


def _circle(radius: float, through: np.complex64, pivot: complex) -> Track:
    """Clockwise from the top."""
    angles = np.linspace(0, 2 * np.pi, round(2 * np.pi * radius), dtype=np.float32)
    points = np.complex64(pivot) - 1j * radius * np.exp(1j * angles)
    headings = np.rint(angles * (HALF_TURN / np.pi)).astype(np.intp).astype(np.uint8)
    return Track(*_copies(points, headings, pivot), int(np.abs(points - through).argmin()))


def _squared(angle: float, length: int) -> float:
    """Level, upright or diagonal, if the trace is so to within a pixel. A slight tilt grows as the track runs on."""
    nearest = round(angle / (math.pi / 4)) * math.pi / 4
    return nearest if abs(angle - nearest) * length <= SLACK else angle


def _copies(points: Points, headings: Headings, pivot: complex) -> tuple[Points, Headings]:
    """The images of a course under the quarter turns, and then under their mirrors."""
    arms = points - np.complex64(pivot)
    images = np.concatenate([arms * _QUARTER_SPINS, -arms.conj() * _QUARTER_SPINS]) + np.complex64(pivot)
    return images, np.concatenate([_QUARTER_HEADINGS + headings, _QUARTER_HEADINGS - headings])
