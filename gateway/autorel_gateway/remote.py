"""The stages as services of their own."""

from typing import Any

import httpx
from pydantic import BaseModel

from autorel_common.calls import CONNECT_S, M, body_of, client_options, reaching, reply_of
from autorel_common.encoding import Encoding
from autorel_common.observation import Observation
from autorel_common.pictures import Pictures
from autorel_common.puzzle import Puzzle
from autorel_common.service.drawing import Drawing, Exercise
from autorel_common.service.logs import REQUEST_ID_HEADER, request_id
from autorel_common.service.settings import Settings
from autorel_common.service.shell import Readiness
from autorel_common.solution import Mode, Solution


class RemoteStages:
    def __init__(self, settings: Settings) -> None:
        self._client = httpx.Client(**client_options(settings.deadline_s), event_hooks={"request": [_pass_on_id]})
        urls = {"observer": settings.observer_url, "encoder": settings.encoder_url, "reasoner": settings.reasoner_url}
        self._urls = {stage: str(url).rstrip("/") for stage, url in urls.items()}

    def observe(self, pictures: Pictures) -> Observation:
        return self._post("observer", "/observe", pictures, Observation)

    def encode(self, source: Observation | Puzzle) -> Encoding:
        return self._post("encoder", "/encode", source, Encoding)

    def reason(self, encoding: Encoding, mode: Mode) -> Solution:
        return self._post("reasoner", f"/reason?mode={mode}", encoding, Solution)

    def exercise(self, seed: int, difficulty: int) -> Exercise:
        return self._call("observer", "GET", "/practice", Exercise, params={"seed": seed, "difficulty": difficulty})

    def preview(self, file: bytes) -> Drawing:
        return self._call("observer", "POST", "/preview", Drawing, content=file)

    def readiness(self) -> Readiness:
        """The observer's, if all three are ready; else the error of the first that is not."""
        states = {}
        for stage, url in self._urls.items():
            with reaching(stage):
                states[stage] = reply_of(stage, self._client.get(f"{url}/readyz", timeout=CONNECT_S), Readiness)
        return states["observer"]

    def _post(self, stage: str, path: str, message: Pictures | BaseModel, contract: type[M]) -> M:
        return self._call(stage, "POST", path, contract, **body_of(message))

    def _call(self, stage: str, method: str, path: str, contract: type[M], **request: Any) -> M:
        with reaching(stage):
            return reply_of(stage, self._client.request(method, self._urls[stage] + path, **request), contract)


def _pass_on_id(request: httpx.Request) -> None:
    if identifier := request_id.get():
        request.headers[REQUEST_ID_HEADER] = identifier
