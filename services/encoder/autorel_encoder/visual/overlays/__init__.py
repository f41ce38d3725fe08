"""Tells apart the layers of see-through shapes about one centre, where no place, depth or size does.

A layer is a *thread*, which has one figure in every cell and keeps its form along the rows, the columns or a diagonal,
or a *stock* of outlines that the rows combine. Of all ways to divide the matrix so, the briefest to describe are
offered. The options have no say in that.
"""

from autorel_encoder.visual.overlays.categories import overlay_layer

__all__ = ["overlay_layer"]
