"""Runs the services as child processes on free loopback ports: for the demo, the benchmarks and the tests."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

import httpx
import psutil

from autorel_common.errors import UnavailableError

STAGES = ("observer", "encoder", "reasoner")
START_S = 180
POLL_S = 0.05
LOG_TAIL = 2000
INHERITED: Mapping[str, str] = {}
"""No settings but those of this process."""


class Server:
    """One `autorel serve`, of a single service or, with none named, of everything. It logs to a file in `logs`."""

    def __init__(self, service: str | None, logs: Path, environment: Mapping[str, str] = INHERITED) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.name = service or "gateway"
        self.url = f"http://127.0.0.1:{port}"
        self.log = logs / f"{self.name}-{port}.log"
        self._command = [sys.executable, "-m", "autorel", "serve", *filter(None, [service]), "--port", str(port)]
        self._environment = {**os.environ, **environment}

    def start(self) -> None:
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self._command, env=self._environment, stdout=log, stderr=log)

    def wait_until_ready(self) -> None:
        give_up = time.monotonic() + START_S
        with httpx.Client(trust_env=False) as client:
            while self.process.poll() is None and time.monotonic() < give_up:
                with suppress(httpx.TransportError):
                    if client.get(f"{self.url}/readyz").is_success:
                        return
                time.sleep(POLL_S)
        raise UnavailableError(f"The {self.name} did not start. Its log ends:\n{self.log.read_text()[-LOG_TAIL:]}")

    def processes(self) -> list[psutil.Process]:
        front = psutil.Process(self.process.pid)
        return [front, *front.children(recursive=True)]

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


@contextmanager
def four_services(logs: Path, environment: Mapping[str, str] = INHERITED) -> Iterator[dict[str, Server]]:
    """The three stages and a gateway in front of them, by name, all ready."""
    with ExitStack() as running:
        servers = {stage: running.enter_context(Server(stage, logs, environment)) for stage in STAGES}
        servers["gateway"] = running.enter_context(Server("gateway", logs, {**environment, **addresses_of(servers)}))
        for server in servers.values():
            server.wait_until_ready()
        yield servers


def addresses_of(servers: Mapping[str, Server]) -> dict[str, str]:
    """The settings that point a gateway at these stages."""
    return {f"AUTOREL_{stage.upper()}_URL": servers[stage].url for stage in STAGES}
