"""The encoder as a service."""

from fastapi import FastAPI, Request

from autorel_common.documents import load_json, validate
from autorel_common.encoding import Encoding
from autorel_common.observation import Observation
from autorel_common.puzzle import Puzzle
from autorel_common.service.bodies import read_body
from autorel_common.service.dispatcher import Dispatcher
from autorel_common.service.openapi import operation
from autorel_common.service.settings import read_settings
from autorel_common.service.shell import JsonReply, create_service
from autorel_common.service.workers import Workers
from autorel_encoder.encoder import Encoder


def create_app() -> FastAPI:
    settings = read_settings()
    workers = Workers("encoder", Encoder, settings.workers, settings.deadline_s)
    dispatcher = Dispatcher("encoder", workers, settings.workers, settings)
    app = create_service(dispatcher, "Objects in, a hierarchy and its atoms out.")

    @app.post("/encode", response_model=Encoding, **operation(app, Puzzle, Observation))
    async def encode(request: Request) -> JsonReply:
        """Takes the observer's reply or a symbolic puzzle. The reply is a body for `/reason`."""
        return JsonReply(await dispatcher.run(_encode, await read_body(request)))

    return app


def _encode(encoder: Encoder, body: bytes) -> str:
    document = load_json(body)
    observed = isinstance(document, dict) and "cells" in document
    source = validate(Observation, document) if observed else validate(Puzzle, document)
    return encoder.encode(source).model_dump_json()
