"""The observer as a service. One copy of the networks serves all its threads."""

from fastapi import FastAPI, Request

from autorel_common.errors import NotAPictureError
from autorel_common.observation import Observation
from autorel_common.pictures import Pictures
from autorel_common.service.bodies import read_upload
from autorel_common.service.dispatcher import Dispatcher
from autorel_common.service.hosts import Resident
from autorel_common.service.openapi import operation
from autorel_common.service.settings import read_settings
from autorel_common.service.shell import JsonReply, Readiness, create_service
from autorel_observer.observer import Observer
from autorel_observer.warmup import warm_observer


def create_app() -> FastAPI:
    settings = read_settings()
    host = Resident(warm_observer)
    dispatcher = Dispatcher("observer", host, settings.workers, settings)
    app = create_service(dispatcher, "Pictures in, cells of measured objects out.", lambda: host.call(_readiness))

    @app.post("/observe", response_model=Observation, **operation(app, pictures=True))
    async def observe(request: Request) -> JsonReply:
        """Finds the matrix and the options, and measures what is in each. The reply is a body for `/encode`."""
        upload = await read_upload(request)
        if not isinstance(upload, Pictures):
            raise NotAPictureError("The body is JSON, not a picture. A symbolic puzzle goes straight to the encoder.")
        return JsonReply(await dispatcher.run(_observe, upload))

    return app


def _readiness(observer: Observer) -> Readiness:
    return Readiness(device=observer.device.type)


def _observe(observer: Observer, pictures: Pictures) -> str:
    return observer.observe(pictures).model_dump_json()
