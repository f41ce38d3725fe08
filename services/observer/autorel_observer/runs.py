"""Stretches of true flags, such as the rows of a picture that have ink."""

import re

import numpy as np
from numpy.typing import NDArray

TRUE_RUN = re.compile(b"\x01+")


def runs(flags: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """The start and the end of each."""
    return [run.span() for run in TRUE_RUN.finditer(flags.tobytes())]
