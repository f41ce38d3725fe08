"""Run a trace on as far as its line or circle goes, and copy it to wherever a symmetric drawing would repeat it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.stack import PAGE, Points
from autorel_observer.parts.strokes.survey import SLACK, Survey
from autorel_observer.parts.tracing import Traces

SHORTEST_ARC = 20
ROUNDNESS = 1.0
"""How much the distance from the pivot varies along an arc about it, as a standard deviation."""

_ACROSS_A_PAGE = np.arange(-0.65 * PAGE, 0.65 * PAGE, dtype=np.float32)
_QUARTERS = np.arange(4, dtype=np.float32)[:, None] * np.float32(np.pi / 2)


class Track(NamedTuple):
    """A course along which strokes may lie. The arrays are by copy and point, and the first copy is the original."""

    points: Points
    headings: NDArray[Any]
    middle: int
    """The index of a point within the trace that it was made from."""
    distinct: int = 1
    """How many copies lie apart. Those of a circle lie on the original, and only advise where to cut it."""


def track_of(traces: Traces, index: int, pivot: complex, survey: Survey) -> Track:
    span = traces.span(index)
    points, headings = traces.points[span], traces.headings[span]
    if traces.straight[index]:
        return _line(traces.middles[index], _squared(headings[0], len(points)), pivot, survey)
    radii = np.abs(points - pivot)
    if len(points) >= SHORTEST_ARC and radii.std() <= ROUNDNESS:
        return _circle(float(radii.mean()), points[len(points) // 2], pivot)
    return Track(points[None], headings[None], len(points) // 2)


def _line(middle: np.complex64, heading: np.float32, pivot: complex, survey: Survey) -> Track:
    axis = np.exp(1j * heading)
    steps = np.float32(((pivot - middle) / axis).real) + _ACROSS_A_PAGE
    points, headings = _copies(middle + axis * steps, np.full(len(steps), heading), pivot)
    return Track(
        np.vstack([points[0], survey.snapped(points[1:], headings[1:])]), headings, int(-steps[0]), len(points)
    )


def _circle(radius: float, through: np.complex64, pivot: complex) -> Track:
    """Clockwise from the top."""
    length = round(2 * np.pi * radius)
    headings = np.linspace(0, 2 * np.pi, length, dtype=np.float32)
    points = np.complex64(pivot) - 1j * radius * np.exp(1j * headings)
    return Track(*_copies(points, headings, pivot), int(np.abs(points - through).argmin()))


def _squared(heading: float, length: int) -> np.float32:
    """Level, upright or diagonal, if the trace is so to within a pixel. A slight tilt grows as the track runs on."""
    nearest = round(heading / (np.pi / 4)) * np.pi / 4
    return np.float32(nearest if abs(heading - nearest) * length <= SLACK else heading)


def _copies(points: Points, headings: NDArray[Any], pivot: complex) -> tuple[Points, NDArray[Any]]:
    """The images of a course under the quarter turns and their mirrors."""
    arms, spins = points - np.complex64(pivot), np.exp(1j * _QUARTERS)
    images = np.concatenate([arms * spins, -arms.conj() * spins]) + np.complex64(pivot)
    return images, np.concatenate([_QUARTERS + headings, _QUARTERS - headings])
