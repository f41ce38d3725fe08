"""How objects lie, and the turns and mirrors that take one pose to another."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from autorel_common.observation import Pose
from autorel_encoder.levels import snapped
from autorel_encoder.scene import Motion

SAME_ANGLE = 6
REACH = 9
"""Degrees. Turns are named in steps of 15, so one that lies between two has both names."""
TURNS = {
    degrees: Motion(
        "turn",
        f"turns {min(degrees, 360 - degrees)}°" + " clockwise" * (degrees < 180) + " anticlockwise" * (degrees > 180),
        degrees,
    )
    for degrees in range(15, 360, 15)
}
STAYS = Motion("constant", "stays as it is", 0)
MIRRORS = {
    0: Motion("mirror", "is mirrored left to right"),
    45: Motion("mirror", "is mirrored in the rising diagonal"),
    90: Motion("mirror", "is mirrored top to bottom"),
    135: Motion("mirror", "is mirrored in the falling diagonal"),
}
"""By the angle of the axis, clockwise from upright."""


def motion_of(degrees: int, mirrored: bool) -> Motion:
    """That mirrors left to right, or not, and then turns."""
    if not mirrored:
        return TURNS.get(degrees, STAYS)
    return MIRRORS[degrees // 2] if degrees % 90 == 0 else Motion("mirror", f"is mirrored and {TURNS[degrees].words}")


class Posed(NamedTuple):
    form: int
    degrees: int
    period: int
    """After how many degrees it looks the same."""
    mirrored: bool | None


def pose_classes(poses: Sequence[tuple[int, Pose]]) -> list[Posed]:
    """For forms with their poses. Angles that differ only by noise are made one."""
    periods = {form: round(360 / pose.symmetry) if pose.symmetry else 1 for form, pose in poses}
    angles: dict[int, set[float]] = defaultdict(set)
    for form, pose in poses:
        angles[form].add(pose.rotation % periods[form])
    levels = {form: snapped(each, SAME_ANGLE, cycle=periods[form]) for form, each in angles.items()}
    return [
        Posed(form, levels[form][pose.rotation % periods[form]], periods[form], pose.mirrored) for form, pose in poses
    ]


def pose_images(poses: Collection[Posed]) -> Iterator[tuple[Posed, Posed, Motion]]:
    if all(pose.period <= 2 * REACH for pose in poses) or len({pose.form for pose in poses}) == len(poses):
        return
    for a in poses:
        for b in (pose for pose in poses if pose.form == a.form):
            if a.mirrored == b.mirrored:
                turns = {0: STAYS} | TURNS
                yield from ((a, b, m) for by, m in turns.items() if _is_near(b.degrees - a.degrees - by, a.period))
            if a.mirrored is None or a.mirrored != b.mirrored:
                yield from (
                    (a, b, m) for axis, m in MIRRORS.items() if _is_near(a.degrees + b.degrees - 2 * axis, a.period)
                )


def pose_name(pose: Posed) -> str:
    degrees = 5 * round(pose.degrees / 5) % pose.period
    return "mirrored and " * bool(pose.mirrored) + (f"turned {degrees}°" if degrees else "upright")


def _is_near(degrees: int, period: int) -> bool:
    return (degrees + REACH) % period <= 2 * REACH
