"""Bounds on request bodies, kept as they arrive: the size of each, their pace, and the size of all together."""

import asyncio
import time

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from autorel_common.errors import BusyError, TooLargeError, UnreadableError
from autorel_common.settings import Settings

LARGEST_BODIES_HELD = 2
"""A queue bounded only by its length could hold gigabytes."""
LEAST_BYTES_A_SECOND = 10_000
"""An upload may fall behind this pace, or pause, for as long as the deadline."""


class Intake:
    """ASGI middleware. Its errors are raised where a route reads the body."""

    def __init__(self, app: ASGIApp, service: str, settings: Settings) -> None:
        self._app = app
        self._service = service
        self._settings = settings
        self._held = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        declared, size = int(Headers(scope=scope).get("content-length", 0)), 0
        began = time.monotonic()

        async def receive_within_bounds() -> Message:
            nonlocal size
            self._check(declared)
            message = await self._promptly(receive, time.monotonic() - began - size / LEAST_BYTES_A_SECOND)
            arrived = len(message.get("body", b""))
            size += arrived
            self._held += arrived
            self._check(size)
            return message

        try:
            await self._app(scope, receive_within_bounds, send)
        finally:
            self._held -= size

    def _check(self, size: int) -> None:
        limit_mb = self._settings.max_body_mb
        if size > limit_mb << 20:
            raise TooLargeError(
                f"The request is larger than the limit of {limit_mb} MB. "
                "Send a smaller file, or raise AUTOREL_MAX_BODY_MB."
            )
        if self._held > LARGEST_BODIES_HELD * limit_mb << 20:
            raise BusyError(f"The {self._service} holds too many large uploads. Try again in a moment.")

    async def _promptly(self, receive: Receive, behind_s: float) -> Message:
        try:
            async with asyncio.timeout(self._settings.deadline_s - max(behind_s, 0)):
                return await receive()
        except TimeoutError:
            raise UnreadableError("The body stopped arriving, or came too slowly. Send it again.") from None
