"""Where shifts, turns and mirrors take values. The reasoner decides whether any of them is a rule."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from autorel_common.observation import Pose
from autorel_encoder.scene import Images

Point = tuple[float, float]

TURNS = (90, -90, 180, 45, -45, 135, -135, 60, -60, 120, -120, 30, -30, 150, -150, 72, -72, 144, -144, 15, -15)
"""Clockwise, the commonest first."""
MIRRORS = (0, 180, 90, 270, 45, 135, 225, 315)
"""A mirror is a flip from left to right followed by this turn."""
ANGLE_TOLERANCE = 7.0


def shifts(length: int, term: str = "shift") -> Images:
    """Every step round a cycle of the values from 0."""
    steps = sorted(range(1 - (length + 1) // 2, length // 2 + 1), key=abs)[1:]
    return {f"{term}({step})": {value: (value + step) % length for value in range(length)} for step in steps}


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
    images: Images = {f"turn({turn})": {} for turn in TURNS} | {f"mirror({turn})": {} for turn in MIRRORS}
    for alike in kinds.values():
        for value, pose in alike:
            for other, target in alike:
                if pose.mirrored == target.mirrored:
                    for turn in _turns(round(target.rotation - pose.rotation), target.symmetry, TURNS):
                        images[f"turn({turn})"][value] = other
                if target.mirrored == (None if pose.mirrored is None else not pose.mirrored):
                    for turn in _turns(round(target.rotation + pose.rotation), target.symmetry, MIRRORS):
                        images[f"mirror({turn})"][value] = other
    return distinct(images)


def point_images(points: Sequence[Point], tolerance: float) -> Images:
    """Turns and mirrors about the cell's centre, and steps round it, among places."""
    offsets = [complex(x - 0.5, y - 0.5) for x, y in points]
    mean = sum(offsets) / len(offsets)
    if abs(mean) < 2 * tolerance:
        offsets = [offset - mean for offset in offsets]

    def image(moved: Iterator[complex]) -> dict[int, int]:
        return {
            a: b for a, spot in enumerate(moved) for b, place in enumerate(offsets) if abs(spot - place) < tolerance
        }

    images = {f"turn({turn})": image(z * _unit(turn) for z in offsets) for turn in (90, -90, 180)}
    images |= {f"mirror({turn})": image(-z.conjugate() * _unit(turn) for z in offsets) for turn in MIRRORS[:4]}
    reach = max(map(abs, offsets))
    ring = [index for index, z in enumerate(offsets) if abs(z) > 0.6 * reach]
    ring.sort(key=lambda index: math.atan2(offsets[index].imag, offsets[index].real))
    still = {index: index for index in range(len(points)) if index not in ring}
    if len(ring) > 2:
        for motion, steps in shifts(len(ring), "orbit").items():
            images[motion] = still | {ring[a]: ring[b] for a, b in steps.items()}
    return images


def lattice_images(spots: Sequence[tuple[int, int]], cols: int, rows: int) -> Images:
    """Slides with wrap-around, and shifts in reading order, among places given as column and row."""
    index = {spot: value for value, spot in enumerate(spots)}
    images: Images = {}
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)):
        moved = {value: ((x + dx) % cols, (y + dy) % rows) for (x, y), value in index.items()}
        images[f"slide({dx},{dy})"] = {value: index[spot] for value, spot in moved.items() if spot in index}
    for step in (1, -1, 2, -2, 3, -3):
        moved = {value: divmod((y * cols + x + step) % (rows * cols), cols)[::-1] for (x, y), value in index.items()}
        images[f"shift({step})"] = {value: index[spot] for value, spot in moved.items() if spot in index}
    return images


def distinct(images: Images) -> Images:
    """The first of the motions that do the same, without those that move nothing."""
    firsts: dict[frozenset[tuple[int, int]], str] = {}
    for motion, image in images.items():
        if any(a != b for a, b in image.items()):
            firsts.setdefault(frozenset(image.items()), motion)
    return {motion: images[motion] for motion in firsts.values()}


def _unit(degrees: float) -> complex:
    return complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
