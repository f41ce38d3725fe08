"""Turns about a pivot, with or without a mirror.

Move `m` mirrors left to right if `m >= TURNS`, and then turns clockwise by `m % TURNS` steps.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from autorel_observer.parts.stack import Indices, Points

TURNS = 24
MOVES = np.arange(2 * TURNS)
INVERSES = np.where(MOVES < TURNS, -MOVES % TURNS, MOVES)

_SPINS = np.exp(2j * np.pi * MOVES / TURNS).astype(np.complex64)


def moved(arms: NDArray[Any], moves: Indices | int) -> Points:
    """Offsets from the pivot after moves. The two arrays are broadcast against each other."""
    return np.asarray(np.where(moves >= TURNS, -arms.conj(), arms) * _SPINS[moves], np.complex64)
