"""Run a trace on as far as its line or circle goes, and copy it to wherever the drawing's symmetry puts it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.stack import PAGE, Points
from autorel_observer.parts.survey import SLACK, Survey
from autorel_observer.parts.tracing import Traces

_ACROSS_A_PAGE = np.arange(-0.65 * PAGE, 0.65 * PAGE, dtype=np.float32)
_QUARTERS = np.arange(4, dtype=np.float32)[:, None] * np.float32(np.pi / 2)


class Track(NamedTuple):
    """A course along which strokes may lie. The arrays are by copy and point, and the first copy is the original."""

    points: Points
    headings: NDArray[Any]
    middle: int
    """The index of a point within the trace that it was made from."""


def track_of(traces: Traces, index: int, pivot: complex, survey: Survey) -> Track:
    start, size = traces.starts[index], traces.sizes[index]
    if not traces.straight[index]:
        course = Track(traces.points[start : start + size], traces.headings[start : start + size], size // 2)
        return _copied(course, pivot)
    heading, middle = _squared(traces.headings[start], size), traces.middles[index]
    axis = np.exp(1j * heading)
    steps = np.float32(((pivot - middle) / axis).real) + _ACROSS_A_PAGE
    track = _copied(Track(middle + axis * steps, np.full(len(steps), heading), int(-steps[0])), pivot)
    return track._replace(points=np.vstack([track.points[0], survey.snapped(track.points[1:], track.headings[1:])]))


def _squared(heading: float, length: int) -> np.float32:
    """Level, upright or diagonal, if the trace is so to within a pixel. A slight tilt grows as the track runs on."""
    nearest = round(heading / (np.pi / 4)) * np.pi / 4
    return np.float32(nearest if abs(heading - nearest) * length <= SLACK else heading)


def _copied(course: Track, pivot: complex) -> Track:
    """With its images under the quarter turns and their mirrors."""
    arms, spins = course.points - np.complex64(pivot), np.exp(1j * _QUARTERS)
    points = np.concatenate([arms * spins, -arms.conj() * spins]) + np.complex64(pivot)
    return Track(points, np.concatenate([_QUARTERS + course.headings, _QUARTERS - course.headings]), course.middle)
