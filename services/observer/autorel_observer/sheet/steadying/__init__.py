"""Places cells that have no frames exactly, so that the same ink of two cells falls on the same pixels."""

from autorel_observer.sheet.steadying.drift import drifts
from autorel_observer.sheet.steadying.marks import owners
from autorel_observer.sheet.steadying.steady import steadied

__all__ = ["drifts", "owners", "steadied"]
