"""Measures how a figure is painted, from its contrast at each depth: an outline is a peak that soon settles."""

from typing import NamedTuple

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
MEDIAN_SAMPLE = 60
MAX_SMALL_INRADIUS = 11
PEN_PLAY = 1.2
"""A line within this of the puzzle's usual width was drawn with the same pen."""


class Coat(NamedTuple):
    colour: Colour
    line_colour: Colour
    line_width: float
    """0 if no outline stands out from the fill."""
    cramped: bool
    """Whether lines left so little of the fill that its colour is uncertain."""


def coat_of(view: View, depths: Image, crossed: bool) -> Coat:
    """`depths` is each pixel's depth in the figure, and `crossed` says that other lines may run over it."""
    depth, tone, colours = _outer_pixels(view, depths)
    rings = (depth - 0.5).astype(np.intp)
    profile = (np.bincount(rings, tone) / np.maximum(1, np.bincount(rings))).tolist()
    width, deepest = _line_width(profile), float(depth.max())
    start = min((width or 2) + LINE_BLUR, deepest - 0.9)
    (band,) = ((depth >= start) & (depth < start + FILL_BAND)).nonzero()
    cramped = width > 0 and deepest < width + 2 * LINE_BLUR
    if cramped or (crossed and deepest < MAX_SMALL_INRADIUS):
        (deep,) = (depth > (min(2, start) if cramped else deepest / 3)).nonzero()
        palest = deep[_purest(tone[deep])]
        cramped = cramped or int(middle(tone[band])) > int(middle(tone[palest])) + 3 * MIN_LINE_CONTRAST
        band = palest if cramped else band
    colour = _median(colours, _bare_part(band, tone) if width else band)
    (line,) = (depth < width + 0.5).nonzero()
    return Coat(colour, strongest_colour(colours, tone, line) if len(line) else colour, width, cramped)


def _outer_pixels(view: View, depths: Image) -> tuple[Image, Image, Image]:
    """The depth, tone and colour of a sample of the pixels that the outline and the band beside it may cover."""
    near = sample_of((depths > 0) & (depths < MAX_LINE_WIDTH + LINE_BLUR + FILL_BAND))
    return depths.take(near), view.tone.take(near), view.pixels.reshape(-1, 3).take(near, axis=0)


def sample_of(mask: Image) -> Image:
    """The flat indices of its pixels, or of enough of them. An odd step does not keep to one side of a figure."""
    (spots,) = mask.view(bool).ravel().nonzero()
    return spots[:: 1 + 2 * (len(spots) // MAX_SAMPLE)]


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
    return tones.argsort()[: max(3, min(2 * pale - 19, 10 + pale // 5))]


def strongest_colour(colours: Image, tones: Image, spots: Image) -> Colour:
    """The colour of the spots with the most contrast, in which thin marks are least diluted."""
    return _median(colours, spots[tones.take(spots).argsort(kind="stable")[-1 - len(spots) // 6 :]])


def usual_colour(view: View, within: Image) -> Colour:
    return _median(view.pixels.reshape(-1, 3), sample_of(within))


def _median(colours: Image, spots: Image) -> Colour:
    """Of those rows of `colours`."""
    sample = colours.take(spots[:: 1 + len(spots) // MEDIAN_SAMPLE], axis=0)
    sample.sort(axis=0)
    red, green, blue = sample[len(sample) // 2].tolist()
    return red, green, blue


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
