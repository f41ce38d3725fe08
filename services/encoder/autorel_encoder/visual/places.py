"""The places that a category's objects take: the lattice or the ring that they lie on, and the motions along those."""

import cmath
import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import pairwise, product
from typing import Any, NamedTuple

from autorel_encoder.levels import snapped
from autorel_encoder.scene import Category, Motion, Trait
from autorel_encoder.visual.poses import MIRRORS, STAYS, TURNS

CENTRE = 0.5 + 0.5j
NEAR = 0.05
"""Shares of a cell."""
LONGEST_SIDE, LARGEST_RING, MOST_PLACES = 8, 16, 36

Move = Mapping[int, int | None]
"""Where each place goes."""


class Track(NamedTuple):
    """Places in an order that wraps around."""

    name: str
    length: int
    indexes: dict[int, int]


class Places:
    """Those of one view."""

    def __init__(self, points: Sequence[complex], labels: Mapping[int, str], kind: Callable[[Any], str]) -> None:
        self._points, self._labels, self._kind = points, labels, kind
        self._geometry = cache(self._survey)

    def traits(self, category: Category, several: bool, plain: bool, everything: bool) -> Iterator[Trait]:
        things = [thing for cell in category.cells for thing in cell]
        tracks, moves = self._geometry(frozenset(thing.values["place"] for thing in things))
        moves = moves if several else {motion: move for motion, move in moves.items() if motion.operator != "shift"}
        yield Trait(
            "place",
            "position",
            "position",
            self._labels.__getitem__,
            basic=plain,
            collects=True,
            images=partial(_images, moves),
        )
        for track in tracks:
            if not several or track.name == "place round the ring":
                for thing in things:
                    thing.values[track.name] = track.indexes.get(thing.values["place"])
                yield Trait(
                    track.name, track.name, track.name, lambda index: index + 1, True, track.length, collects=True
                )
        if several and everything:
            for key, name in (("placed paint", "colouring"), ("placed kind", "arrangement")):
                yield Trait(
                    key, name, name, lambda pair: self._labels[pair[1]], collects=True, images=partial(_images, moves)
                )

    def rough(self, category: Category) -> Trait:
        """The position alone, where these are the coarser spots."""
        _, moves = self._geometry(frozenset(thing.values["spot"] for cell in category.cells for thing in cell))
        return Trait(
            "spot",
            "position",
            "rough position",
            self._labels.__getitem__,
            collects=True,
            images=partial(_images, moves),
        )

    def _survey(self, places: frozenset[int]) -> tuple[list[Track], dict[Motion, Move]]:
        points = {place: self._points[place] for place in places}
        if not 1 < len(points) <= MOST_PLACES:
            return [], {}
        xs, ys = [point.real for point in points.values()], [point.imag for point in points.values()]
        middle = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2
        tracks, moves = _lattice(points)
        for centre in (middle, CENTRE)[abs(middle - CENTRE) < NEAR / 3 :]:
            moves |= _isometries(points, centre)
        rings = (
            ring for centre in (CENTRE, middle, sum(points.values()) / len(points)) if (ring := _ring(points, centre))
        )
        tracks += [ring] if (ring := next(rings, None)) else []
        for track in tracks:
            if track.name not in ("row", "column"):
                at = {index: place for place, index in track.indexes.items()}
                for step in range(1, track.length):
                    move = {
                        p: at.get((track.indexes[p] + step) % track.length) if p in track.indexes else p for p in points
                    }
                    moves[Motion("shift", _steps(step, track.length, *_WAYS[track.name]))] = move
        return tracks, moves | {STAYS: {place: place for place in points}}


_WAYS = {
    "place round the ring": ("clockwise", "anticlockwise"),
    "place round the border": ("clockwise round the border", "anticlockwise round the border"),
    "place in reading order": ("on in reading order", "back in reading order"),
}


def _images(moves: Mapping[Motion, Move], sets: Collection[frozenset[Any]]) -> Iterator[tuple[Any, Any, Motion]]:
    """A member is a place, or something with its place last."""
    sizes = [len(each) for each in sets]
    for members in sets:
        if sizes.count(len(members)) < 2 and len(members) > 1:
            yield members, members, STAYS
            continue
        is_bare = isinstance(next(iter(members), 0), int)
        for motion, move in moves.items():
            image = frozenset(map(move.get, members) if is_bare else [(what, move[place]) for what, place in members])
            if image in sets:
                yield members, image, motion


