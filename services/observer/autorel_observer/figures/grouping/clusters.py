"""Joins small like marks that always keep the same places relative to each other."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from autorel_observer.figures.grouping.marks import MIN_REGULARITY, Group, centres_of, like_sets, same_mark, with_joined
from autorel_observer.figures.ink import Image
from autorel_observer.figures.region import Region, holder_of
from autorel_observer.figures.view import View

MAX_MARK_RADIUS = 10.5
"""Larger marks are figures in their own right, however they are arranged."""
MAX_MARKS = 6
MIN_COPIES = 3
PLAY = 3
"""How far a mark may stand from its place."""

Placed = tuple[int, Group]
"""Some marks of the panel with that index."""


def with_clusters_joined(views: list[View], panels: list[list[Region]]) -> list[list[Region]]:
    small = [_small_free_marks(marks) for marks in panels]
    if max(map(len, small), default=0) < 2:
        return panels
    sets = [(panel, like) for panel, marks in enumerate(small) for like in like_sets(marks)]
    clusters: list[list[Group]] = [[] for _ in panels]
    while sets:
        kind = [(panel, like) for panel, like in sets if same_mark(like[0], sets[0][1][0])]
        sets = [entry for entry in sets if entry not in kind]
        copies = _copies_of_one_cluster(kind)
        if copies and not _stand_in_slots([mark for _, like in kind for mark in like], panels):
            for panel, group in copies:
                clusters[panel].append(group)
    return list(map(with_joined, views, panels, clusters))


def _small_free_marks(marks: list[Region]) -> Group:
    small = [mark for mark in marks if mark.pieces == 1 and mark.circle[2] <= MAX_MARK_RADIUS]
    return [mark for mark in small if holder_of(mark, marks) is None]


def _stand_in_slots(marks: Group, panels: list[list[Region]]) -> bool:
    """Whether most marks stand where, in other panels, slightly larger ones do: then they too are figures."""
    larger = [region for panel in panels for region in panel if 1.12 < region.circle[2] / marks[0].circle[2] < 1.5]
    return bool(larger) and (np.abs(centres_of(marks)[:, None] - centres_of(larger)).min(axis=1) < PLAY).mean() > 0.45


def _copies_of_one_cluster(sets: list[Placed]) -> list[Placed]:
    """The sets of one kind of mark, cut into copies of the smallest common set; nothing if they are not such copies."""
    sizes = [len(like) for _, like in sets]
    size = min((size for size, times in Counter(sizes).items() if times >= max(2, len(sets) / 6)), default=1)
    if not 2 <= size <= MAX_MARKS or sum(each % size == 0 for each in sizes) < MIN_REGULARITY * len(sets):
        return []
    for model in [like for _, like in sets if len(like) == size][:MIN_COPIES]:
        copies = [(panel, group) for panel, like in sets for group in _merged(_copies(centres_of(model), like))]
        if len(copies) >= MIN_COPIES and sum(len(group) for _, group in copies) > MIN_REGULARITY * sum(sizes):
            return copies
    return []


def _copies(model: Image, marks: Group) -> Iterator[Group]:
    """Disjoint groups of marks that stand as the model's points do, turned or not, taken from the top left onwards."""
    marks = sorted(marks, key=lambda mark: mark.circle[1] + 0.3 * mark.circle[0])
    arms = model[:, None] - model  # (point, anchor)
    longest = arms[np.abs(arms).argmax(axis=0), np.arange(len(model))]
    while len(marks) >= len(model):
        offsets = centres_of(marks) - centres_of(marks[:1])
        turns = np.exp(1j * np.angle(offsets[1:, None] / longest))  # (partner, anchor)
        distances = np.abs((turns[:, None] * arms)[..., None] - offsets)  # (partner, point, anchor, mark)
        errors = distances.min(axis=3).max(axis=1)
        partner, anchor = np.unravel_index(errors.argmin(), errors.shape)
        members = set(distances[partner, :, anchor].argmin(axis=1).tolist())
        if errors.min() < PLAY and len(members) == len(model):
            yield [marks[index] for index in sorted(members)]
        else:
            members = {0}
        marks = [mark for index, mark in enumerate(marks) if index not in members]


def _merged(groups: Iterator[Group]) -> list[Group]:
    """Copies about one centre, such as two pairs that form a cross, are one figure."""
    merged: list[Group] = []
    for group in groups:
        twin = next(
            (other for other in merged if abs(centres_of(other).mean() - centres_of(group).mean()) < PLAY), None
        )
        if twin is None:
            merged.append(group)
        else:
            twin += group
    return merged
