"""The choices that the author of a sheet makes."""

from dataclasses import dataclass
from typing import Literal, Self, TypeVar

from numpy.random import Generator

Frame = Literal["box", "rounded", "dashed", "tab", "tile", "table", "rules", "none"]
"""`tile` is a tinted background; `table` is ruled with a border, and `rules` without."""
RULED = ("table", "rules")
T = TypeVar("T")


@dataclass(frozen=True)
class Style:
    """How a sheet is laid out. Lengths are shares of a cell, but for the line's width in pixels."""

    frame: Frame = "box"
    option_frame: Frame = "box"
    blank: Literal["question", "empty", "cut-out"] = "question"
    """A cut-out has the options' frame, whatever the other cells have."""
    border: bool = False
    """Whether a line goes around the whole matrix."""
    gap: float = 0.1
    line_width: int = 2
    line_colour: str = "#333333"
    options_at: Literal["below", "right", "above"] = "below"
    option_cols: int = 4
    option_scale: float = 1.0
    centred: bool = False
    """Whether a short last row of options is centred."""
    label: str | None = "A"
    """The first label, such as "1", "A." or "(a)"."""
    label_at: Literal["above", "below", "left", "corner"] = "below"
    labels_run_down: bool = False
    font: str = "DejaVuSans"
    title: str | None = None
    browser: bool = False
    dark: bool = False

    @classmethod
    def random(cls, rng: Generator) -> Self:
        """Any style in which a person could tell the cells apart."""

        def one(*choices: T) -> T:
            return choices[rng.integers(len(choices))]

        frame: Frame = one("box", "box", "rounded", "tile", "table", "rules", "none", "none")
        other: Frame = one("box", "box", "rounded", "tab", "table", "none") if frame == "none" else "box"
        option_frame = frame if rng.random() < 0.5 else other
        can_cut_out = frame == "none" and option_frame in ("box", "rounded", "tab")
        beside = rng.random() < 0.25
        return cls(
            frame=frame,
            option_frame=option_frame,
            blank="cut-out" if can_cut_out and rng.random() < 0.5 else one("question", "question", "empty"),
            border=frame in ("none", "box") and rng.random() < 0.3,
            gap=rng.uniform(0.05, 0.25),
            line_width=one(1, 1, 2, 2, 3),
            line_colour=one("#000000", "#333333", "#888888", "#c8c8c8", "#4a78b5"),
            options_at="right" if beside else one("below", "below", "below", "below", "above"),
            option_cols=one(2, 2, 3) if beside else one(3, 4, 4, 5, 6, 8),
            option_scale=one(1.0, 1.0, 1.0, 0.7, 0.85, 1.2),
            centred=option_frame not in RULED and rng.random() < 0.5,
            label=one(None, "1", "1", "A", "A", "a", "1.", "A)", "(a)"),
            label_at="corner" if option_frame in RULED else one("above", "below", "below", "left"),
            labels_run_down=rng.random() < 0.15,
            font=one("DejaVuSans", "DejaVuSans-Bold", "DejaVuSerif", "STIXGeneral"),
            title=one(None, None, "Question 7", "Which figure completes the pattern?"),
            browser=rng.random() < 0.15,
            dark=rng.random() < 0.08,
        )


CARDS = Style(frame="rounded", option_frame="rounded", line_colour="#8a94a3", gap=0.06)
"""The look of the examples and of the page's practice puzzles."""
