"""The two routes that make pictures for the page.

A process that has the image libraries answers them itself, and a gateway that has none passes them on to the observer.
"""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request

from autorel_common.base import Contract
from autorel_common.service.bodies import read_body
from autorel_common.service.dispatcher import Dispatcher
from autorel_common.service.openapi import FILE

ONE_FILE = {"requestBody": {"required": True, "content": {"application/octet-stream": {"schema": FILE}}}}


class Drawing(Contract):
    """A picture that any browser can show."""

    png: str
    """In base 64."""


class Exercise(Drawing):
    """A generated sheet with its key."""

    answer: int
    """The key's position in reading order, from 1."""


def add_drawing_routes(
    app: FastAPI, exercise: Callable[[Any, int, int], Exercise], preview: Callable[[Any, bytes], Drawing]
) -> None:
    """The two functions run as jobs of the app's dispatcher, so they share its queue and its deadline."""
    dispatcher: Dispatcher[Any] = app.state.dispatcher

    @app.get("/practice", tags=["page"])
    async def practice(seed: int, difficulty: Annotated[int, Query(ge=1, le=3)] = 2) -> Exercise:
        """Draws a puzzle. The same seed and difficulty give the same one."""
        return await dispatcher.run(exercise, seed, difficulty)

    @app.post("/preview", tags=["page"], openapi_extra=ONE_FILE)
    async def as_png(request: Request) -> Drawing:
        """A picture as the observer decodes it, for formats that browsers cannot show."""
        return await dispatcher.run(preview, await read_body(request))