def _isometries(points: Mapping[int, complex], centre: complex) -> dict[Motion, Move]:
    places, spots = list(points), list(points.values())

    def nearest(point: complex) -> int | None:
        distances = [abs(point - other) for other in spots]
        return places[distances.index(least)] if (least := min(distances)) < NEAR else None

    away = {place: point - centre for place, point in points.items()}
    images = {TURNS[90 * k]: {place: point * 1j**k for place, point in away.items()} for k in (1, 2, 3)}
    images |= {
        m: {place: -point.conjugate() * 1j ** (axis // 45) for place, point in away.items()}
        for axis, m in MIRRORS.items()
    }
    moves = {
        motion: {place: nearest(centre + point) for place, point in image.items()} for motion, image in images.items()
    }
    return {motion: move for motion, move in moves.items() if 2 * list(move.values()).count(None) <= len(move)}


def _axis(positions: Mapping[int, float]) -> tuple[int, dict[int, int]] | None:
    """How many equal steps there are, and each place's. Steps that the other side of the centre has count too."""
    level = snapped({1000 * position for position in positions.values()}, 600 * NEAR)
    levels = sorted(set(level.values()))
    if len(levels) == 1:
        return 1, dict.fromkeys(positions, 0)
    span = levels[-1] - levels[0]
    step = span / round(span / min(b - a for a, b in pairwise(levels)))
    if any(abs(math.remainder(each - levels[0], step)) > 0.2 * step for each in levels):
        return None
    missing = (levels[0] + levels[-1] - 1000) / step
    missing = round(missing) if abs(math.remainder(missing, 1)) < 0.2 else 0
    count = round(span / step) + 1 + abs(missing)
    indexes = {
        p: round((level[1000 * position] - levels[0]) / step) + max(0, missing) for p, position in positions.items()
    }
    return (count, indexes) if count <= LONGEST_SIDE else None


def _lattice(points: Mapping[int, complex]) -> tuple[list[Track], dict[Motion, Move]]:
    across, down = (
        _axis({p: point.real for p, point in points.items()}),
        _axis({p: point.imag for p, point in points.items()}),
    )
    if not (across and down) or across[0] * down[0] > MOST_PLACES:
        return [], {}
    (cols, col), (rows, row) = across, down
    at = {(col[place], row[place]): place for place in points}
    moves: dict[Motion, Move] = {}
    for right, lower in product(range(cols), range(rows)):
        words = [
            _steps(by, count, *ways)
            for by, count, ways in ((right, cols, ("right", "left")), (lower, rows, ("down", "up")))
            if by
        ]
        if words:
            moves[Motion("shift", " and ".join(words))] = {
                p: at.get(((col[p] + right) % cols, (row[p] + lower) % rows)) for p in points
            }
    tracks = [
        Track(name, count, index) for name, count, index in (("column", cols, col), ("row", rows, row)) if count > 1
    ]
    if min(rows, cols) > 1:
        tracks.append(Track("place in reading order", rows * cols, {p: row[p] * cols + col[p] for p in points}))
        border = [(x, 0) for x in range(cols - 1)] + [(cols - 1, y) for y in range(rows - 1)]
        border += [(cols - 1 - x, rows - 1 - y) for x, y in border]
        tracks.append(
            Track("place round the border", len(border), {at[spot]: k for k, spot in enumerate(border) if spot in at})
        )
    return tracks, moves


def _ring(points: Mapping[int, complex], centre: complex) -> Track | None:
    """The fewest equal sectors that hold one place each."""
    turns = {
        place: cmath.phase((point - centre) * 1j) / math.tau
        for place, point in points.items()
        if abs(point - centre) > NEAR
    }
    for count in range(max(3, len(turns)), (LARGEST_RING + 1) * (len(turns) > 1)):
        start = cmath.phase(sum(cmath.rect(1, math.tau * count * turn) for turn in turns.values())) / math.tau
        steps = {place: count * turn - start for place, turn in turns.items()}
        indexes = {place: round(step) % count for place, step in steps.items()}
        if len(set(indexes.values())) == len(turns) and all(
            abs(math.remainder(step, 1)) < min(0.2, count / 50) for step in steps.values()
        ):
            return Track("place round the ring", count, indexes)
    return None


def _steps(step: int, length: int, forward: str, back: str) -> str:
    count, way = (step, forward) if 2 * step <= length else (length - step, back)
    return f"moves {count} place{'s' * (count > 1)} {way}"
