"""Joins separate marks that are one figure: the dashes of an outline, a ring, or a pattern that never varies."""

from collections import Counter
from collections.abc import Iterator

import cv2
import numpy as np

from autorel_observer.figures.ink import Image, filled, grown, shrunk
from autorel_observer.figures.region import Region, holder_of
from autorel_observer.figures.view import View

MIN_RING, MAX_RING = 5, 12
"""Fewer marks are as likely to stand on a lattice, and more are a dotted circle."""
MIN_DASHES = 7
MAX_DASH_WIDTH = 4.5
MAX_DOT_ELONGATION = 0.5
MAX_DASH_GAP = 12
MAX_PATTERN_MARK_RADIUS = 10.5
"""Larger marks are figures in their own right, however they are arranged."""
MAX_PATTERN_MARKS = 6
MIN_REGULARITY = 0.75
"""The share of the like marks that must keep to a pattern; the rest may be spoilt by overlap."""

Group = list[Region]


def with_rings_joined(views: list[View], panels: list[list[Region]]) -> list[list[Region]]:
    """Joins rings of like marks, unless such marks often come in other arrangements too."""
    if not any(len(marks) >= MIN_RING and _may_hold_ring(marks) for marks in panels):
        return panels
    sets = [list(_like_sets(marks)) if len(marks) >= 3 else [] for marks in panels]
    rings = [[group for like in panel for group in _neighbourhoods(like) if _is_ring(group)] for panel in sets]
    in_rings = sum(len(ring) for panel in rings for ring in panel)
    if in_rings <= MIN_REGULARITY * sum(len(like) for panel in sets for like in panel if len(like) >= 3):
        return panels
    return [_with_joined(*arguments) for arguments in zip(views, panels, rings, strict=True)]


def with_patterns_joined(views: list[View], panels: list[list[Region]]) -> list[list[Region]]:
    """Joins small like marks that always keep the same places relative to each other."""
    small = [_small_free_marks(marks) for marks in panels]
    if max(map(len, small), default=0) < 2:
        return panels
    sets = [(panel, like) for panel, marks in enumerate(small) for like in _like_sets(marks)]
    found: list[tuple[int, Group]] = []
    while sets:
        kind = [(panel, like) for panel, like in sets if _same_mark(like[0], sets[0][1][0])]
        sets = [entry for entry in sets if entry not in kind]
        copies = _copies_of_one_pattern(kind)
        if copies and not _stand_in_slots([mark for _, like in kind for mark in like], panels):
            found += copies
    groups = [[group for owner, group in found if owner == panel] for panel in range(len(panels))]
    return [_with_joined(*arguments) for arguments in zip(views, panels, groups, strict=True)]


def with_dashes_joined(view: View, marks: list[Region]) -> list[Region]:
    """Joins runs of thin marks into the figure that they outline or hatch, with all that it encloses."""
    if len(marks) < MIN_DASHES:
        return marks
    dashes = [mark for mark in marks if mark.area < 2 * mark.circle[2] * MAX_DASH_WIDTH and mark.pieces == 1]
    if len(dashes) < MIN_DASHES:
        return marks
    bent = [mark for mark in marks if mark.circle[2] < MAX_DASH_GAP and mark.inradius < 0.7 * MAX_DASH_WIDTH]
    reach = MAX_DASH_GAP // 2
    padded = np.pad(_union(view, dashes + bent), reach)
    count, labels = cv2.connectedComponents(filled(grown(padded, reach)))
    for label in range(1, count):
        run = (labels == label).view(np.uint8)
        mask = (shrunk(run, reach) | (run & padded))[reach:-reach, reach:-reach]
        members = [mark for mark in marks if (mask[view.window_of(mark.view)] & mark.mask).any()]
        if sum(mark in dashes for mark in members) >= MIN_DASHES:
            line = "dashed" if np.median([mark.elongation for mark in members]) > MAX_DOT_ELONGATION else "dotted"
            whole = Region.cut(view, mask | _union(view, members), line=line)
            marks = [*(mark for mark in marks if mark not in members), whole]
    return marks


def _may_hold_ring(marks: Group) -> bool:
    """Whether enough marks have two neighbours, equally far, that stand neither in line nor at a right angle."""
    centres = _centres(marks)
    spokes = centres - centres[:, None]
    nearest = np.take_along_axis(spokes, np.argsort(np.abs(spokes))[:, 1:5], axis=1)  # (mark, neighbour)
    turns = nearest[:, :, None] / (nearest[:, None] + 1e-6)
    bent = (np.abs(np.abs(turns) - 1) < 0.25) & (np.abs(np.angle(turns, deg=True) - 130) < 30)
    return bool(bent.any(axis=(1, 2)).sum() >= MIN_RING - 1)


def _centres(marks: Group) -> Image:
    return np.array([complex(*mark.circle[:2]) for mark in marks])


def _same_mark(one: Region, other: Region) -> bool:
    """Judged loosely, since a few pixels make much of a small mark."""
    radius, area = one.circle[2], one.area
    return (
        abs(radius - other.circle[2]) < 0.8 + 0.08 * radius
        and abs(area - other.area) < 2.5 * radius + 0.12 * area
        and abs(one.elongation - other.elongation) < 0.3
    )


