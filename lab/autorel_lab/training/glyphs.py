"""The recipes of the two networks that read print: lone characters, and lines of words."""

import string

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from autorel_lab.training.printing import FONTS, character, mark, side_by_side, worn
from autorel_lab.training.recipe import Arrays, Batch, Recipe
from autorel_observer.panels import Pixels
from autorel_observer.text import networks
from autorel_observer.text.networks import GLYPHS, HEIGHT, LETTERS, NOT_A_CHARACTER, SHAPE
from autorel_observer.text.phrases import NONE_FITS, OTHER_REPLIES

GLYPH_POOL = (*GLYPHS, *(string.digits + "ABCDEFGHabcdefgh") * 2, *"?" * 6, *[NOT_A_CHARACTER] * 24)
"""What sheets print most comes up most."""
WORDS = sorted({word for reply in (*NONE_FITS, *OTHER_REPLIES) for word in reply.split()})
LETTER_POOL = list(string.ascii_lowercase * 3 + "etaoinsr" * 3 + string.digits + "?().,:-'")
LINE_WIDTH = 96
MAX_LETTERS = 7
"""In a training line. The network is convolutional, so it reads longer lines all the same."""
LEAST_LINE_SIZE = 6


def draw_glyphs(rng: Generator, count: int) -> Arrays:
    glyphs = [GLYPH_POOL[index] for index in rng.integers(len(GLYPH_POOL), size=count)]
    prints = [character(glyph, _font(rng)) if glyph else mark(rng) for glyph in glyphs]
    return {
        "pictures": np.stack([networks.glyph_input(worn(print_, rng)) for print_ in prints]),
        "classes": np.array([GLYPHS.index(glyph) for glyph in glyphs]),
    }


def assess_glyphs(network: nn.Module, batch: Batch) -> dict[str, Tensor]:
    logits = network(batch["pictures"].unsqueeze(1) / 255)
    right = logits.argmax(1) == batch["classes"]
    return {"loss": functional.cross_entropy(logits, batch["classes"]), "accuracy": right.float().mean()}


def draw_lines(rng: Generator, count: int) -> Arrays:
    pictures = np.zeros((count, HEIGHT, LINE_WIDTH), np.uint8)
    classes = np.zeros((count, MAX_LETTERS), np.int64)
    for row in range(count):
        text, line = _line(rng)
        pictures[row, :, : line.shape[1]] = line
        classes[row, : len(text)] = [LETTERS.index(letter) for letter in text]
    return {"pictures": pictures, "classes": classes}


def assess_lines(network: nn.Module, batch: Batch) -> dict[str, Tensor]:
    logits = network(batch["pictures"].unsqueeze(1) / 255)
    columns = logits.permute(2, 0, 1).log_softmax(2)  # (column, batch, class)
    widths, lengths = torch.full((len(logits),), len(columns)), batch["classes"].count_nonzero(1)
    measures = {"loss": functional.ctc_loss(columns, batch["classes"], widths, lengths, zero_infinity=True)}
    if not network.training:
        texts = ["".join(LETTERS[index] for index in row) for row in batch["classes"].tolist()]
        right = [networks.spell(line).lower() == text.lower() for line, text in zip(logits, texts, strict=True)]
        measures["accuracy"] = torch.tensor(right).float().mean()
    return measures


def _font(rng: Generator) -> str:
    return FONTS[rng.integers(len(FONTS))]


def _line(rng: Generator) -> tuple[str, Pixels]:
    """A text and its picture, drawn again until one fits the width."""
    while True:
        text, font = _text(rng), _font(rng)
        shapes = [mark(rng) for _ in range(rng.integers(1, 4))] if SHAPE in text else []
        marks = [shapes[rng.integers(len(shapes))] if shapes else character(letter, font) for letter in text]
        ink = networks.ink_of(worn(side_by_side(marks, int(rng.integers(1, 7))), rng, LEAST_LINE_SIZE))
        if ink is not None and (line := networks.line_input(ink)).shape[1] <= LINE_WIDTH:
            return text, line


def _text(rng: Generator) -> str:
    """Half of the words are from common replies, which helps where print is too small to read letter by letter."""
    if rng.random() < 0.08:
        return SHAPE * int(rng.integers(2, 5))
    words = [
        WORDS[rng.integers(len(WORDS))] if rng.random() < 0.5 else "".join(rng.choice(LETTER_POOL, rng.integers(1, 7)))
        for _ in range(4)
    ]
    text = " ".join(words)[rng.choice([0, 0, 1, 2]) :][: rng.integers(3, MAX_LETTERS + 1)].strip()
    return [text, text, text.capitalize(), text.title(), text.upper()][rng.integers(5)]


GLYPH_RECIPE = Recipe(
    "glyphs", networks.GlyphNetwork, draw_glyphs, assess_glyphs, samples=60_000, steps=2500, learning_rate=6e-3
)
LINE_RECIPE = Recipe(
    "lines",
    networks.LineNetwork,
    draw_lines,
    assess_lines,
    samples=28_000,
    steps=3000,
    batch_size=32,
    learning_rate=6e-3,
)
