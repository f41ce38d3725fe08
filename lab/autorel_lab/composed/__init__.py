"""Puzzles of very many families, each a carrier × traits × rules × grid, to train and to test the solver on."""

from autorel_lab.composed.items import composed_item, composed_symbolic

__all__ = ["composed_item", "composed_symbolic"]
