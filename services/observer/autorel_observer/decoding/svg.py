"""SVG, rendered by resvg. It has its own fonts, so that a drawing looks the same on every machine."""

import math
import re
from base64 import b64decode
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

from PIL import Image
from resvg_py import svg_to_bytes

from autorel_common.errors import UnreadableError
from autorel_common.formats import format_of
from autorel_observer.decoding import rasters
from autorel_observer.decoding.original import Original

NAMESPACE = "http://www.w3.org/2000/svg"
PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
LENGTH = re.compile(rf"\s*([\d.e+]+)({'|'.join(PIXELS)})\s*")
EMBEDDED = re.compile(r"\s*data:([\w/+;=. -]*),(.*)", re.DOTALL)
OWN_ELEMENT = re.compile(r"\s*(#[^/\\]*)?")
FONT = "DejaVu Sans"


def originals(data: bytes) -> list[Original]:
    """resvg gets the tree that was checked, and not the bytes, which its own parser might read otherwise."""
    root = ElementTree.fromstring(data)
    if root.tag == "svg":  # as copied out of a web page
        root.set("xmlns", NAMESPACE)
    view = re.findall(r"[^\s,]+", root.get("viewBox", "0 0 300 150"))
    size = _length(root.get("width", ""), view[2]), _length(root.get("height", ""), view[3])
    return [Original(size, partial(_render, ElementTree.tostring(root, "unicode"), size), True, sum(_embedded(root)))]


def _length(text: str, otherwise: str) -> float:
    return float(length[1]) * PIXELS[length[2]] if (length := LENGTH.fullmatch(text)) else float(otherwise)


def _embedded(root: ElementTree.Element) -> Iterator[float]:
    """The pixels of each picture in it. resvg would read any other file that it names, so that is refused."""
    shown = (each for each in root.iter() if each.tag.rpartition("}")[2] in ("image", "feImage", "use"))
    for link in (value for each in shown for name, value in each.items() if name.endswith("href")):
        if embedded := EMBEDDED.fullmatch(link):
            data = unquote_to_bytes(embedded[2])
            data = b64decode(data + b"==") if "base64" in embedded[1].lower() else data
            (inner,) = originals(data) if format_of(data) == "svg" else rasters.originals(data)
            yield inner.embedded_pixels if inner.is_drawing else math.prod(inner.size)
        elif not OWN_ELEMENT.fullmatch(link):
            raise UnreadableError(f"The SVG shows another file, {link[:80]}, which is not read. Embed that in it.")


def _render(text: str, size: tuple[float, float], zoom: float) -> Image.Image:
    from matplotlib import get_data_path  # slow to import

    width, height = (math.ceil(zoom * side) for side in size)
    fonts = [f"{get_data_path()}/fonts/ttf/DejaVuSans{weight}.ttf" for weight in ("", "-Bold")]
    png = svg_to_bytes(
        text, width=width, height=height, dpi=96, skip_system_fonts=True, font_files=fonts, serif_family=FONT
    )
    return Image.open(BytesIO(png)).convert("RGBA")
