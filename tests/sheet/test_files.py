"""Any ordinary file is read, and any other gets an error that names the cause."""

import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageDraw, ImageOps, PngImagePlugin

from autorel_common.errors import NoPuzzleError, NotAPictureError, TooLargeError, UnreadableError
from autorel_lab.sheets import Block, Style, photographed
from autorel_observer.decoding import decode

FORMATS = ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF"]


def assert_read(bench, picture, within=3):
    panels = bench.cut(picture)
    assert (panels.shape, panels.labels) == ((3, 3, 9, 6), list("ABCDEF"))
    assert bench.misfit(panels) <= within
    return panels


@pytest.mark.parametrize("format", FORMATS)
def test_each_format_is_read(bench, format):
    assert_read(bench, bench.file(bench.sheet().image, format))


def test_transparent_black_is_paper(bench):
    pixels = np.array(bench.sheet().image.convert("RGBA"))
    pixels[(pixels == 255).all(axis=2)] = 0
    assert_read(bench, bench.file(pixels, "PNG"))


def test_white_ink_on_a_transparent_page_is_read(bench):
    layer = Image.new("RGBA", bench.sheet().image.size, "white")
    layer.putalpha(ImageOps.invert(bench.sheet().image.convert("L")))
    assert_read(bench, bench.file(layer, "PNG"))


def test_small_options_are_not_reduced_with_a_large_matrix(bench):
    pages = decode({"matrix": bench.file(Image.new("L", (2400, 2400))), "option": bench.file(bench.options[0])})
    assert [len(page.pixels) for page in pages] == [1200, 120]


def test_sixteen_bit_greys_keep_their_shades(bench):
    deep = np.array(bench.sheet().image.convert("L")).astype(np.uint16) * 257
    grey_square = assert_read(bench, bench.file(deep, "PNG")).panels[1]
    assert grey_square[96, 96].tolist() == [150, 150, 150]


SHADES = np.array([0, 150, 255], np.uint8).repeat(16) * np.ones((32, 1), np.uint8)
DEEP = SHADES.astype(np.uint16) * 257


def ten_bit_heif(_):
    file = BytesIO()
    pillow_heif.from_bytes("I;16", DEEP.shape[::-1], DEEP.tobytes()).save(file, quality=-1)
    return file.getvalue()


def exif_after_the_pixels(bench):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    png, chunk = bench.file(np.rot90(SHADES), "PNG"), BytesIO()
    PngImagePlugin.putchunk(chunk, b"eXIf", exif.tobytes().removeprefix(b"Exif\0\0"))
    return png[:-12] + chunk.getvalue() + png[-12:]


def long_text(bench):
    info = PngImagePlugin.PngInfo()
    info.add_text("history", "x" * 5_000_000, zip=True)
    return bench.file(SHADES, "PNG", pnginfo=info)


@pytest.mark.parametrize(
    "make",
    [
        lambda bench: bench.file(np.where(SHADES == 255, 7, DEEP), "PNG", transparency=7),
        lambda bench: bench.file(~DEEP, "TIFF", tiffinfo={ExifTags.Base.PhotometricInterpretation: 0}),
        ten_bit_heif,
        exif_after_the_pixels,
        long_text,
    ],
    ids=["16 bits with transparency", "16 bits with white as zero", "10-bit HEIF", "late EXIF", "long text"],
)
def test_a_rarer_kind_of_file_gives_what_was_drawn(bench, make):
    (page,) = decode({"file": make(bench)})
    assert np.abs(page.pixels[..., 0].astype(int) - SHADES).max() <= 1


def test_a_png_with_a_changed_byte_is_damaged(bench):
    png = bytearray(bench.file(SHADES, "PNG", compress_level=0))
    png[-100] ^= 1
    with pytest.raises(UnreadableError, match="damaged"):
        decode({"file": bytes(png)})


def test_decoding_in_threads_leaves_warnings_on(bench):
    before = list(warnings.filters)
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(decode, 40 * [{"file": bench.file(bench.cells[0], "PNG")}]))
    assert warnings.filters == before


@pytest.mark.parametrize("format", ["PNG", "WEBP", "TIFF"])
def test_a_turned_file_is_set_upright(bench, format):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    assert_read(bench, bench.file(bench.sheet().image.rotate(90, expand=True), format, exif=exif))


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
def test_one_thin_coloured_line_keeps_its_colour(bench, mode):
    cell = bench.cells[2].copy()
    cell[61, 50:70] = (0, 255, 0)
    files = [bench.file(Image.fromarray(it).convert(mode), "PNG") for it in (*bench.cells[:2], cell)]
    assert bench.cut(cells=tuple(files)).panels[2][94:102, 96, 0].min() < 80