def _like_sets(marks: list[Region]) -> Iterator[Group]:
    """The marks, sorted by size and hue."""
    hues = {mark: 256.0 - np.array(mark.coat.line_colour if mark.hollow else mark.coat.colour) for mark in marks}
    hues = {mark: hue / np.sqrt(hue @ hue) for mark, hue in hues.items()}
    while marks:
        like = [mark for mark in marks if _same_mark(marks[0], mark) and hues[mark] @ hues[marks[0]] > 0.985]
        marks = [mark for mark in marks if mark not in like]
        yield like


def _neighbourhoods(marks: Group) -> list[Group]:
    """Sets of marks that are linked by steps about as short as the usual one."""
    if len(marks) < MIN_RING:
        return []
    centres = _centres(marks)
    distances = np.abs(centres[:, None] - centres)
    linked = distances <= 1.25 * np.median(np.sort(distances, axis=1)[:, 1])
    reachable = np.linalg.matrix_power(linked, MAX_RING)
    firsts = reachable.argmax(axis=1)
    return [[marks[index] for index in np.flatnonzero(firsts == first)] for first in np.unique(firsts)]


def _is_ring(marks: Group) -> bool:
    if not MIN_RING <= len(marks) <= MAX_RING:
        return False
    spokes = _centres(marks) - _centres(marks).mean()
    lengths = np.abs(spokes)
    return bool(
        np.ptp(lengths) < 1 + 0.12 * lengths.mean() and abs(np.exp(1j * len(marks) * np.angle(spokes)).mean()) > 0.8
    )


def _small_free_marks(marks: list[Region]) -> Group:
    small = [mark for mark in marks if mark.pieces == 1 and mark.circle[2] <= MAX_PATTERN_MARK_RADIUS]
    return [mark for mark in small if holder_of(mark, marks) is None]


def _stand_in_slots(marks: Group, panels: list[list[Region]]) -> bool:
    """Whether most marks stand where, in other panels, slightly larger ones do: then they too are figures."""
    larger = [region for panel in panels for region in panel if 1.12 < region.circle[2] / marks[0].circle[2] < 1.5]
    return bool(larger) and (np.abs(_centres(marks)[:, None] - _centres(larger)).min(axis=1) < 3).mean() > 0.45


def _copies_of_one_pattern(sets: list[tuple[int, Group]]) -> list[tuple[int, Group]]:
    """The sets of one kind of mark, cut into copies of the smallest common set; nothing if they are not such copies."""
    counts = Counter(len(like) for _, like in sets)
    size = min((size for size, times in counts.items() if times >= max(2, len(sets) / 6)), default=1)
    if not 2 <= size <= MAX_PATTERN_MARKS or sum(len(like) % size == 0 for _, like in sets) < MIN_REGULARITY * len(
        sets
    ):
        return []
    for model in [like for _, like in sets if len(like) == size][:3]:
        copies = [(panel, group) for panel, like in sets for group in _merged(_copies(_centres(model), like))]
        if (
            sum(len(group) for _, group in copies) > MIN_REGULARITY * sum(len(like) for _, like in sets)
            and len(copies) >= 3
        ):
            return copies
    return []


def _copies(model: Image, marks: Group) -> Iterator[Group]:
    """Disjoint groups of marks that stand as the model's points do, turned or not, taken from the top left onwards."""
    marks = sorted(marks, key=lambda mark: mark.circle[1] + 0.3 * mark.circle[0])
    arms = model[:, None] - model  # (point, anchor)
    longest = arms[np.abs(arms).argmax(axis=0), np.arange(len(model))]
    while len(marks) >= len(model):
        offsets = _centres(marks) - _centres(marks[:1])
        turns = np.exp(1j * np.angle(offsets[1:, None] / longest))  # (partner, anchor)
        distances = np.abs((turns[:, None] * arms)[..., None] - offsets)  # (partner, point, anchor, mark)
        errors = distances.min(axis=3).max(axis=1)
        partner, anchor = np.unravel_index(errors.argmin(), errors.shape)
        members = set(distances[partner, :, anchor].argmin(axis=1).tolist())
        if errors.min() < 3 and len(members) == len(model):
            yield [marks[index] for index in sorted(members)]
        else:
            members = {0}
        marks = [mark for index, mark in enumerate(marks) if index not in members]


def _merged(groups: Iterator[Group]) -> list[Group]:
    """Copies about one centre, such as two pairs that form a cross, are one figure."""
    merged: list[Group] = []
    for group in groups:
        twin = next((other for other in merged if abs(_centres(other).mean() - _centres(group).mean()) < 3), None)
        if twin is None:
            merged.append(group)
        else:
            twin += group
    return merged


def _union(view: View, marks: Group) -> Image:
    mask = np.zeros(view.pixels.shape[:2], np.uint8)
    for mark in marks:
        mask[view.window_of(mark.view)] |= mark.mask
    return mask


def joined(view: View, group: Group) -> Region:
    return Region.cut(view, _union(view, group), pieces=len(group), intricate=True)


def _with_joined(view: View, marks: list[Region], groups: list[Group]) -> list[Region]:
    wholes = [joined(view, group) for group in groups]
    return [mark for mark in marks if not any(mark in group for group in groups)] + wholes
