"""The choices that the author of a sheet makes. Lengths are shares of a cell's side."""

from dataclasses import dataclass
from typing import Literal

from autorel_lab.drawing.marks import PLAIN_PEN, Pen

CardShape = Literal["box", "rounded", "round", "tab", "underline"]
LabelPlace = Literal["above", "below", "left", "corner", "inside left", "inside below"]
BlankMark = Literal["question", "badge", "empty", "absent"]
Side = Literal["below", "right", "above", "left"]


@dataclass(frozen=True)
class Card:
    """What lies behind or around a drawing."""

    shape: CardShape = "box"
    fill: str | None = None
    line: str | None = "#333333"
    width: float = 0.0125
    dashed: bool = False
    shadow: bool = False


@dataclass(frozen=True)
class Labels:
    first: str = "A"
    """Such as "1", "A." or "(a)". An empty one leaves only the radio button."""
    at: LabelPlace = "below"
    size: float = 0.15
    distance: float = 0.05
    """From the card, if it lies outside."""
    badge: Card | None = None
    radio: bool = False
    run_down: bool = False


@dataclass(frozen=True)
class Block:
    """The matrix, or the options."""

    card: Card | None = Card()
    gap: float = 0.1
    spread: float = 0
    """How much further apart the columns are than the rows."""
    aspect: float = 1
    """How many times wider than high a card is."""
    zoom: float = 1
    """The size of the drawing on its card."""
    ruled: bool = False
    """Whether lines run between the cells."""
    board: Card | None = None
    """Around the whole block."""
    labels: Labels | None = None
    heading: str | None = None


@dataclass(frozen=True)
class Style:
    matrix: Block = Block()
    options: Block = Block(labels=Labels())
    blank: BlankMark = "question"
    """`absent` ends a series with its last known cell."""
    blank_card: Card | None = None
    """Where it differs from the other cells'."""
    link: str = ""
    """What stands between the cells of a row, such as an arrow or a colon."""
    one_line: bool = False
    """Whether an analogy is written as A : B :: C : ?."""
    options_at: Side = "below"
    option_cols: int = 4
    option_scale: float = 1
    centred: bool = False
    """Whether a short last row of options is centred."""
    distance: float = 0.4
    """Between the two blocks."""
    alignment: float = 0.5
    """Of the narrower block: 0 puts it at the top or the left, and 0.5 in the middle."""
    divider: bool = False
    margins: tuple[float, float, float, float] = (0.3, 0.3, 0.3, 0.3)
    """Left, top, right and bottom."""
    background: tuple[str, str] = ("#ffffff", "#ffffff")
    """At the top and at the bottom of the page."""
    furniture: int | None = None
    """A seed for headings, buttons and the like, which fill the margins."""
    print_colour: str = "#000000"
    font: str = "DejaVuSans"
    pen: Pen = PLAIN_PEN
    side: int = 160
    """A cell's, in pixels."""


_ROUNDED = Card("rounded", line="#8a94a3")
CARDS = Style(Block(_ROUNDED, gap=0.06), Block(_ROUNDED, gap=0.06, labels=Labels()))
"""The look of the examples and of the page's practice puzzles."""
