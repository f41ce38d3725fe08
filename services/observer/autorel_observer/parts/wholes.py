"""Take each panel's entire drawing as one piece."""

import cv2
import numpy as np

from autorel_observer.parts.ink import OPAQUE, Ink
from autorel_observer.parts.linework import SHORTEST_CONTOUR
from autorel_observer.parts.outlines import Outlines
from autorel_observer.parts.patches import Patches
from autorel_observer.parts.piece import LINE, Piece
from autorel_observer.parts.stack import PAGE, above


def find_wholes(ink: Ink, patches: Patches) -> list[Piece]:
    """None for an empty panel. Lines are taken by their edges, which keep their place at sharp corners."""
    dark = ink.lines | above(ink.ground + ink.relief, OPAQUE)
    contours = cv2.findContours(dark, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    edges, paint = Outlines([each for each in contours if len(each) >= SHORTEST_CONTOUR]), patches.outlines
    points = np.concatenate([edges.points, paint.points])
    owners = np.concatenate([edges.y, paint.y]) // PAGE
    tones = np.concatenate([np.full(len(edges.points), LINE, np.uint8), np.repeat(patches.tones, paint.sizes)])
    panels = np.arange(ink.count)
    owned = ((panel, np.flatnonzero(owners == panel)) for panel in panels)
    return [Piece("whole", points[own], panels == panel, tones[own]) for panel, own in owned if len(own)]
