"""A picture of a puzzle, with the truth about it."""

from dataclasses import dataclass

from PIL import Image

from autorel_common.base import Box


@dataclass(frozen=True)
class Sheet:
    """Its boxes and labels are in reading order."""

    image: Image.Image
    cells: list[Box]
    options: list[Box]
    labels: list[str | None]
    """Without brackets or stops."""
