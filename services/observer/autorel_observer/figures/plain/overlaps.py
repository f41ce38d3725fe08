"""Reads outlined figures that touch or overlap by their fills, which the outlines keep apart.

Each fill is matched with a template, whole or partly hidden. The reading stands only if the templates' outlines then
account for every line of the mark.
"""

from collections import defaultdict
from dataclasses import dataclass

import cv2
import numpy as np

from autorel_common.observation import Colour
from autorel_observer.figures.coat import Coat
from autorel_observer.figures.fitting.completing import Glimpses, completions, is_convincing, truncated
from autorel_observer.figures.fitting.edges import PROBES, Edges
from autorel_observer.figures.fitting.matching import Match, matched, placings_of
from autorel_observer.figures.ink import MIN_CONTRAST, Image
from autorel_observer.figures.mosaic import Mosaic
from autorel_observer.figures.plain.loops import MAX_LOOPS, Loop, Silhouette
from autorel_observer.figures.region import Region

MIN_FACE_AREA = 20
"""Smaller faces are what is left of a corner."""
MIN_FACE_BREADTH = 3
"""A narrower face is the seam between two lines."""
MIN_WHOLE_AREA = 60
"""Any smaller face fits some template."""
MAX_FILLS = 16
"""More are the cells of a pattern."""
MIN_FOUND = 0.9
PEN_JITTER = 0.6
"""A line that measures thicker still runs beside another."""
MAX_UNEXPLAINED = 0.03


@dataclass(eq=False)
class Fill:
    """The faces of one figure."""

    loop: Silhouette
    colour: Colour
    rows: list[int]
    """Of the faces' edges."""
    match: Match | None = None

    def repeats(self, other: "Fill") -> bool:
        """Whether both were completed to one figure, as a sliver beside a line may be."""
        return self.loop is other.loop and bool(self.match and other.match and self.match.coincides(other.match))


def read_overlaps(mosaic: Mosaic, loops: list[Silhouette], wholes: list[Match], pen: float) -> None:
    """Gives their figures to the loops that are overlapping fills. `wholes` are the puzzle's other figures."""
    faces = [
        (loop, face)
        for loop in loops
        for face in loop.faces
        if face.area >= MIN_FACE_AREA and face.breadth > MIN_FACE_BREADTH
    ]
    if not 0 < len(faces) <= MAX_LOOPS:
        return
    edges = Edges.along([face.contour for _, face in faces], [mosaic.tone])
    if not (fills := _fills(mosaic, faces, edges)):
        return
    # Each face is measured as if its own line had been drawn with the puzzle's pen, as silhouettes are.
    thicker = np.clip(edges.width - pen, -PEN_JITTER, PEN_JITTER).astype(np.float32)
    origins = np.array([loop.origin for loop, _ in faces], np.complex64)
    edges = edges.moved(edges.inward * thicker[:, None] - origins[:, None]).reversed()
    grounds = np.array([255 - sum(loop.ground) / 3 for loop, _ in faces], np.float32)
    fills = _matched(fills, Glimpses(edges, mosaic.tone, origins, grounds, pen), [face for _, face in faces], wholes)
    for loop in loops:
        _settle(loop, [(fill.match, fill.colour) for fill in fills if fill.loop is loop and fill.match], pen)


