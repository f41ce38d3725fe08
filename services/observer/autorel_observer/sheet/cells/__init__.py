"""Cuts cells out as stacks of equal pictures, with white paper and no frames."""
