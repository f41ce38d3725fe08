"""How orderly it is that an outline is in just some cells of a 3 by 3 matrix, which are the bits of a number."""

from collections.abc import Callable, Iterable
from functools import cache
from operator import and_, or_, xor

Lines = tuple[tuple[int, int, int], ...]

ROWS: Lines = (0, 1, 2), (3, 4, 5), (6, 7, 8)
COLUMNS: Lines = (0, 3, 6), (1, 4, 7), (2, 5, 8)
DIRECTIONS: tuple[Lines, ...] = ROWS, COLUMNS, ((0, 4, 8), (1, 5, 6), (2, 3, 7)), ((0, 5, 7), (1, 3, 8), (2, 4, 6))
HABITS: tuple[Callable[[int, int], int], ...] = or_, and_, xor, lambda first, second: first & ~second
"""The ways in which two cells may combine into the third."""

BOTH_WAYS, ONE_WAY, LAPSE = 4, 6, 16
"""The bits that it takes to say where an outline is: if rows and columns keep a habit, the rows alone, or not they."""


@cache
def habit_costs(cells: int, blank: int) -> tuple[int, ...]:
    rows, columns = ([line for line in lines if blank not in line] for lines in (ROWS, COLUMNS))
    return tuple(
        LAPSE if not _holds(habit, cells, rows) else BOTH_WAYS if _holds(habit, cells, columns) else ONE_WAY
        for habit in range(len(HABITS))
    )


def foretold(cells: int, blank: int, habit: int) -> tuple[bool, ...]:
    """Whether the habit lets the blank lack the outline, and whether it lets it have it."""
    return tuple(_holds(habit, cells | there << blank, ROWS) for there in (0, 1))


def _holds(habit: int, cells: int, lines: Iterable[tuple[int, int, int]]) -> bool:
    return all(HABITS[habit](cells >> a & 1, cells >> b & 1) == cells >> c & 1 for a, b, c in lines)