def _fills(mosaic: Mosaic, faces: list[tuple[Silhouette, Loop]], edges: Edges) -> list[Fill]:
    """The faces that have a colour of their own, in the loops that mostly consist of such."""
    colours = edges.colours(mosaic.pixels, -2)[..., PROBES // 2].tolist()
    fills: dict[Silhouette, list[Fill]] = defaultdict(list)
    for row in np.flatnonzero(edges.found.mean(axis=1) > MIN_FOUND).tolist():
        if not _alike(colours[row], (loop := faces[row][0]).ground):
            fills[loop].append(Fill(loop, tuple(colours[row]), [row]))
    return [
        fill for loop, own in fills.items() if _mostly_filled(loop, [faces[f.rows[0]][1] for f in own]) for fill in own
    ]


def _mostly_filled(loop: Silhouette, filled: list[Loop]) -> bool:
    """Whether those faces leave no room for a hollow figure or a loose line, which would stay unexplained."""
    bare = sum(face.area for face in loop.faces if face not in filled)
    return (
        len(filled) <= MAX_FILLS
        and 2 * bare < sum(face.area for face in filled)
        and sum(face.length for face in filled) > 0.8 * loop.length
    )


def _matched(fills: list[Fill], glimpses: Glimpses, faces: list[Loop], wholes: list[Match]) -> list[Fill]:
    """One fill for each figure, with its match if it has one."""
    rows, hidden = [fill.rows[0] for fill in fills], glimpses.hidden.mean(axis=1).tolist()
    matches = matched(glimpses.edges[rows], np.full(len(rows), -glimpses.line_width))
    for fill, row, match in zip(fills, rows, matches, strict=True):
        fill.match = (
            match if match.clear and faces[row].area >= MIN_WHOLE_AREA and is_convincing(match, hidden[row]) else None
        )
    whole = [fill for fill in fills if fill.match]
    bitten = _by_colour([fill for fill in fills if not fill.match])
    lengths = np.array([face.length for face in faces])
    if bitten := [fill for fill in bitten if sum(faces[row].area for row in fill.rows) >= MIN_WHOLE_AREA]:
        pooled = glimpses.pooled([fill.rows for fill in bitten], lengths)
        for row, match in completions(pooled, wholes + [fill.match for fill in whole if fill.match]).items():
            bitten[row].match = match
    whole = [fill for fill in whole if not any(_is_piece(fill, other, glimpses.edges) for other in bitten)]
    if fills := [fill for fill in whole + bitten if fill.match]:
        pooled = glimpses.pooled([fill.rows for fill in fills], lengths)
        for row, match in truncated(pooled, [fill.match for fill in fills if fill.match], wholes).items():
            fills[row].match = match
    fills.sort(key=lambda fill: -sum(faces[row].area for row in fill.rows))
    return [fill for index, fill in enumerate(fills) if not any(map(fill.repeats, fills[:index]))]


def _is_piece(fill: Fill, other: Fill, edges: Edges) -> bool:
    """Whether a face that looked whole is a piece that covers have cut off the other figure."""
    if fill.loop is not other.loop or not other.match or not _alike(fill.colour, other.colour):
        return False
    return bool(placings_of([other.match]).distances(edges.points[fill.rows])[0].max() < 1)


def _alike(one: Colour, other: Colour) -> bool:
    return max(abs(a - b) for a, b in zip(one, other, strict=True)) < MIN_CONTRAST


def _by_colour(fills: list[Fill]) -> list[Fill]:
    """Joins the faces into which covers have cut one figure."""
    joined: list[Fill] = []
    for fill in fills:
        if same := next((each for each in joined if each.loop is fill.loop and _alike(each.colour, fill.colour)), None):
            same.rows += fill.rows
        else:
            joined.append(fill)
    return joined


def _settle(loop: Silhouette, fills: list[tuple[Match, Colour]], pen: float) -> None:
    origin = loop.origin
    if not fills or not _explained(loop, [match.contour(origin, 0) for match, _ in fills], pen):
        return
    figures: list[Region] = []
    for match, colour in sorted(fills, key=lambda fill: -abs(fill[0].turn)):
        region = loop.region(match.contour(origin, pen / 2))
        region.match, region.settled, region.contents = match, True, None
        region.coat = Coat(colour, loop.line_colour, pen, cramped=False)
        figures.append(region)
    loop.figures = figures


def _explained(loop: Silhouette, outlines: list[Image], pen: float) -> bool:
    """Whether the outlines run along both sides of all the loop's lines."""
    x, y, width, height = cv2.boundingRect(loop.contour)
    lines = np.zeros((height, width), np.uint8)
    cv2.drawContours(lines, [each.contour for each in (loop, *loop.faces)], -1, 1, offset=(-x, -y))
    drawn = cv2.countNonZero(lines)
    cv2.drawContours(lines, outlines, -1, 0, round(pen) + 3, offset=(-x, -y))
    return cv2.countNonZero(lines) < min(MAX_UNEXPLAINED * drawn, 15)
