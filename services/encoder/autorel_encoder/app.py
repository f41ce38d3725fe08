"""The encoder as a service."""

from fastapi import FastAPI, Request

from autorel_common.encoding import Encoding
from autorel_common.hosting.workers import Workers
from autorel_common.observation import Observation
from autorel_common.puzzle import Puzzle
from autorel_common.service.bodies import read_body
from autorel_common.service.dispatcher import Dispatcher
from autorel_common.service.openapi import operation
from autorel_common.service.shell import JsonReply, create_service
from autorel_common.settings import read_settings
from autorel_encoder import jobs
from autorel_encoder.encoder import Encoder


def create_app() -> FastAPI:
    settings = read_settings()
    workers = Workers("encoder", Encoder, settings, [jobs.__name__])
    dispatcher = Dispatcher("encoder", workers, settings.workers, settings)
    app = create_service(dispatcher, "Objects in, a hierarchy and its atoms out.")

    @app.post("/encode", response_model=Encoding, **operation(app, Puzzle, Observation))
    async def encode(request: Request) -> JsonReply:
        """Takes the observer's reply or a symbolic puzzle. The reply is a body for `/reason`."""
        return JsonReply(await dispatcher.run(jobs.encode, await read_body(request)))

    return app
