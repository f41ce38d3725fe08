"""The stages as services of their own."""

import httpx
from opentelemetry import propagate
from pydantic import BaseModel

from autorel_common.calls import M, body_of, reply_of
from autorel_common.encoding import Encoding
from autorel_common.observation import Observation
from autorel_common.pictures import Pictures
from autorel_common.puzzle import Puzzle
from autorel_common.service.drawing import Drawing, Exercise
from autorel_common.service.logs import REQUEST_ID_HEADER, request_id
from autorel_common.service.shell import Readiness
from autorel_common.settings import Settings
from autorel_common.solution import Mode, Solution
from autorel_gateway.replicas import Replicas

BYTES = "application/octet-stream"


class RemoteStages:
    def __init__(self, settings: Settings) -> None:
        urls = {"observer": settings.observer_url, "encoder": settings.encoder_url, "reasoner": settings.reasoner_url}
        self._stages = {name: Replicas(name, list(map(str, each)), settings.deadline_s) for name, each in urls.items()}

    def observe(self, pictures: Pictures) -> Observation:
        form = httpx.Request("POST", "/", **body_of(pictures))
        return self._call("observer", "POST", "/observe", Observation, form.read(), form.headers["content-type"])

    def encode(self, source: Observation | Puzzle) -> Encoding:
        return self._post("encoder", "/encode", source, Encoding)

    def reason(self, encoding: Encoding, mode: Mode) -> Solution:
        return self._post("reasoner", f"/reason?mode={mode}", encoding, Solution)

    def exercise(self, seed: int, difficulty: int) -> Exercise:
        return self._call("observer", "GET", f"/practice?seed={seed}&difficulty={difficulty}", Exercise)

    def preview(self, file: bytes) -> Drawing:
        return self._call("observer", "POST", "/preview", Drawing, file)

    def readiness(self) -> Readiness:
        """The observer's, if each stage has a replica that is ready; else the error of the first that has none."""
        return {stage: self._call(stage, "GET", "/readyz", Readiness) for stage in self._stages}["observer"]

    def _post(self, stage: str, path: str, message: BaseModel, contract: type[M]) -> M:
        return self._call(stage, "POST", path, contract, message.model_dump_json().encode(), "application/json")

    def _call(self, stage: str, method: str, path: str, contract: type[M], body: bytes = b"", kind: str = BYTES) -> M:
        headers = {"content-type": kind, REQUEST_ID_HEADER: request_id.get() or ""}
        propagate.inject(headers)
        return reply_of(stage, self._stages[stage].send(method, path, body, headers), contract)
