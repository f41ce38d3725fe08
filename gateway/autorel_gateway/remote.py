"""The stages as services of their own."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from httpx import Response
from opentelemetry import propagate
from pydantic import BaseModel

from autorel_common.calls import JSON, body_of, raise_if_failed, reply_of
from autorel_common.documents import M, excess
from autorel_common.encoding import Encoding
from autorel_common.errors import TooLargeError, UnreadableError
from autorel_common.fingerprint import FINGERPRINT_HEADER
from autorel_common.observation import Look, Observation
from autorel_common.pictures import Pictures
from autorel_common.puzzle import Puzzle
from autorel_common.service.drawing import Drawing, Exercise
from autorel_common.service.logs import REQUEST_ID_HEADER, request_id
from autorel_common.service.shell import Readiness
from autorel_common.settings import Settings
from autorel_common.solution import Mode, Solution
from autorel_gateway.pipeline import Sealed
from autorel_gateway.replicas import Replicas

BYTES = {"content-type": "application/octet-stream"}


class RemoteStages:
    def __init__(self, settings: Settings) -> None:
        urls = {"observer": settings.observer_url, "encoder": settings.encoder_url, "reasoner": settings.reasoner_url}
        self._stages = {name: Replicas(name, list(map(str, each)), settings.deadline_s) for name, each in urls.items()}

    def observe(self, pictures: Pictures, look: Look) -> Sealed[Observation]:
        return self._call("observer", "POST", f"/observe?look={look}", Observation, **body_of(pictures))

    def encode(self, source: Observation | Sealed[Observation] | Puzzle) -> Sealed[Encoding]:
        return self._post("encoder", "/encode", source, Encoding)

    def reason(self, encoding: Encoding | Sealed[Encoding], mode: Mode) -> Solution:
        return self._post("reasoner", f"/reason?mode={mode}", encoding, Solution).open()

    def exercise(self, seed: int, difficulty: int) -> Exercise:
        return self._call("observer", "GET", f"/practice?seed={seed}&difficulty={difficulty}", Exercise).open()

    def preview(self, file: bytes) -> Drawing:
        return self._call("observer", "POST", "/preview", Drawing, file).open()

    def readiness(self) -> Readiness:
        """The observer's, if each stage has a replica that is ready; else the error of the first that has none."""
        replies = {stage: self._send(stage, "GET", "/readyz") for stage in self._stages}
        states = {stage: reply_of(stage, reply, Readiness) for stage, reply in replies.items()}
        fingerprints = "".join(reply.headers.get(FINGERPRINT_HEADER, "") for reply in replies.values())
        return Readiness(device=states["observer"].device, stages=fingerprints)

    def _post(self, stage: str, path: str, message: BaseModel | Sealed[Any], contract: type[M]) -> Sealed[M]:
        if isinstance(message, BaseModel):
            return self._call(stage, "POST", path, contract, **body_of(message))
        try:
            return self._call(stage, "POST", path, contract, message.json, {"content-type": JSON})
        except (UnreadableError, TooLargeError):
            if how := excess(message.json):
                raise TooLargeError(
                    f"What the {stage} must be sent for this puzzle {how}. "
                    "Send a smaller one, or use `autorel serve`, whose stages share a process."
                ) from None
            message.open()  # if this fails too, the fault is not the user's but that of the stage before
            raise

    def _call(
        self,
        stage: str,
        method: str,
        path: str,
        contract: type[M],
        content: bytes = b"",
        headers: Mapping[str, str] = BYTES,
    ) -> Sealed[M]:
        response = self._send(stage, method, path, content, headers)
        return Sealed(response.content, partial(reply_of, stage, response, contract))

    def _send(
        self, stage: str, method: str, path: str, content: bytes = b"", headers: Mapping[str, str] = BYTES
    ) -> Response:
        traced = {**headers, REQUEST_ID_HEADER: request_id.get() or ""}
        propagate.inject(traced)
        response = self._stages[stage].send(method, path, content, traced)
        raise_if_failed(stage, response)
        return response
