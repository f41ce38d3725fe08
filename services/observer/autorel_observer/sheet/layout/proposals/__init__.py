"""Lattices that a page suggests: by frames, by ruled lines, and by the spacing of its ink."""
