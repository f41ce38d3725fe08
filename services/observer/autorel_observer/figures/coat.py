"""Measures how a figure is painted, from its contrast at each depth: an outline is a peak that soon settles."""

from dataclasses import dataclass

import numpy as np

from autorel_common.observation import Colour
from autorel_observer.figures.fitting.edges import MIN_LINE_CONTRAST, middle
from autorel_observer.figures.ink import MIN_CONTRAST, Image
from autorel_observer.figures.view import View

MAX_LINE_WIDTH = 14
LINE_BLUR = 1.5
"""How far an outline's colour bleeds into the fill."""
FILL_BAND = 4
"""The fill is read in a band this wide, next to the outline, where other figures least often lie."""
MIN_BARE = 0.38
MAX_SAMPLE = 1500
MAX_SMALL_INRADIUS = 11
PEN_PLAY = 1.2
"""A line within this of the puzzle's usual width was drawn with the same pen."""


@dataclass(frozen=True)
class Coat:
    colour: Colour
    line_colour: Colour
    line_width: float
    """0 if no outline stands out from the fill."""
    cramped: bool
    """Whether lines left so little of the fill that its colour is uncertain."""


def coat_of(view: View, depths: Image, crossed: bool) -> Coat:
    """`depths` is each pixel's depth in the figure, and `crossed` says that other lines may run over it."""
    near = np.flatnonzero((depths > 0) & (depths < MAX_LINE_WIDTH + LINE_BLUR + FILL_BAND))
    near = near[:: 1 + 2 * (len(near) // MAX_SAMPLE)]  # An odd step does not keep to one side of the figure.
    depth, tone, colours = depths.take(near), view.tone.take(near), view.pixels.reshape(-1, 3).take(near, axis=0)
    rings = (depth - 0.5).astype(np.intp)
    profile = (np.bincount(rings, tone) / np.maximum(1, np.bincount(rings))).tolist()
    width, deepest = _line_width(profile), float(depth.max())
    start = min((width or 2) + LINE_BLUR, deepest - 0.9)
    band = np.flatnonzero((depth >= start) & (depth < start + FILL_BAND))
    cramped = width > 0 and deepest < width + 2 * LINE_BLUR
    if cramped or (crossed and deepest < MAX_SMALL_INRADIUS):
        deep = np.flatnonzero(depth > (min(2, start) if cramped else deepest / 3))
        palest = deep[_purest(tone[deep])]
        cramped = cramped or bool(np.median(tone[band]) > np.median(tone[palest]) + 3 * MIN_LINE_CONTRAST)
        band = palest if cramped else band
    colour = _median(colours.take(_bare_part(band, tone) if width else band, axis=0))
    line = np.flatnonzero(depth < width + 0.5)
    line_colour = strongest_colour(colours.take(line, axis=0), tone.take(line)) if width and len(line) else colour
    return Coat(colour, line_colour, width, cramped)


def pen_widths(widths: Image, play: Image | float = 1) -> tuple[float, Image]:
    """The puzzle's usual pen, and each outline's width: that pen is the better guess unless its own clearly differs."""
    pen = float(middle(widths[widths > 0])) if widths.any() else 0
    return pen, np.where((widths > 0) & (np.abs(widths - pen) > play * PEN_PLAY), widths, pen)


def _bare_part(band: Image, tone: Image) -> Image:
    """A figure that is about half bare and half inked is always a hollow one with an inked figure on it."""
    own = tone[band]
    bare = band[own < MIN_CONTRAST]
    if not MIN_BARE * len(band) < len(bare) < (1 - MIN_BARE) * len(band):
        return band
    return bare if len(bare) + np.count_nonzero(own > 0.85 * tone.max()) > 0.9 * len(band) else band


def _purest(tones: Image) -> Image:
    """Which pixels show a fill that lines crowd.

    In a tiny fill only the palest escape the blur. In a larger one those are paler than the fill, from the ringing of
    resampling and JPEG, so more are taken.
    """
    pale = np.count_nonzero(tones < (int(tones.min()) + int(tones.max())) / 2)
    return np.argsort(tones)[: max(3, min(2 * pale - 19, 10 + pale // 5))]


def strongest_colour(colours: Image, tones: Image) -> Colour:
    """The colour of the pixels with the most contrast, in which thin marks are least diluted."""
    return _median(colours.take(np.argsort(tones, kind="stable")[-1 - len(tones) // 6 :], axis=0))


def _line_width(profile: list[float]) -> float:
    """The width of the peak at the start of a profile, or 0 if it has none."""
    peak = max(profile[:3])
    top = profile.index(peak)
    falling = next((ring for ring in range(top, len(profile)) if profile[ring] < peak - MIN_LINE_CONTRAST), None)
    if falling is None or falling > MAX_LINE_WIDTH:
        return 0
    settled = falling
    while settled + 1 < len(profile) and profile[settled + 1] < profile[settled] - 0.04 * (peak - profile[settled]) - 2:
        settled += 1
    floor = profile[settled]
    if falling > 4 and (settled - falling > 4 or floor > 0.6 * peak):
        return 0  # A slow or slight fall so far in is a figure on a solid fill.
    outer = sum(profile[: top + 1]) / peak
    return outer + sum(min(1, (level - floor) / (peak - floor)) for level in profile[top + 1 : settled])


def _median(colours: Image) -> Colour:
    sample = colours[:: 1 + len(colours) // 60]
    red, green, blue = np.sort(sample, axis=0)[len(sample) // 2].tolist()
    return red, green, blue
