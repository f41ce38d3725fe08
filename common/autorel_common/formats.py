"""What kind of file some bytes are, told from how they start."""

import json
import re
from typing import Literal

Format = Literal["raster", "pdf", "svg", "npz", "json", "text"]

HEAD_BYTES = 16_384
PICTURE_FORMATS = "PNG, JPEG, WebP, GIF, BMP, TIFF, AVIF, HEIC, PDF or SVG"
SIGNATURES: dict[Format, bytes] = {
    "raster": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{13}\0{3}|II[*+]\0|MM\0[*+]|RIFF....WEBP"
    rb"|....ftyp(avi|hei|hev|m[is]f)",
    "pdf": rb"(\xef\xbb\xbf)?\s*%PDF-",
    "npz": rb"PK\x03\x04.*\.npy",
}
OPENINGS: dict[Format, str] = {
    "svg": r"\s*(?=<)(?!.*<html).*<(\w+:|!DOCTYPE )?svg\b",
    "json": r"\s*[{\[]|(?!\s*<)(?=[^\0-\b]*$).*([{\[]|\bgrid\b)",
    "text": r"[^\0-\b]+$",
}
"""`json` is also text that was meant as a puzzle and is not quite JSON, such as one with a comment before it."""


def format_of(data: bytes) -> Format | None:
    head = data[:HEAD_BYTES]
    for name, signature in SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            return name
    text = head.decode(json.detect_encoding(head), "ignore")
    return next((name for name, opening in OPENINGS.items() if re.match(opening, text, re.DOTALL)), None)


def is_json(data: bytes, said_to_be: bool = False) -> bool:
    """Whether it is, or was meant to be. Any text is, if its name or its media type says so."""
    return format_of(data) in (("json", "text") if said_to_be else ("json",))
