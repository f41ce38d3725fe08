"""What the encoder made of a puzzle."""

from autorel_common.base import Contract


class Hierarchy(Contract):
    """Objects, traits, values and categories."""


class Encoding(Contract):
    """The encoder's reply, and the body for the reasoner."""

    hierarchy: Hierarchy
    atoms: str
    """Ground facts, which plain clingo runs with the reasoner's program."""
