"""The services that can draw, with the page's drawing routes added.

They are put together here because practice puzzles come from the lab, which no service may import. Imports are late:
the observer's image holds no gateway, and the front process of `autorel serve` leaves all pixels to its workers.
"""

from base64 import b64encode
from dataclasses import replace
from typing import TYPE_CHECKING

from fastapi import FastAPI

from autorel_common.pictures import Pictures
from autorel_common.service.drawing import Drawing, Exercise, add_drawing_routes

if TYPE_CHECKING:
    from PIL.Image import Image

    from autorel_gateway.local import LocalStages
    from autorel_observer.observer import Observer

OPTIONS = {1: (4, 4), 2: (6, 3), 3: (8, 4)}
"""For each difficulty, how many options there are, and how many of them stand in a row."""


def create_observer_app() -> FastAPI:
    from autorel_observer.app import create_app

    return _with_drawing(create_app())


def create_standalone_app() -> FastAPI:
    from autorel_gateway import app

    return _with_drawing(app.create_standalone_app())


def _with_drawing(app: FastAPI) -> FastAPI:
    add_drawing_routes(app, _exercise, _preview)
    return app


def _exercise(_stage: object, seed: int, difficulty: int) -> Exercise:
    from autorel_lab.puzzles import FAMILIES, Settings, make_puzzle
    from autorel_lab.sheets import CARDS

    options, in_a_row = OPTIONS[difficulty]
    puzzle = make_puzzle(seed, Settings(families=tuple(FAMILIES), difficulty=difficulty, options=options))
    sheet = puzzle.sheet(replace(CARDS, option_cols=in_a_row))
    return Exercise(png=_png(sheet.image), answer=puzzle.answer)


def _preview(observer: "Observer | LocalStages", file: bytes) -> Drawing:
    """Of a file with several pages, the one with the puzzle."""
    from autorel_observer.decoding import decode, page_at

    pages = decode({"the sheet": file}, paged=True)
    box = observer.observe(Pictures(image=file)).cells[-1].box if pages[1:] else None
    return Drawing(png=_png(page_at(pages, box[1] if box else 0).image()))


def _png(image: "Image") -> str:
    from autorel_lab.puzzles.files import png

    return b64encode(png(image)).decode()
