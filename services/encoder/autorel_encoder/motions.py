"""Where shifts, turns and mirrors take values. The reasoner decides whether any of them is a rule."""

import cmath
import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

from autorel_common.observation import Pose
from autorel_encoder.traits import Images, Members, Motion, Trait, numbered

Point = tuple[float, float]

TURNS = (90, -90, 180, 45, -45, 135, -135, 60, -60, 120, -120, 30, -30, 150, -150, 72, -72, 144, -144, 15, -15)
"""Clockwise, the commonest first."""
MIRRORS = (0, 180, 90, 270, 45, 135, 225, 315)
"""A mirror is a flip from left to right followed by this turn."""
ANGLE_TOLERANCE = 7.0


def shifts(length: int, kind: str = "shift") -> Images:
    """Every step round a cycle of the values from 0."""
    steps = sorted(range(1 - (length + 1) // 2, length // 2 + 1), key=abs)[1:]
    return {(kind, step): {value: (value + step) % length for value in range(length)} for step in steps}


def _unseen(turn: float, symmetry: int) -> bool:
    """Whether something of this symmetry looks the same after such a turn."""
    return not symmetry or abs(math.remainder(turn, 360 / symmetry)) <= min(ANGLE_TOLERANCE, 90 / symmetry)


@lru_cache(maxsize=8192)
def _turns(angle: int, symmetry: int, candidates: tuple[int, ...]) -> list[int]:
    return [turn for turn in candidates if _unseen(angle - turn, symmetry)]


def _same_pose(first: Pose, second: Pose) -> bool:
    return first.mirrored == second.mirrored and _unseen(first.rotation - second.rotation, first.symmetry)


def pose_classes(poses: Mapping[int, tuple[int, Pose]]) -> tuple[dict[int, int], list[tuple[int, Pose]]]:
    """Each object's index among the distinct pairs of a kind and a pose, and those pairs."""
    found: list[tuple[int, Pose]] = []
    kinds: dict[int, list[int]] = {}
    values = {}
    for member, (kind, pose) in poses.items():
        alike = kinds.setdefault(kind, [])
        matches = (value for value in alike if _same_pose(found[value][1], pose))
        values[member] = next(matches, len(found))
        if values[member] == len(found):
            alike.append(len(found))
            found.append((kind, pose))
    return values, found


def pose_images(poses: Sequence[tuple[int, Pose]]) -> Images:
    """Turns and mirrors among poses, each of which maps only to poses of its own kind."""
    kinds: dict[int, list[tuple[int, Pose]]] = {}
    for value, (kind, pose) in enumerate(poses):
        kinds.setdefault(kind, []).append((value, pose))
    images: Images = {("turn", turn): {} for turn in TURNS} | {("mirror", turn): {} for turn in MIRRORS}
    for alike in kinds.values():
        for value, pose in alike:
            for other, target in alike:
                if pose.mirrored == target.mirrored:
                    for turn in _turns(round(target.rotation - pose.rotation), target.symmetry, TURNS):
                        images["turn", turn][value] = other
                if target.mirrored == (None if pose.mirrored is None else not pose.mirrored):
                    for turn in _turns(round(target.rotation + pose.rotation), target.symmetry, MIRRORS):
                        images["mirror", turn][value] = other
    return distinct(images)


def point_images(points: Sequence[Point], tolerance: float) -> Images:
    """Turns and mirrors about the cell's centre, and steps round it, among places."""
    offsets = [complex(x - 0.5, y - 0.5) for x, y in points]
    mean = sum(offsets) / len(offsets)
    # A drawing may sit a little off the cell's centre, as a triangle of places does.
    layouts = [offsets, [offset - mean for offset in offsets]] if abs(mean) < 2 * tolerance else [offsets]

    def image(turn: int, *, mirror: bool = False) -> dict[int, int]:
        found = []
        for layout in layouts:
            moved = ((-z.conjugate() if mirror else z) * cmath.rect(1, math.radians(turn)) for z in layout)
            found.append({a: b for a, z in enumerate(moved) for b, at in enumerate(layout) if abs(z - at) < tolerance})
        return max(found, key=len)

    images: Images = {("turn", turn): image(turn) for turn in TURNS[:3]}
    images |= {("mirror", turn): image(turn, mirror=True) for turn in MIRRORS[:4]}
    reach = max(map(abs, offsets))
    ring = [index for index, z in enumerate(offsets) if abs(z) > 0.6 * reach]
    ring.sort(key=lambda index: cmath.phase(offsets[index]))
    still = {index: index for index in range(len(points)) if index not in ring}
    if len(ring) > 2:
        images |= {motion: still | steps for motion, steps in _orbits(ring).items()}
    # Finer turns come last: they only add something where a place on the way is never taken.
    return images | {("turn", turn): image(turn) for turn in TURNS[3:11]}


def _orbits(ring: Sequence[int | None]) -> Images:
    """Steps round places in clockwise order, some of which may never be taken."""
    return {
        motion: {a: b for a, b in ((ring[i], ring[j]) for i, j in steps.items()) if a is not None and b is not None}
        for motion, steps in shifts(len(ring), "orbit").items()
    }


def lattice_images(spots: Sequence[tuple[int, int]], cols: int, rows: int) -> Images:
    """Steps round the border, slides with wrap-around and shifts in reading order, among columns and rows."""
    index = {spot: value for value, spot in enumerate(spots)}
    border = [(x, 0) for x in range(cols)] + [(cols - 1, y) for y in range(1, rows)]
    border += [(cols - 1 - x, rows - 1 - y) for x, y in border[1:-1]]
    images = _orbits([index.get(spot) for spot in border]) if min(cols, rows) > 1 else {}
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)):
        moved = {value: ((x + dx) % cols, (y + dy) % rows) for (x, y), value in index.items()}
        images["slide", f"by({dx},{dy})"] = {value: index[spot] for value, spot in moved.items() if spot in index}
    for step in (1, -1, 2, -2, 3, -3):
        moved = {value: divmod((y * cols + x + step) % (rows * cols), cols)[::-1] for (x, y), value in index.items()}
        images["shift", step] = {value: index[spot] for value, spot in moved.items() if spot in index}
    return images


def passed_on(trait: Trait, roles: Sequence[Members]) -> Trait:
    """The trait's value together with the role that has it, so that objects can hand their values round."""
    values, pairs = numbered({m: (role, trait.values[m]) for role, members in enumerate(roles) for m in members})
    index = {pair: value for value, pair in enumerate(pairs)}
    images = {
        motion: {value: index[moved] for (role, own), value in index.items() if (moved := (steps[role], own)) in index}
        for motion, steps in shifts(len(roles), "swap").items()
    }
    labels = {value: trait.labels[own] for (_, own), value in index.items()}
    return Trait(trait.name, values, labels, images=lambda: images, derived=True, only_moves=True)


def distinct(images: Images) -> Images:
    """The first of the motions that do the same, without those that move nothing."""
    firsts: dict[frozenset[tuple[int, int]], Motion] = {}
    for motion, image in images.items():
        if any(a != b for a, b in image.items()):
            firsts.setdefault(frozenset(image.items()), motion)
    return {motion: images[motion] for motion in firsts.values()}
