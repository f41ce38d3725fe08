"""The reasoner as a service."""

from fastapi import FastAPI, Request

from autorel_common.encoding import Encoding
from autorel_common.hosting.workers import Workers
from autorel_common.service.bodies import read_body
from autorel_common.service.dispatcher import Dispatcher
from autorel_common.service.openapi import operation
from autorel_common.service.shell import JsonReply, create_service
from autorel_common.settings import read_settings
from autorel_common.solution import Mode, Solution
from autorel_reasoner import jobs


def create_app() -> FastAPI:
    settings = read_settings()
    workers = Workers("reasoner", jobs.start, settings, [jobs.__name__])
    dispatcher = Dispatcher("reasoner", workers, settings.workers, settings)
    app = create_service(dispatcher, "Atoms in, the rules and the answer out.")

    @app.post("/reason", response_model=Solution, **operation(app, Encoding))
    async def reason(request: Request, mode: Mode = "ranked") -> JsonReply:
        """Takes the encoder's reply, finds the rules and judges each option by them."""
        return JsonReply(await dispatcher.run(jobs.reason, await read_body(request), mode))

    return app
