import numpy as np
import pytest
import torch
from PIL import Image, ImageDraw, ImageFont

from autorel_lab.composed.parts import lattice, shape
from autorel_lab.drawing.marks import picture
from autorel_lab.puzzles.pieces import POINTS
from autorel_observer.text import TextReader
from autorel_observer.text.frozen import frozen
from autorel_observer.text.networks import GLYPHS, HEIGHT, GlyphNetwork, LineNetwork
from autorel_observer.text.phrases import says_none


@pytest.fixture(scope="module")
def reader():
    return TextReader()


def printed(text, size=20, grey=0):
    image = Image.new("L", (16 * size, 6 * size), 255)
    ImageDraw.Draw(image).multiline_text((size, size), text, grey, ImageFont.load_default(size), align="center")
    return np.array(image)


def drawn(shapes, fill):
    places = zip(shapes, lattice(len(shapes), 1, 1 / len(shapes)), strict=True)
    return picture([shape(POINTS[name], 0.4 / len(shapes), at, ("ink", fill)) for name, at in places], 160)[..., 0]


@pytest.mark.parametrize(("architecture", "width"), [(GlyphNetwork, HEIGHT), (LineNetwork, 52)])
def test_a_frozen_network_computes_what_pytorch_does(architecture, width):
    torch.manual_seed(0)
    network, inputs = architecture(), torch.rand(3, 1, HEIGHT, width)
    network(inputs)  # gives the normalisations something to fold
    expected = network.eval()(inputs).detach().numpy()
    assert frozen(network)(inputs.numpy()) == pytest.approx(expected, abs=1e-5)


def likeliest(readings):
    return [GLYPHS[index] for index in readings.argmax(axis=1)]


@pytest.mark.parametrize(("size", "grey"), [(12, 0), (20, 0), (90, 190)])
def test_reads_labels_small_large_and_faint(reader, size, grey):
    labels = "12345678ABDEFGHabdefgh?"
    assert likeliest(reader.glyphs([printed(label, size, grey) for label in labels])) == list(labels)


@pytest.mark.parametrize("fill", ["hollow", "solid"])
def test_shapes_are_not_characters(reader, fill):
    crops = [drawn([shape], fill) for shape in ("triangle", "pentagon", "five-pointed star")]
    assert likeliest(reader.glyphs(crops)) == [""] * 3


def test_bare_paper_is_neither_a_character_nor_words(reader):
    crops = [np.full((9, 9), 255, np.uint8), np.zeros((0, 0), np.uint8)]
    assert likeliest(reader.glyphs(crops)) == ["", ""]
    assert [reader.words(crop) for crop in crops] == [None, None]
    assert likeliest(reader.glyphs([])) == []


@pytest.mark.parametrize("size", [11, 24])
@pytest.mark.parametrize(
    ("text", "none_fits"),
    [
        ("None of these", True),
        ("No\nanswer\nis correct", True),
        ("NONE OF\nTHE ABOVE", True),
        ("I don't\nknow", False),
        ("All of the above", False),
        ("Purple triangle", False),
    ],
)
def test_tells_none_of_these_from_other_words(reader, text, none_fits, size):
    assert reader.words(printed(text, size))[1] is none_fits


def test_reads_words(reader):
    assert reader.words(printed("None of\nthese"))[0] == "None of these"


@pytest.mark.parametrize("fill", ["hollow", "solid", "vertical lines"])
@pytest.mark.parametrize("shapes", [["circle"], ["circle"] * 5, ["T", "L", "cross", "square", "heart", "triangle"]])
def test_drawings_are_not_words(reader, shapes, fill):
    assert reader.words(drawn(shapes, fill)) is None


def test_a_figure_made_of_letters_is_not_words(reader):
    assert reader.words(printed("X O X O\nO X O X")) is None


@pytest.mark.parametrize(
    ("text", "none_fits"),
    [("Nonc of thcse", True), ("No ansvver is corrcct", True), ("l dont knovv", False), ("No idea", False)],
)
def test_forgives_misread_letters(text, none_fits):
    assert says_none(text) is none_fits
