"""PDF and SVG, and files with several pages."""

from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageDraw

from autorel_common.errors import NoPuzzleError, SeveralPuzzlesError, TooLargeError, UnreadableError
from autorel_lab.drawing.marks import turn
from autorel_lab.sheets import Block, Labels, Style
from autorel_observer.decoding import decode

NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'


def svg(body, size='viewBox="0 0 100 100"'):
    return f"<svg {NAMESPACES} {size}>{body}</svg>".encode()


def image(link):
    return f'<image xlink:href="{link}" width="100" height="100"/>'


def embedded(data, kind="png"):
    return image(f"data:image/{kind};base64,{b64encode(data).decode()}")


def vector_sheet(sheet):
    """The sheet's layout, in outlines and type."""
    parts = []
    for number, (x, y, width, height) in enumerate([*sheet.cells, *sheet.options]):
        parts.append(f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="none" stroke="black"/>')
        if number != 8:
            corners = [
                complex(x + width / 2, y + height / 2) + width / 3 * turn(20 * number + 72 * k) for k in range(5)
            ]
            parts.append(f'<polygon points="{" ".join(f"{each.real} {each.imag}" for each in corners)}"/>')
        if number > 8:
            place = f'x="{x + width / 2}" y="{y + height + 22}" text-anchor="middle"'
            parts.append(f'<text {place} font-family="Arial" font-size="20">{"ABCDEF"[number - 9]}</text>')
    return "".join(parts)


def book(bench, format, *pages):
    return bench.file(pages[0].copy(), format, save_all=True, append_images=pages[1:])


def cover():
    page = Image.new("RGB", (500, 400), "white")
    ImageDraw.Draw(page).text((60, 60), "Booklet one", "black", font_size=40)
    return page


@pytest.mark.parametrize(
    ("opening", "encoding"),
    [
        (f'<svg {NAMESPACES} viewBox="0,0,{{0}},{{1}}" width="100%">', "utf-8"),
        (f'<svg {NAMESPACES} viewBox="0 0 {{0}} {{1}}" width="{{0}}mm" height="{{1}}mm">', "utf-8-sig"),
        ('<?xml version="1.0"?><!-- [1] --><svg width="{0}" height="{1}">', "utf-16"),
    ],
    ids=["no size", "millimetres", "no namespace"],
)
def test_an_svg_is_read_with_its_labels(bench, opening, encoding):
    sheet = bench.sheet()
    size = sheet.image.size
    panels = bench.cut(f"{opening.format(*size)}{vector_sheet(sheet)}</svg>".encode(encoding))
    assert [caption.label for caption in panels.captions] == list("ABCDEF")
    assert np.abs(np.array(panels.boxes[:9]) * max(size) / 1600 - sheet.cells).max() <= 6


def test_drawings_that_are_cropped_to_their_ink_keep_their_sizes():
    files = {str(side): svg("", f'width="{side}mm" height="{side}mm"') for side in (10, 20)}
    assert [len(page.pixels) for page in decode(files)] == [800, 1600]


def test_an_svg_shows_what_it_embeds_and_reads_no_file(bench, tmp_path):
    secret = tmp_path / "secret.png"
    Image.new("L", (9, 9)).save(secret)
    (page,) = decode({"file": svg(embedded(secret.read_bytes()))})
    assert page.pixels.max() == 0
    filtered = f'<filter id="f"><feImage href="{secret}"/></filter><rect filter="url(#f)" width="9" height="9"/>'
    for body in (image(secret), image(f"#/../..{secret}"), filtered, embedded(svg(image(secret)), "svg+xml")):
        with pytest.raises(UnreadableError, match="shows another file"):
            decode({"file": svg(body)})
    with pytest.raises(UnreadableError, match="damaged"):
        decode({"file": f'<!DOCTYPE svg [<!ENTITY e SYSTEM "{secret}">]>'.encode() + svg("<text>&e;</text>")})


def test_the_limit_on_pixels_holds_for_pages_and_for_what_is_embedded(bench):
    huge, small = Image.new("1", (9000, 9000)), Image.new("1", (9, 9))
    for file in (svg(embedded(bench.file(huge, "PNG"))), bench.file(huge, "PDF"), book(bench, "PDF", *26 * [small])):
        with pytest.raises(TooLargeError, match="megapixels"):
            bench.cut(file)
    (page,) = decode({"file": svg("", 'width="1e9" height="1e9"')})
    assert page.pixels.shape == (1600, 1600, 3)


def test_a_cut_off_document_is_named(bench):
    for whole in (svg(vector_sheet(bench.sheet())), bench.file(bench.sheet().image, "PDF")):
        with pytest.raises(UnreadableError, match="cut off"):
            bench.cut(whole[: len(whole) // 2])


@pytest.mark.parametrize("format", ["PDF", "TIFF"])
def test_every_page_counts(bench, format):
    lettered, numbered = (bench.sheet(Style(options=Block(labels=Labels(label)))).image for label in "A1")
    assert bench.misfit(bench.cut(book(bench, format, cover(), lettered))) <= 3
    both = book(bench, format, lettered, cover(), numbered)
    assert [bench.cut(both, puzzle=number).captions[1].label for number in (1, 2)] == ["B", "2"]
    with pytest.raises(SeveralPuzzlesError, match="holds 2 puzzles"):
        bench.cut(both)
    with pytest.raises(UnreadableError, match="no puzzle 3: the file holds 2"):
        bench.cut(both, puzzle=3)
    with pytest.raises(UnreadableError, match="the matrix has 3 pages"):
        bench.cut(matrix=both)
    with pytest.raises(NoPuzzleError):
        bench.cut(book(bench, format, cover(), cover()))


def test_a_tiffs_thumbnail_is_no_page(bench):
    thumbnail = bench.sheet().image.reduce(2)
    thumbnail.encoderinfo = {"tiffinfo": {ExifTags.Base.NewSubfileType: 1}}
    assert len(decode({"file": book(bench, "TIFF", bench.sheet().image, thumbnail)}, paged=True)) == 1


def test_threads_may_read_pdf_at_once(bench):
    files = [bench.file(Image.new("L", (20, 400), shade), "PDF") for shade in range(0, 256, 16)]
    with ThreadPoolExecutor(8) as threads:
        shades = [page.pixels[99, 9, 0] for (page,) in threads.map(decode, [{"file": file} for file in files])]
    assert shades == list(range(0, 256, 16))
