"""What the observer saw: measurements and doubts, with no opinion on the answer.

Lengths and positions are shares of the cell's side, from its top left corner. Angles are degrees, clockwise.
"""

from operator import not_
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from autorel_common.base import MAX_OBJECTS, MAX_OPTIONS, MAX_SIDE, Box, Caption, Contract, Guess, Patch

UNNAMED = "figure"
"""The shape of a figure that has no everyday name."""

MAX_PATCHES = 29
MAX_COMPARED = 16
"""The most cells whose whole drawings are compared."""
MOTIONS = [(degrees, mirrored) for mirrored in (False, True) for degrees in range(0, 360, 45)]
"""A drawing is mirrored left to right, or not, and then turned."""
SWAPPED = "swapped paint"
"""The name of the gaps that are left after a drawing's two main colours have changed places."""

Look = Literal["first", "all"]
"""A first look takes the cheap views alone."""
View = Literal["faces", "groups", "covered", "pieces", "changes", "limbs", "strokes", "slots", "layers"]
Measure = Literal[
    "width",
    "height",
    "area",
    "corners",
    "holes",
    "ends",
    "crossings",
    "length",
    "direction",
    "opening",
    "axis",
    "axes",
    "mass_x",
    "mass_y",
    "covers",
]
Channel = Annotated[int, Field(ge=0, le=255)]
Colour = tuple[Channel, Channel, Channel]
Length = Annotated[float, Field(ge=-4, le=4)]
Names = Annotated[list[Guess[str]], Field(min_length=1, max_length=8)]
"""Readings of one trait, the likeliest first."""


class Pose(Contract):
    """How something lies, relative to the reference pose of its kind: mirrored left to right first, then turned.

    A kind that is its own mirror image has a reference pose with an upright mirror axis.
    """

    rotation: float = Field(0, ge=-360, le=360)
    symmetry: int = Field(1, ge=0, le=64)
    """In how many of its turns it looks the same; 0 if in all of them."""
    mirrored: bool | None = None
    """Null if it is its own mirror image."""


class Doubt(Contract):
    """The standard error of each measurement of a figure. Stored observations have it, and nothing reads it."""

    size: float = Field(0.003, gt=0)
    position: float = Field(0.005, gt=0)
    rotation: float = Field(2, gt=0)
    colour: float = Field(2, gt=0)


class Figure(Contract):
    """One object of a cell."""

    shape: Names
    """Its everyday name, or "figure" if it has none."""
    form: int = Field(ge=0)
    """Equal for figures of this puzzle that are alike but for size, pose and paint, whether named or not."""
    sides: int | None = Field(None, ge=0, le=64)
    """The sides of a polygon or the points of a star; 0 for a circle."""
    x: Length
    y: Length
    size: Length
    """The diameter of the smallest circle around it, whose centre is at x, y."""
    box: Patch
    pose: Pose
    colour: Colour
    """Of its inside: white if it is hollow, the ink's if it is patterned or has no inside."""
    line_colour: Colour
    fill: Names
    line: Names
    line_width: Length = 0
    pieces: int = Field(1, ge=1, le=1000)
    """How many separate marks make it up."""
    text: str | None = Field(None, max_length=8)
    """The digits or letters that it is, if the puzzle is made of print."""
    inside: int | None = Field(None, ge=0)
    """The index, in its cell, of the figure that directly holds it or lies under it."""
    see_through: bool = False
    """Whether it is one of some shapes that cross and show through each other, none of which holds another."""
    doubt: Doubt | None = Field(None, exclude_if=not_)
    family: tuple[Annotated[int, Field(ge=0)], Pose] | None = None
    """A coarser form, which forgives a notch or a slip of the pen, and the pose within that."""
    measures: dict[Measure, Annotated[float, Field(ge=-1000, le=1000)]] = Field(default_factory=dict)
    """`direction` is where its tip points, `opening` where its notch does, `axis` is its long axis, and `axes` counts
    its mirror axes. `covers` counts the shapes that lie over it. Those that it lacks are left out."""


class Part(Figure):
    """An object of one of the other views of a cell, in which a drawing comes apart in another way."""

    view: View
    name: str | None = Field(None, max_length=32)
    """Of a layer, which is one object a cell: such as "left half", or "2 ink" for the second commonest colour."""


class Patches(Contract):
    """The ink of all cells and options, in patches that the same ones have in the same place."""

    name: str = Field(max_length=32)
    """What kind of ink, such as "lines"."""
    amounts: list[Annotated[int, Field(ge=1, le=100_000)]] = Field(max_length=MAX_PATCHES)
    """How much ink each patch is."""
    holders: list[Annotated[int, Field(ge=0, lt=2**MAX_PATCHES)]]
    """For each cell and then each option, its patches as bits."""


Index = Annotated[int, Field(ge=0, lt=MAX_COMPARED + MAX_OPTIONS)]


class Gaps(Contract):
    """How unlike the whole drawings are."""

    name: str = Field(max_length=32)
    """What was compared, such as "lines"."""
    gaps: list[
        tuple[Index, Index, Annotated[int, Field(ge=0, lt=len(MOTIONS))], Annotated[int, Field(ge=0, le=1000)]]
    ] = Field(max_length=8000)
    """The indexes of a cell, of a later cell or an option, and of a motion of the first; and the gap that is then left,
    where 1,000 is that of unrelated drawings. Wide gaps are left out. From the blank, it is how badly an option fits
    the pattern around it."""


class Cell(Contract):
    """One cell of the matrix, or one option."""

    box: Box | None = None
    figures: list[Figure] = Field(default_factory=list, max_length=MAX_OBJECTS)
    parts: list[Part] = Field(default_factory=list, max_length=8 * MAX_OBJECTS)

    @model_validator(mode="after")
    def _holders_exist(self) -> Self:
        if any(figure.inside is not None and figure.inside >= len(self.figures) for figure in self.figures):
            raise ValueError("`inside` must be the index of a figure of the same cell")
        return self


class Option(Cell, Caption):
    """A candidate for the blank."""


class Observation(Contract):
    """The observer's reply, and a body for the encoder."""

    rows: int = Field(ge=1, le=MAX_SIDE)
    cols: int = Field(ge=1, le=MAX_SIDE)
    blank: int = Field(ge=1)
    """The blank's position in reading order, from 1."""
    cells: list[Cell]
    """Every cell in reading order. The blank has a box and nothing in it."""
    options: list[Option] = Field(max_length=MAX_OPTIONS)
    patches: list[Patches] = Field(default_factory=list, max_length=64)
    likenesses: list[Gaps] = Field(default_factory=list, max_length=8)
    rivals: list["Observation"] = Field(default_factory=list, max_length=2)
    """Other readings of the same boxes, where looks cannot tell a frame or guide from a figure, or scale from size."""

    @model_validator(mode="after")
    def _fills_the_grid(self) -> Self:
        if len(self.cells) != self.rows * self.cols or self.blank > len(self.cells):
            raise ValueError("`cells` must have rows × cols entries, and `blank` must be one of them")
        if any(len(each.holders) != len(self.cells) + len(self.options) for each in self.patches):
            raise ValueError("`holders` must have an entry for each cell and each option")
        if any(max(gap[:2]) >= len(self.cells) + len(self.options) for each in self.likenesses for gap in each.gaps):
            raise ValueError("`gaps` must be between cells and options that there are")
        return self
