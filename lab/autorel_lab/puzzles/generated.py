"""A generated puzzle in all its forms, and the changes that must not alter its solution."""

from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple, Self

from autorel_common.puzzle import Prior, Puzzle
from autorel_lab.drawing.marks import picture
from autorel_lab.puzzles.families import POLYGONS
from autorel_lab.puzzles.patterns import Direction, Spot, transposed
from autorel_lab.puzzles.pieces import Scene, drawing_of
from autorel_lab.sheets import Item, Sheet, Style, compose
from autorel_observer.panels import Pixels
from autorel_observer.paper.vocabulary import HUES, TINTS

PLAIN_STYLE = Style()


class TrueRule(NamedTuple):
    """A rule that the generator applied. Traits without one are the same all over the matrix."""

    category: str
    trait: str
    operator: str
    direction: Direction


@dataclass(frozen=True)
class GeneratedPuzzle:
    """A matrix, its options, and the truth about them."""

    family: str
    grid: list[list[Scene]]
    """With the key in the blank's place."""
    blank: Spot
    options: list[Scene]
    rules: list[TrueRule]

    @property
    def answer(self) -> int:
        """The key's position among the options, from 1."""
        row, col = self.blank
        return self.options.index(self.grid[row][col]) + 1

    def known(self) -> list[list[Scene | None]]:
        """The matrix as the solver gets it, with None for the blank."""
        return [
            [None if (row, col) == self.blank else scene for col, scene in enumerate(scenes)]
            for row, scenes in enumerate(self.grid)
        ]

    def symbolic(self) -> Puzzle:
        """The true traits, with what anyone knows of them: that angles wrap around, and that polygons have an order."""
        grid = [
            [None if scene is None else [piece.thing() for piece in scene] for scene in row] for row in self.known()
        ]
        options = [[piece.thing() for piece in scene] for scene in self.options]
        things = [thing for option in options for thing in option]
        priors = {angle: Prior(cycle=360) for angle in ("rotation", "bearing") if any(angle in t for t in things)}
        if all(piece.shape in POLYGONS for row in [*self.grid, self.options] for scene in row for piece in scene):
            priors["shape"] = Prior(order=list(POLYGONS))
        return Puzzle(grid=grid, options=options, traits=priors)

    def cell_pictures(self) -> list[Pixels | None]:
        """In reading order, with None for the blank."""
        return [None if cell is None else picture(cell, PLAIN_STYLE.side) for cell in self.item().cells]

    def option_pictures(self) -> list[Pixels]:
        return [picture(drawing_of(scene), PLAIN_STYLE.side) for scene in self.options]

    def item(self) -> Item:
        cells = [None if scene is None else drawing_of(scene) for row in self.known() for scene in row]
        return Item(cells, len(self.grid), list(map(drawing_of, self.options)), self.answer)

    def sheet(self, style: Style = PLAIN_STYLE) -> Sheet:
        return compose(self.item(), style)

    def shuffled(self, seed: int) -> Self:
        """The options in another order."""
        return replace(self, options=Random(seed).sample(self.options, len(self.options)))

    def transposed(self) -> Self:
        """The rows as columns."""
        rules = [rule._replace(direction="columns" if rule.direction == "rows" else "rows") for rule in self.rules]
        return replace(self, grid=transposed(self.grid), blank=self.blank[::-1], rules=rules)

    def recoloured(self, shift: int = 1) -> Self:
        """Each colour exchanged for the one that comes `shift` places later in the palette."""
        swaps = {
            name: names[(index + shift) % len(names)]
            for names in (list(HUES), list(TINTS))
            for index, name in enumerate(names)
        }

        def repainted(scenes: list[Scene]) -> list[Scene]:
            return [tuple(replace(p, colour=swaps.get(p.colour, p.colour)) for p in scene) for scene in scenes]

        return replace(self, grid=[repainted(row) for row in self.grid], options=repainted(self.options))
