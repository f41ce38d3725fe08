"""Measures the turn and the perspective of a photo or a scan, from straight lines that were level and upright."""

import cv2
import numpy as np
from cv2.typing import MatLike

from autorel_observer.sheet.bounds import Floats, middles
from autorel_observer.sheet.scanning.ink import Ink

CHORD = 0.04
"""The length of the pieces in which lines are measured, as a share of the page's longer side."""
MAX_CONTOURS = 80
LARGE, BOX_FILL = 0.4, 0.82
LEVEL_FILL, LEVEL_FRAMES = 0.998, 4
"""A square that is turned by a tenth of a degree fills less of its bounds."""
STEEPEST = 0.3
"""The greatest slope of a line that was level on the paper."""
FEWEST_CHORDS = 12
LEAST_AGREEMENT = 0.3
"""The share of all straight pieces, at any angle, that must bear out a tilt."""
TRIALS = 160
EXACTLY_LEVEL = 0.8
"""Lines are level if this many pieces are exactly so, for each piece that bears out the best tilt."""
IN_LINE = 1.0
"""Pixels. Marks are in one row or column if their middles are this close."""


def tilt_of(ink: Ink) -> Floats | None:
    """The homography from a view from straight above to the page. None if it is level, or has too few lines to tell."""
    if _has_level_frames(ink):
        return None
    height, width = ink.grey.shape
    length = max(16, round(CHORD * ink.span))
    places, steps = _chords(ink, length)
    if len(steps) < 2 * FEWEST_CHORDS:
        return None
    places = (places - (width / 2, height / 2)) / ink.span
    level, level_support = _fan(places, steps, 1.3 / length)
    upright, upright_support = _fan(places[:, ::-1], steps[:, ::-1], 1.3 / length)
    if level_support + upright_support < max(2 * FEWEST_CHORDS, LEAST_AGREEMENT * len(steps)):
        return None
    if not (level if level_support > upright_support else upright).any():  # no camera is exactly level
        return None
    if min(level_support, upright_support) < FEWEST_CHORDS:
        turn = level[0] if level_support > upright_support else -upright[0]
        level, upright = np.array([turn, 0]), np.array([-turn, 0])
    # The first two columns are the vanishing points of the level and of the upright lines.
    view = np.array([[1, upright[0], 0], [level[0], 1, 0], [-level[1], -upright[1], 1]])
    view[:, :2] /= np.hypot(*view[:2, :2])
    to_pixels = np.array([[ink.span, 0, width / 2], [0, ink.span, height / 2], [0, 0, 1]])
    to_page = to_pixels @ view @ np.linalg.inv(to_pixels)
    return None if _breaks_rows(ink, to_page) else to_page


def _has_level_frames(ink: Ink) -> bool:
    """Whether several large contours fill their bounds, which spares most pictures the search for a tilt."""
    least = 2 * CHORD * ink.span
    return sum(it.fill >= LEVEL_FILL and it.width > least and it.height > least for it in ink.traces) >= LEVEL_FRAMES


def _chords(ink: Ink, length: int) -> tuple[Floats, Floats]:
    """The middle and the direction of each straight piece of the largest contours."""
    stride = length // 4
    long = (trace.contour for trace in ink.traces[:MAX_CONTOURS] if len(trace.contour) > 2 * length)
    runs = [points for contour in long if _may_be_level(points := contour[::stride, 0].copy(), ink.span)]
    points = np.concatenate([np.zeros((5, 2)), *runs], dtype=np.float64)
    pieces = np.lib.stride_tricks.sliding_window_view(points, 5, axis=0)[::2]  # piece × axis × point
    steps, along = pieces[..., -1] - pieces[..., 0], pieces - pieces[..., :1]
    lengths = np.hypot(*steps.T)
    bends = np.abs(along[:, 0] * steps[:, 1:] - along[:, 1] * steps[:, :1]).max(axis=1)
    straight = (bends <= 1.1 * lengths) & (lengths >= 3.6 * stride) & (lengths <= 6 * stride)
    # Where something dark is cut off by the picture's edge, that edge is no line of the page.
    straight &= ((pieces[..., 2] > 2) & (pieces[..., 2] < np.array(ink.grey.shape[::-1]) - 3)).all(axis=1)
    return pieces[straight, :, 2], steps[straight]


def _may_be_level(points: MatLike, span: int) -> bool:
    """Frames, rules and the paper's edge were level. The sides of a triangle tell nothing."""
    _, (width, height), _ = cv2.minAreaRect(points)
    return max(width, height) > LARGE * span or cv2.contourArea(points) >= BOX_FILL * width * height


def _fan(places: Floats, steps: Floats, tolerance: float) -> tuple[Floats, int]:
    """The slope of the near-level lines at the page's middle and its change with height, and how many pieces agree."""
    near = np.abs(steps[:, 1]) < STEEPEST * np.abs(steps[:, 0])
    slopes = steps[near, 1] / steps[near, 0]
    exactly_level = int(np.count_nonzero(slopes == 0))
    if len(slopes) < 2 or exactly_level >= EXACTLY_LEVEL * len(slopes):
        return np.zeros(2), exactly_level
    terms = np.column_stack([np.ones(len(slopes)), places[near, 1] - slopes * places[near, 0]])
    first, second = np.random.default_rng(0).integers(len(slopes), size=(2, TRIALS))
    apart = terms[second, 1] - terms[first, 1]
    changes = (slopes[second] - slopes[first]) * apart / (apart**2 + 0.01)
    models = np.vstack([[0, 0], np.column_stack([slopes[first] - changes * terms[first, 1], changes])])
    votes = (np.abs(models @ terms.T - slopes) <= tolerance).sum(axis=1)
    model = models[votes.argmax()]
    if exactly_level >= EXACTLY_LEVEL * votes.max():
        return np.zeros(2), exactly_level
    for _ in range(3):
        agree = np.abs(terms @ model - slopes) <= tolerance
        model = np.linalg.solve(terms[agree].T @ terms[agree] + np.diag([1e-6, 0.2]), terms[agree].T @ slopes[agree])
    return model, int(agree.sum())


def _breaks_rows(ink: Ink, to_page: Floats) -> bool:
    """Whether the marks are in line as they are, and would not be. Then it is the figures that lean, not the page."""
    now = middles(ink.mark_bounds[:MAX_CONTOURS])
    then = cv2.perspectiveTransform(now[None], np.linalg.inv(to_page))[0]
    before, after = (((np.abs(at - at[:, None]) < IN_LINE).sum(axis=2) == 1).sum() for at in (now, then))
    return bool(before > after + len(now) / 2)
