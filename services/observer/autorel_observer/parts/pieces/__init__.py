"""Compare the panels, to find the pieces that their drawings are put together from.

Lines come apart into `strokes`, or into the `layers` of figures that cross, and patches into `areas`. A figure that
turns from panel to panel while its lines change is a `carrier`. Each drawing is also one of the `wholes`.
"""
