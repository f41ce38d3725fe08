"""Choose the readings that a puzzle needs. Each is dear, so one that another makes needless is left out."""

from collections.abc import Callable
from functools import cache

from autorel_common.observation import Cell
from autorel_observer.panels import Pixels
from autorel_observer.parts.glance import Glance
from autorel_observer.parts.ink import Scan
from autorel_observer.parts.naming import name_parts
from autorel_observer.parts.parting import is_freehand, take_apart
from autorel_observer.parts.plain import Figures, is_dealt_out, is_plain, is_stock
from autorel_observer.parts.rulings import erased, find_rulings, without_scraps
from autorel_observer.parts.stack import CENTRE, stacked
from autorel_observer.parts.stencils import read_overlay
from autorel_observer.parts.zones import CELLS, read_zones

MOST_LEFT = 0.5
"""The share of all line that may be open once the ruled lines are rubbed out."""
MOST_PANELS = 52
"""Six rows of six, and sixteen options. The work grows with the square of this."""

ReadFigures = Callable[[list[Pixels]], Figures]


def read_panels(panels: list[Pixels], read_figures: ReadFigures, *, is_3x3: bool = False) -> list[Cell]:
    """What each panel holds. Parts are found by comparing panels, so all are read at once.

    `read_figures` is the first reading. `is_3x3` says that the panels are nine cells, the blank last, and the options.
    """
    if len(panels) > MOST_PANELS:
        return _alone(read_figures(panels))
    glance, scan = Glance(panels), cache(lambda: Scan(stacked(panels)))
    if glance.shows_crossings() and (overlay := read_overlay(scan())):
        return _alone(overlay)
    second = take_apart(scan(), in_one_ink=True) if glance.shows_clumps() else None
    if second and second.suffices:
        return second.cells
    if glance.shows_rulings() and (cells := _ruled(panels, scan(), read_figures)):
        return cells
    figures = read_figures(panels)
    if is_stock(figures) or (is_plain(figures) and glance.shows_only(figures)):
        return _alone(figures)
    if is_3x3 and not second and is_dealt_out(figures, panels):
        return _alone(figures)
    cells = (second or take_apart(scan(), in_one_ink=False)).cells
    for cell, own in zip(cells, figures, strict=True):
        cell.figures = own
    if is_3x3 and is_freehand(cells[:CELLS]):
        for cell, zones in zip(cells, read_zones(scan()) or (), strict=False):
            cell.zones = zones
    return cells


def _ruled(panels: list[Pixels], scan: Scan, read_figures: ReadFigures) -> list[Cell]:
    """The ruled lines as parts, and the shapes under them as figures. Empty unless rubbing them out leaves shapes."""
    if not (lines := find_rulings(scan)):
        return []
    rubbed = erased(panels, lines)
    if not Glance(rubbed).shows_shapes(MOST_LEFT):
        return []
    figures, parts = without_scraps(read_figures(rubbed)), name_parts(lines, CENTRE, len(panels))
    return [Cell(figures=own, parts=ruled) for own, ruled in zip(figures, parts, strict=True)]


def _alone(figures: Figures) -> list[Cell]:
    return [Cell(figures=own) for own in figures]
