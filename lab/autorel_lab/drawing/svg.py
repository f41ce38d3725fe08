"""Print and rendering, in the fonts that come with matplotlib, so that a drawing looks the same on any machine."""

from functools import cache
from html import escape
from io import BytesIO
from pathlib import Path

import matplotlib
import resvg_py
from PIL import Image, ImageFont

FONTS = ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSerif", "DejaVuSerif-Bold", "DejaVuSansMono", "STIXGeneral",
         "STIXGeneralBol", "cmss10")  # fmt: skip


def element(name: str, content: str = "", **attributes: object) -> str:
    """An attribute that is None is left out, and an underscore in a name stands for a hyphen."""
    values = {key: f"{value:.5g}" if isinstance(value, float) else value for key, value in attributes.items()}
    listed = "".join(f' {key.replace("_", "-")}="{value}"' for key, value in values.items() if value is not None)
    return f"<{name}{listed}>{content}</{name}>"


def text(words: str, at: complex, size: float, colour: str, anchor: str = "middle") -> str:
    """One line, whose capitals are centred on the height of `at`."""
    placing = f"translate({at.real:.5g} {at.imag + 0.36 * size:.5g}) scale({size / 16:.5g})"
    return element("text", escape(words), transform=placing, fill=colour, text_anchor=anchor)


def rendered(body: str, width: float, height: float, scale: float = 1, font: str = FONTS[0]) -> Image.Image:
    """In RGB, on white."""
    size = {"width": round(width * scale), "height": round(height * scale)}
    page = element("svg", element("g", body, transform=f"scale({scale})"), xmlns="http://www.w3.org/2000/svg", **size)
    files = [str(font_file(font))]
    png = resvg_py.svg_to_bytes(
        page, background="white", skip_system_fonts=True, font_files=files, font_family=_family(font)
    )
    return Image.open(BytesIO(png)).convert("RGB")


def font_file(font: str) -> Path:
    return Path(matplotlib.get_data_path(), "fonts", "ttf", f"{font}.ttf")


@cache
def _family(font: str) -> str | None:
    return ImageFont.truetype(font_file(font)).getname()[0]
