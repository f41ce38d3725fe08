"""Give a piece the word that a tutor would use for it, whichever way it is turned."""

import cv2
import numpy as np

from autorel_observer.parts.piece import Piece
from autorel_observer.parts.stack import Points, coordinates

THICKEST_LINE = 3.5
ON_HULL = 3.0
"""How far a convex outline and its hull may lie apart."""
ROUND = 0.8
"""The share of the circle round it that a disc fills, and a square does not."""
LARGEST_DOT = 8
CORNER = 0.04
"""As a share of an outline, how far it must stray from a straight line to have a corner."""
SQUARISH, RIGHT_ANGLED = 0.8, 0.85
"""A square's shorter side over its longer, and the share of the rectangle round it that one fills."""
_SAMPLE = 24


def noun_of(piece: Piece) -> str:
    if piece.kind == "whole":
        return "drawing"
    hull = cv2.convexHull(coordinates(piece.points))
    short, long = sorted(cv2.minAreaRect(hull)[1])
    if piece.kind == "stroke" and short <= THICKEST_LINE:
        return "line"
    corners = hull.ravel().view(np.complex64)
    sides = np.diff(corners, append=corners[:1])
    sample = piece.points[:: len(piece.points) // _SAMPLE + 1, None]
    if np.abs(((sample - corners) * sides.conj()).imag / np.maximum(np.abs(sides), 1e-3)).min(axis=1).max() > ON_HULL:
        return "line figure" if piece.kind == "stroke" else "filled shape"
    if piece.kind == "stroke" and _is_open(corners, sides, piece.points):
        return "curve"
    area, radius = cv2.contourArea(hull), cv2.minEnclosingCircle(hull)[1]
    if area > ROUND * np.pi * radius**2:
        return "ring" if piece.kind == "stroke" else "dot" if radius <= LARGEST_DOT else "disc"
    if area > RIGHT_ANGLED * short * long:
        return "square" if short > SQUARISH * long else "rectangle"
    if len(cv2.approxPolyDP(hull, CORNER * cv2.arcLength(hull, closed=True), closed=True)) == 3:
        return "triangle"
    return "outline" if piece.kind == "stroke" else "filled shape"


def _is_open(hull: Points, sides: Points, points: Points) -> bool:
    """Whether the longest side of the hull spans a gap."""
    longest = np.abs(sides).argmax()
    return bool(np.abs(points - hull[longest] - sides[longest] / 2).min() > ON_HULL)
