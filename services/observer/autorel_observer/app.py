"""The observer as a service."""

from fastapi import FastAPI, Request

from autorel_common.errors import NotAPictureError
from autorel_common.hosting.workers import Workers
from autorel_common.observation import Look, Observation
from autorel_common.pictures import Pictures
from autorel_common.service.bodies import read_upload
from autorel_common.service.dispatcher import Dispatcher
from autorel_common.service.openapi import operation
from autorel_common.service.shell import JsonReply, create_service, naming_device
from autorel_common.settings import read_settings
from autorel_observer import jobs


def create_app() -> FastAPI:
    settings = read_settings()
    workers = Workers("observer", jobs.start, settings, jobs.PRELOAD)
    dispatcher = Dispatcher("observer", workers, settings.workers, settings)
    app = create_service(dispatcher, "Pictures in, cells of measured objects out.", naming_device(workers, jobs.device))

    @app.post("/observe", response_model=Observation, **operation(app, pictures=True))
    async def observe(request: Request, look: Look = "all") -> JsonReply:
        """Finds the matrix and the options, and measures what is in each. The reply is a body for `/encode`."""
        upload = await read_upload(request)
        if not isinstance(upload, Pictures):
            raise NotAPictureError("The body is JSON, not a picture. A symbolic puzzle goes straight to the encoder.")
        return JsonReply(await dispatcher.run(jobs.observe, upload, look))

    return app
