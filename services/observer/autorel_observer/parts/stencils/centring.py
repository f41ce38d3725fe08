"""Find the centre that each panel's shapes share."""

import cv2
import numpy as np

from autorel_observer.panels import Pixels
from autorel_observer.parts.ink import MID_GREY
from autorel_observer.parts.outlines import Outlines
from autorel_observer.parts.stack import above

SAME_CENTRE = 2.5
LEAST_AGREEING = 0.6
_FRAMES = np.exp(1j * np.radians([[0], [45]]))


def shared_centres(stack: Pixels) -> dict[int, complex]:
    """By panel, the middle of its upright or its slanted box, or where that usually is. Empty if most disagree."""
    dark = 1 - above(cv2.cvtColor(stack, cv2.COLOR_RGB2GRAY), MID_GREY)
    edges = Outlines(cv2.findContours(dark, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
    if not len(edges):
        return {}
    owners, panels = np.repeat(edges.panels, edges.sizes), np.unique(edges.panels)
    framed = [edges.points[owners == panel] / _FRAMES for panel in panels]
    boxes = [each.real.min(1) + each.real.max(1) + 1j * (each.imag.min(1) + each.imag.max(1)) for each in framed]
    middles = np.array(boxes) / 2 * _FRAMES.T
    apart = np.abs(middles.ravel()[:, None, None] - middles).min(axis=2)
    usual = middles.ravel()[np.minimum(apart, SAME_CENTRE).sum(axis=1).argmin()]
    own = middles[np.arange(len(panels)), np.abs(middles - usual).argmin(axis=1)]
    agreeing = np.abs(own - usual) <= SAME_CENTRE
    if agreeing.mean() < LEAST_AGREEING:
        return {}
    return dict(zip(panels.tolist(), np.where(agreeing, own, usual).tolist(), strict=True))