@pytest.mark.parametrize("palette", [(0, 0, 0, 90, 90, 90, 255, 255, 255), (0, 0, 200, 250, 90, 0, 255, 255, 255)])
@pytest.mark.parametrize("transparent", [False, True])
def test_a_palette_gives_each_pixel_its_colour(bench, palette, transparent):
    image = Image.fromarray(np.array([[0, 1, 2]] * 2, np.uint8))
    image.putpalette(palette)
    (page,) = decode({"file": bench.file(image, "PNG", bits=8, **{"transparency": 1} if transparent else {})})
    expected = [palette[:3], (255, 255, 255) if transparent else palette[3:6], palette[6:]]
    assert np.array_equal(np.asarray(page.image())[0], expected)


def test_cmyk_is_read(bench):
    assert_read(bench, bench.file(bench.sheet().image.convert("CMYK"), "JPEG", quality=95))


def test_boxes_are_in_the_upright_picture_at_its_full_size(bench):
    sheet, exif = bench.sheet(), Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    large = sheet.image.resize((4 * sheet.image.width, 4 * sheet.image.height)).rotate(90, expand=True)
    panels = assert_read(bench, bench.file(large, "JPEG", exif=exif))
    assert np.abs(np.array(panels.boxes[:9]) / 4 - sheet.cells).max() <= 6


def test_a_thumbnail_is_enlarged(bench):
    assert bench.misfit(bench.cut(bench.sheet().image.reduce(3))) <= 6


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("gap", [0.1, 0])
def test_a_photo_is_straightened_and_evenly_lit(bench, gap, seed):
    sheet = photographed(bench.sheet(Style(Block(gap=gap))), np.random.default_rng(seed))
    panels = assert_read(bench, bench.file(sheet.image, "JPEG", quality=88), within=4)
    assert np.abs(np.array(panels.boxes[:9]) - sheet.cells).max() <= 14
    grey_squares = [np.median(panel[86:106, 86:106]) for panel in (panels.panels[1], panels.panels[8])]
    assert np.ptp([*grey_squares, 150]) <= 10
    assert all(np.median(panel[5:20, 5:20]) >= 240 for panel in panels.panels)


def test_a_large_photo_is_straightened_too(bench):
    sheet = bench.sheet()
    large = replace(sheet, image=sheet.image.resize((2 * sheet.image.width, 2 * sheet.image.height)))
    assert_read(bench, bench.file(photographed(large, np.random.default_rng(0)).image, "JPEG"), within=4)


def test_cells_that_are_seen_at_a_slant_come_out_square(bench):
    image = bench.sheet().image
    slanted = image.resize((round(0.9 * image.width), image.height)).rotate(2, Image.BICUBIC, fillcolor="white")
    assert_read(bench, slanted)


def test_an_empty_file_is_named(bench):
    with pytest.raises(UnreadableError, match="option 2 is empty"):
        bench.cut(cells=bench.files(bench.cells), options=(bench.file(bench.options[0]), b""))


def test_text_is_not_a_picture(bench):
    with pytest.raises(NotAPictureError, match="Send PNG"):
        bench.cut(b"Dear solver, the answer is C.")


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
@pytest.mark.parametrize("format", FORMATS)
def test_a_cut_off_file_is_named(bench, format):
    whole = bench.file(bench.cells[1], format)
    for length in (20, 2 * len(whole) // 3):
        with pytest.raises(UnreadableError, match="cut off"):
            bench.cut(whole[:length])


@pytest.mark.parametrize("side", [9000, 14000])
def test_a_huge_picture_is_refused_from_its_header(bench, side):
    header = bench.file(Image.new("1", (side, side)), "PNG")[:200]
    with pytest.raises(TooLargeError, match="megapixels"):
        bench.cut(header)


def test_a_blank_page_is_named(bench):
    with pytest.raises(NoPuzzleError, match="is blank"):
        bench.cut(Image.new("RGB", (600, 400), "white"))


def noise(shape):
    return np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)


def prose():
    page, sentence = Image.new("RGB", (800, 600), "white"), "is there any puzzle here? no, only some plain words"
    for line in range(15):
        text = " ".join(np.random.default_rng(line).permutation(sentence.split()))
        ImageDraw.Draw(page).text((30, 30 + 35 * line), text, "black", font_size=26)
    return page


@pytest.mark.parametrize(
    "picture",
    [
        noise((400, 500)),
        noise((2, 3000)),
        cv2.resize(noise((12, 16)), (640, 480), interpolation=cv2.INTER_CUBIC),
        prose(),
    ],
    ids=["noise", "strip", "clouds", "prose"],
)
def test_without_a_puzzle_the_error_says_how_to_send_cells(bench, picture):
    with pytest.raises(NoPuzzleError, match="separate `cells` files"):
        bench.cut(picture)
