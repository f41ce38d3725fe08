"""The second reading of a puzzle, in which drawings that are laid over each other come apart."""

from autorel_observer.parts.reading import Reading, read_parts

__all__ = ["Reading", "read_parts"]
