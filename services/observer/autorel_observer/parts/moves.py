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
_ACROSS, _DOWN = np.where(MOVES < TURNS, _SPINS, -_SPINS), 1j * _SPINS
"""What each move makes of a step to the right, and of a step down."""


def moved(arms: NDArray[Any], moves: Indices | int) -> Points:
    """Offsets from the pivot after moves. The two arrays are broadcast against each other."""
    return np.asarray(arms.real * _ACROSS[moves] + arms.imag * _DOWN[moves], np.complex64)
