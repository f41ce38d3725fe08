"""Take each panel's entire drawing as one piece."""

import numpy as np

from autorel_observer.parts.ink import Scan
from autorel_observer.parts.ink.layers import OPAQUE
from autorel_observer.parts.ink.linework import SHORTEST_CONTOUR
from autorel_observer.parts.outlines import Outlines, contours_of
from autorel_observer.parts.piece import LINE, Piece
from autorel_observer.parts.stack import above


def find_wholes(scan: Scan) -> list[Piece]:
    """None for an empty panel. Lines are taken by their edges, which keep their place at sharp corners."""
    contours = contours_of(scan.ink.lines | above(scan.darkness, OPAQUE), whole=True)
    edges, paint = Outlines([each for each in contours if len(each) >= SHORTEST_CONTOUR]), scan.patches.outlines
    sizes = np.concatenate([edges.sizes, paint.sizes])
    owners = np.concatenate([edges.panels, paint.panels]).astype(np.uint8).repeat(sizes)
    order = owners.argsort(kind="stable")
    points = np.concatenate([edges.points, paint.points]).take(order)
    tones = np.concatenate([np.full(len(edges), LINE, np.uint8), scan.patches.tones]).repeat(sizes).take(order)
    bounds = owners.take(order).searchsorted(np.arange(scan.count + 1, dtype=np.uint8)).tolist()
    spans = zip(bounds, bounds[1:], np.eye(scan.count, dtype=bool), strict=False)
    return [
        Piece("whole", points[start:stop], panel, tones[start:stop]) for start, stop, panel in spans if stop > start
    ]
