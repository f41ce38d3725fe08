"""Brings the matrix and the options to one scale, one place and one weight of line."""

from autorel_observer.sheet.register.sizing import registered

__all__ = ["registered"]
