"""Count what can be counted in each panel's whole drawing."""

import cv2
import numpy as np

from autorel_common.observation import Part
from autorel_observer.parts.ink import Scan
from autorel_observer.parts.ink.layers import Ink
from autorel_observer.parts.ink.tracing import Traces
from autorel_observer.parts.stack import PAGE, Indices, Mask, dilated

SMALLEST_COUNTED = 12
"""The area of a region, and the outline of a piece, below which it is a speck."""
SHORTEST_COUNTED = 7
"""A shorter line is the spur of a sharp corner."""
NEGLIGIBLE = 0.05
"""The most area, for each pixel of line, in a line drawing."""
MOST_CURVED = 0.15
"""Among more curves than this share, their short stretches would be miscounted as straight."""
MIRRORED = 0.95
MOST_COUNTED = 1000
MOST_TRACES = 1500
"""With more than this, the drawings are textures, whose lines nobody counts."""
WIDEST_BREAK = 10
"""The break that a crossing leaves between two traces of one line."""
MOST_OFFSET, MOST_TILT = 2.0, 0.2
"""How far apart two traces of one line may be, sideways and in radians."""

_FORWARD = np.exp(0.6j)
"""Lines are directed to this side, which none that is commonly drawn is square to."""


def count_facts(scan: Scan, wholes: list[list[Part]]) -> list[dict[str, int]]:
    """Lines are counted only in line drawings, since a filled area hides some and its corners mimic others."""
    ink, linework, traces = scan.ink, scan.linework, scan.linework.traces
    inked = ink.lines | ink.areas
    found = {"separate pieces": separate_pieces(ink), "enclosed regions": _enclosed_regions(ink)}
    if cv2.countNonZero(ink.areas) < NEGLIGIBLE * cv2.countNonZero(ink.lines) and len(traces.sizes) <= MOST_TRACES:
        found["line ends"], found["junctions"] = linework.ends, linework.junctions
        if traces.sizes[~traces.straight].sum() < MOST_CURVED * traces.sizes.sum():
            found["straight lines"] = _straight_lines(traces)
    found["upright mirror axes"] = np.flatnonzero(list(map(_mirrors_itself, inked.reshape(-1, PAGE, PAGE))))
    counts = np.array([np.bincount(panels, minlength=scan.count) for panels in found.values()]).clip(max=MOST_COUNTED)
    panels = zip(counts.T.tolist(), wholes, strict=True)
    return [dict(zip(found, own, strict=True)) | _mirror_axes(whole) for own, whole in panels]


def _mirrors_itself(page: Mask) -> bool:
    """Left to right, wherever it lies, and as well as a drawing by hand does."""
    x, y, width, height = cv2.boundingRect(page)
    own = page[y : y + height, x : x + width]
    return width > 0 and cv2.countNonZero(own[:, ::-1] & dilated(own, 5)) >= MIRRORED * cv2.countNonZero(own)


def _mirror_axes(whole: list[Part]) -> dict[str, int]:
    """A round drawing has too many to count."""
    pose = next((part.pose for part in whole if part.pose.symmetry), None)
    return {"mirror axes": pose.symmetry if pose.mirrored is None else 0} if pose else {}


def separate_pieces(ink: Ink) -> Indices:
    """The panel of each."""
    tops = [outer.item(1) for outer, *_ in ink.shapes if cv2.arcLength(outer, closed=True) > SMALLEST_COUNTED]
    return np.array(tops, np.intp) // PAGE


def _enclosed_regions(ink: Ink) -> Indices:
    tops = [hole.item(1) for _, *holes in ink.shapes for hole in holes if cv2.contourArea(hole) > SMALLEST_COUNTED]
    return np.array(tops, np.intp) // PAGE


def _straight_lines(traces: Traces) -> Indices:
    """The panel of each. Of the traces along one line, only the foremost is counted."""
    kept = np.flatnonzero(traces.straight & (traces.sizes >= SHORTEST_COUNTED))
    one, other = (kept[side] for side in np.nonzero(traces.panels[kept, None] == traces.panels[kept]))
    axes = traces.axes * np.sign((traces.axes / _FORWARD).real)
    lengths = np.abs(traces.points[traces.starts] - traces.points[traces.starts + traces.sizes - 1])
    longer = np.where((lengths[one] > lengths[other]) | (lengths[one] == lengths[other]) & (one < other), one, other)
    apart = (traces.middles[other] - traces.middles[one]) / axes[longer]
    parallel = np.abs((axes[one] / axes[other]).imag) < MOST_TILT
    adjoining = np.abs(apart.real) < (lengths[one] + lengths[other]) / 2 + WIDEST_BREAK
    lead = (traces.middles / _FORWARD).real.argsort().argsort()
    outrun = parallel & adjoining & (np.abs(apart.imag) < MOST_OFFSET) & (lead[other] > lead[one])
    return traces.panels[kept[~np.isin(kept, one[outrun], kind="table")]]
