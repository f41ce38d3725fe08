"""Fits the reasoner's confidence on the project's own drawings: `python -m autorel_lab.calibration [COUNT]`.

Clean puzzles alone would teach it that it is always right. So they come in every sheet style, shrunk and compressed,
and some have no answer that the rules could find, like a puzzle whose rule is beyond the solver, or none at all.
"""

import io
import sys
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from rich.progress import track

from autorel_common.errors import AutorelError
from autorel_common.pictures import Pictures
from autorel_encoder.encoder import Encoder
from autorel_lab.puzzles import FAMILIES, GeneratedPuzzle, Settings, make_puzzle
from autorel_lab.puzzles.pieces import Piece, Scene
from autorel_lab.sheets import Style
from autorel_observer.observer import Observer
from autorel_observer.paper.vocabulary import HUES
from autorel_reasoner.confidence import LEAST, features
from autorel_reasoner.engine import Engine

BEYOND_REACH = 0.12
"""The share of puzzles whose cells are scrambled."""
KEYLESS = 0.05
"""The share whose key is left out of the options."""
PARTLY = 0.08
"""The share in which one rule is destroyed and the others stand."""
NOISY = 0.2
"""The share whose colours follow no rule."""
RIDGE = 0.1

Floats = NDArray[np.float64]


def _scrambled(puzzle: GeneratedPuzzle, rng: np.random.Generator) -> GeneratedPuzzle:
    """The same cells and options, with the rules destroyed. The key stays in the blank's place."""
    cells = [scene for row in puzzle.known() for scene in row if scene is not None]
    dealt = (cells[index] for index in rng.permutation(len(cells)))
    row, col = puzzle.blank
    key = puzzle.grid[row][col]
    return replace(puzzle, grid=[[key if scene is None else next(dealt) for scene in row] for row in puzzle.known()])


def _partly_scrambled(puzzle: GeneratedPuzzle, rng: np.random.Generator) -> GeneratedPuzzle:
    """One trait of the matrix's hindmost objects is dealt out anew."""
    ruled = [rule.trait for rule in puzzle.rules if rule.trait in vars(Piece())]
    if not ruled:
        return _scrambled(puzzle, rng)
    trait = ruled[0]
    values = iter(rng.permutation([vars(scene[0])[trait] for row in puzzle.grid for scene in row]).tolist())
    return replace(
        puzzle, grid=[[(replace(s[0], **{trait: next(values)}), *s[1:]) for s in row] for row in puzzle.grid]
    )


def _noisy(puzzle: GeneratedPuzzle, rng: np.random.Generator) -> GeneratedPuzzle:
    """Every object in a random colour, unless a rule is about colours."""

    def painted(scenes: Sequence[Scene]) -> list[Scene]:
        return [tuple(replace(piece, colour=str(rng.choice(list(HUES)))) for piece in scene) for scene in scenes]

    if any(rule.trait == "colour" for rule in puzzle.rules):
        return puzzle
    return replace(puzzle, grid=[painted(row) for row in puzzle.grid], options=painted(puzzle.options))


def _sample(seed: int) -> tuple[bytes, int]:
    """A picture file and its key, which is 0 if no option is right."""
    rng = np.random.default_rng(seed)
    settings = Settings(
        families=tuple(FAMILIES), difficulty=int(rng.integers(1, 4)), options=int(rng.choice([4, 6, 8]))
    )
    puzzle = make_puzzle(seed, settings)
    key, lot = puzzle.answer, rng.random()
    if lot < BEYOND_REACH:
        puzzle = _scrambled(puzzle, rng)
    elif lot < BEYOND_REACH + KEYLESS:
        puzzle, key = replace(puzzle, options=puzzle.options[: key - 1] + puzzle.options[key:]), 0
    elif lot < BEYOND_REACH + KEYLESS + PARTLY:
        puzzle = _partly_scrambled(puzzle, rng)
    if rng.random() < NOISY:
        puzzle = _noisy(puzzle, rng)
    image, scale = puzzle.sheet(Style.random(rng)).image, rng.uniform(0.6, 1)
    file = io.BytesIO()
    image = image.resize((round(scale * image.width), round(scale * image.height)))
    image.save(file, "JPEG", quality=int(rng.integers(60, 96)))
    return file.getvalue(), key


def outcomes(count: int) -> tuple[Floats, Floats]:
    """The features of each puzzle in which some option fits, and whether the leading option was the key."""
    observer, encoder, engine = Observer(), Encoder(), Engine()
    rows, rights = [], []
    for seed in track(range(count), "Solving"):
        picture, key = _sample(seed)
        try:
            found = engine.run(encoder.encode(observer.observe(Pictures(image=picture))).atoms, "ranked")
        except AutorelError:
            continue
        if found.leader:
            rows.append(features(found))
            rights.append(found.leader == key)
    return np.array(rows, float), np.array(rights, float)


def fit(rows: Floats, rights: Floats) -> Floats:
    """Logistic regression by Newton's method."""
    weights = np.zeros(rows.shape[1])
    for _ in range(25):
        p = 1 / (1 + np.exp(-rows @ weights))
        curvature = rows.T * (p * (1 - p)) @ rows + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, rows.T @ (rights - p) - RIDGE * weights)
    return weights


def main(count: int = 600) -> None:
    rows, rights = outcomes(count)
    weights = fit(rows, rights)
    print(f"WEIGHTS = {tuple(weights.round(2).tolist())}")
    p = 1 / (1 + np.exp(-rows @ weights))
    for low, high in ((0, LEAST), (LEAST, 0.9), (0.9, 1)):
        if (among := (low <= p) & (p <= high)).any():
            print(
                f"{low} to {high}: {among.sum()} puzzles, mean {p[among].mean():.3f}, right {rights[among].mean():.3f}"
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
