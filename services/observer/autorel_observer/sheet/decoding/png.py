"""The usual kinds of PNG. Kornia decodes a small one in less time than Pillow takes to open it."""

import struct
from typing import NamedTuple, Self

import cv2
import kornia_rs
import numpy as np

from autorel_observer.panels import Pixels
from autorel_observer.sheet.raster import as_picture

SIGNATURE = b"\x89PNG\r\n\x1a\n"
INDEXED = 3
MODES = {0: "mono", 2: "rgb", INDEXED: "mono", 6: "rgba"}
"""Kornia's name for each colour type. It leaves the indices into a palette as they are."""
HEADER = struct.Struct(">IIBB3x")
MAX_CHUNKS = 32
"""Before the pixels, in a plain file."""


class PlainPng(NamedTuple):
    """Eight bits a channel, with no colour that stands for transparent, and no orientation."""

    data: bytes
    size: tuple[int, int]
    mode: str
    palette: bytes | None

    @classmethod
    def of(cls, data: bytes) -> Self | None:
        """None for any other file."""
        chunks = _leading_chunks(data)
        if len(header := chunks.get(b"IHDR", b"")) != HEADER.size or b"tRNS" in chunks or b"eXIf" in chunks:
            return None
        width, height, bits, colours = HEADER.unpack(header)
        if bits != 8 or colours not in MODES or not width * height:
            return None
        return cls(data, (width, height), MODES[colours], chunks.get(b"PLTE", b"") if colours == INDEXED else None)

    def pixels(self) -> Pixels:
        pixels = np.asarray(kornia_rs.io.decode_image_png_u8(self.data, self.size[::-1], self.mode))
        if self.palette is None:
            return pixels
        colours = np.frombuffer(self.palette.ljust(3 * 256, b"\0"), np.uint8).reshape(256, 3)
        if self.palette[::3] == self.palette[1::3] == self.palette[2::3]:
            return as_picture(cv2.LUT(pixels, colours[:, 0]))
        packed = cv2.LUT(pixels, colours.take([0, 1, 2, 2], axis=1).view(np.int32))  # one look-up for all channels
        return as_picture(cv2.cvtColor(packed.view(np.uint8).reshape(*packed.shape, 4), cv2.COLOR_RGBA2RGB))


def _leading_chunks(data: bytes) -> dict[bytes, bytes]:
    """The contents of each chunk before the pixels, by its name. Empty unless the file is a PNG that gets to them."""
    chunks: dict[bytes, bytes] = {}
    start = len(SIGNATURE)
    for _ in range(MAX_CHUNKS if data.startswith(SIGNATURE) else 0):
        length, name = int.from_bytes(data[start : start + 4]), data[start + 4 : start + 8]
        if name == b"IDAT":
            return chunks
        chunks[name] = data[start + 8 : start + 8 + length]
        start += length + 12  # with its length, its name and its checksum
    return {}
