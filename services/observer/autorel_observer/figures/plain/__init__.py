"""The short way: figures of flat colour, read for all panels at once from their contours."""
