"""What is read of a single figure."""

import cv2
import numpy as np
import pytest

from autorel_lab.drawing import FILLS, REGULAR, SHAPES, Paint, random_shape
from autorel_observer.shapes import polygon

RED = (210, 40, 50)


def grey(level):
    return Paint("solid", (level, level, level))


def angle_between(one, other, symmetry):
    period = 360 / symmetry
    return abs((one - other + period / 2) % period - period / 2)


def scanned(pixels):
    blurred = cv2.GaussianBlur(pixels, (5, 5), 0.7)
    return cv2.imdecode(cv2.imencode(".jpg", blurred, [cv2.IMWRITE_JPEG_QUALITY, 75])[1], cv2.IMREAD_COLOR)


@pytest.mark.parametrize("paint", [Paint(), grey(150), Paint("solid", RED, line_width=0)])
def test_every_named_shape_is_named_and_has_its_own_form(reader, panel, paint):
    names = [name for name in SHAPES if name not in ("line", "hourglass")]  # An hourglass is also two triangles.
    cells = reader.read([panel((name, 0.5, 0.5, 0.3, paint, 20)) for name in names])
    assert [[figure.shape[0].value for figure in cell] for cell in cells] == [[name] for name in names]
    assert len({figure.form for (figure,) in cells}) == len(names)


@pytest.mark.parametrize("wear", [np.copy, scanned])
def test_regular_shapes_are_measured_to_a_fraction_of_a_pixel(reader, panel, wear):
    rng = np.random.default_rng(0)
    names = rng.choice(["triangle", "square", "pentagon", "hexagon", "circle"], 60)
    marks = [
        (
            name,
            *rng.uniform(0.4, 0.6, 2),
            rng.uniform(0.055, 0.35),
            grey(28 * int(rng.integers(10))),
            rng.uniform(0, 360),
        )
        for name in names
    ]
    for (name, x, y, radius, paint, rotation), (figure,) in zip(
        marks, reader.read([wear(panel(mark)) for mark in marks]), strict=True
    ):
        assert (figure.shape[0].value, figure.sides) == (name, REGULAR[name])
        assert (figure.x, figure.y) == pytest.approx((x, y), abs=0.003)
        assert figure.size == pytest.approx(2 * radius, abs=3 * figure.doubt.size)
        assert figure.colour == pytest.approx(paint.colour, abs=3 * figure.doubt.colour)
        assert name == "circle" or angle_between(figure.pose.rotation, rotation, REGULAR[name]) < 4


@pytest.mark.parametrize("sides", [9, 10, 12])
def test_a_polygon_of_many_sides_is_not_a_circle(reader, panel, sides):
    (many,), (circle,) = reader.read([panel((polygon(sides), 0.5, 0.5, 0.4)), panel(("circle", 0.5, 0.5, 0.4))])
    assert (many.sides, circle.sides) == (sides, 0)
    assert many.form != circle.form


def test_a_slightly_squashed_shape_keeps_its_form(reader, panel):
    cells = reader.read([panel((SHAPES["hexagon"] * (1, squash), 0.5, 0.5, 0.4)) for squash in (1, 0.96, 0.9)])
    assert len({figure.form for (figure,) in cells}) == 1


@pytest.mark.parametrize("fill", FILLS[2:])
@pytest.mark.parametrize("shape", ["square", "heart"])
def test_a_pattern_is_a_fill_with_the_colour_of_its_marks(reader, panel, shape, fill):
    ((figure,),) = reader.read([panel((shape, 0.5, 0.5, 0.4, Paint(fill, RED, coverage=0.3)))])
    assert (figure.shape[0].value, figure.fill[0].value) == (shape, fill)
    assert figure.colour == pytest.approx(RED, abs=30)


@pytest.mark.parametrize("line", ["dashed", "dotted"])
@pytest.mark.parametrize("shape", ["circle", "square", "triangle"])
def test_a_broken_outline_is_one_figure(reader, panel, shape, line):
    ((figure,),) = reader.read([panel((shape, 0.5, 0.5, 0.35, Paint(line=line, line_width=0.016)))])
    assert (figure.shape[0].value, figure.line[0].value, figure.fill[0].value) == (shape, line, "hollow")


@pytest.mark.parametrize(("shape", "symmetry"), [("arrow", 1), ("T", 1), ("ellipse", 2), ("five-pointed star", 5)])
def test_a_named_shape_is_turned_from_upright(reader, panel, shape, symmetry):
    rotations = [0, 30, 135, 250]
    cells = reader.read([panel((shape, 0.5, 0.5, 0.3, grey(90), rotation)) for rotation in rotations])
    for rotation, (figure,) in zip(rotations, cells, strict=True):
        assert (figure.pose.symmetry, figure.pose.mirrored) == (symmetry, None)
        assert angle_between(figure.pose.rotation, rotation, symmetry) < 4


def test_a_shape_and_its_mirror_image_are_one_form(reader, panel):
    (plain,), (mirrored,) = reader.read([panel(("L", 0.5, 0.5, 0.3, grey(0), 90, flip)) for flip in (False, True)])
    assert plain.form == mirrored.form
    assert (plain.pose.mirrored, mirrored.pose.mirrored) == (False, True)
    assert angle_between(mirrored.pose.rotation, 90, 1) < 4


@pytest.mark.parametrize("seed", [0, 1, 4, 5])
def test_unnamed_shapes_match_whatever_their_size_pose_and_paint(reader, panel, seed):
    rng = np.random.default_rng(seed)
    looks = [(0.4, Paint(), 0), (0.22, Paint("solid", RED, line_width=0), 70), (0.3, grey(170), 200)]
    shapes = [random_shape(rng) for _ in range(3)]
    cells = reader.read([panel((shape, 0.5, 0.5, *look)) for shape in shapes for look in looks])
    forms = np.reshape([figure.form for (figure,) in cells], (3, 3))
    assert (forms == forms[:, :1]).all()
    assert len(set(forms[:, 0])) == 3


@pytest.mark.parametrize("side", [96, 240])
def test_lengths_are_shares_of_a_panel_of_any_size(reader, panel, side):
    ((figure,),) = reader.read([panel(("pentagon", 0.4, 0.6, 0.25, grey(200)), side=side)])
    assert (figure.x, figure.y, figure.size) == pytest.approx((0.4, 0.6, 0.5), abs=0.01)
