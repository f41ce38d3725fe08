"""Calls to one stage, spread over its replicas.

A stage's work has no side effects, so a call that one replica fails is simply made again on another.
"""

import math
import socket
import threading
import time
from collections import deque
from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTP_PORT, HTTPS_PORT, HTTPConnection, HTTPException, HTTPResponse
from multiprocessing.connection import wait

import httpx

from autorel_common.calls import CONNECT_S, KEEP_ALIVE_S, tls, unreachable
from autorel_common.errors import AutorelError, DeadlineError
from autorel_common.service.dispatcher import work_began

LOOK_UP_S = 1
"""How long the addresses behind a name are trusted, and so how soon a new replica gets work."""
SHUN_S = 5
"""For this long after a failure, a replica is tried only when the others fail too."""
QUIET_S = 1
"""A replica that is this late is asked whether it is alive: a busy one says so, a frozen one cannot."""
PROBE_S = 2
REPROBE_S = 0.25
"""Each call waits this long to learn that a frozen replica is frozen still."""
PIECE = 256 << 10


class Replicas:
    """Every address that the stage's URLs resolve to. Threads may share it."""

    def __init__(self, stage: str, urls: list[str], deadline_s: float) -> None:
        self._stage = stage
        self._urls = [httpx.URL(url) for url in urls]
        self._deadline_s = deadline_s
        self._lock = threading.Lock()
        self._replicas: dict[tuple[httpx.URL, str], _Replica] = {}
        self._looked_up = -math.inf

    def send(self, method: str, path: str, body: bytes, headers: dict[str, str]) -> httpx.Response:
        """The first reply that is not a refusal, or else the last refusal or failure. Stages share one deadline."""
        give_up = work_began.get(time.monotonic()) + self._deadline_s
        untried = self._current()
        while True:
            with self._lock:
                replica = min(untried, key=_Replica.rank)
                replica.calls += 1
                replica.chosen = time.monotonic()
            untried.remove(replica)
            try:
                response = replica.send(method, path, body, headers, give_up)
                if response.status_code != HTTPStatus.SERVICE_UNAVAILABLE or not untried:
                    return response
            except _OverrunError:
                raise DeadlineError.overran(self._stage, self._deadline_s) from None
            except (OSError, HTTPException) as error:
                replica.failed = time.monotonic()
                if not untried or replica.failed > give_up:
                    raise self._worded(error) from error
            finally:
                with self._lock:
                    replica.calls -= 1

    def _current(self) -> list["_Replica"]:
        if not self._replicas or time.monotonic() > self._looked_up + LOOK_UP_S:
            self._looked_up = time.monotonic()
            self._look_up()
        return list(self._replicas.values())

    def _look_up(self) -> None:
        """A name that does not resolve keeps its last addresses."""
        found: dict[tuple[httpx.URL, str], _Replica] = {}
        for url in self._urls:
            places = [place for place in self._replicas if place[0] == url]
            with suppress(OSError):
                places = [(url, str(each[4][0])) for each in socket.getaddrinfo(url.host, 0, type=socket.SOCK_STREAM)]
            found |= {place: self._replicas.get(place) or _Replica(*place) for place in places}
        if not found:
            raise unreachable(self._stage, "its name is not known")
        self._replicas = found

    def _worded(self, error: Exception) -> AutorelError:
        if isinstance(error, _SilenceError):
            return DeadlineError.silent(self._stage)
        return unreachable(self._stage, str(error) or type(error).__name__)


class _SilenceError(OSError):
    """The replica took the connection, and then did not answer."""


class _OverrunError(OSError):
    """The deadline passed while the replica was alive and at work."""


class _Replica:
    """One address, with its kept-alive connections. They are `http.client`'s, which take a third of httpx's time."""

    def __init__(self, url: httpx.URL, address: str) -> None:
        self.calls = 0
        self.chosen = self.failed = -math.inf
        self._url = url
        self._address = (address, url.port or (HTTPS_PORT if url.scheme == "https" else HTTP_PORT))
        self._prefix = url.path.rstrip("/")
        self._idle: deque[tuple[HTTPConnection, float]] = deque()
        self._frozen = False

    def rank(self) -> tuple[bool, int, float]:
        """The least goes first: one that works, has the fewest calls in hand, and has waited longest for its turn."""
        return time.monotonic() < self.failed + SHUN_S, self.calls, self.chosen

    def send(self, method: str, path: str, body: bytes, headers: dict[str, str], give_up: float) -> httpx.Response:
        if self._frozen:
            self._probe(REPROBE_S)
        connection = self._kept_alive() or self._connect(CONNECT_S)
        try:
            connection.sock.settimeout(QUIET_S + PROBE_S)  # for each piece: a stage reads a body before it queues it
            pieces = (body[start : start + PIECE] for start in range(0, len(body), PIECE))
            connection.request(method, self._prefix + path, pieces, {**headers, "content-length": str(len(body))})
            reply = self._reply(connection, give_up)
            response = httpx.Response(reply.status, headers=reply.getheaders(), content=reply.read())
        except (OSError, HTTPException) as error:
            connection.close()
            self._frozen = isinstance(error, TimeoutError | _SilenceError)
            raise _SilenceError if self._frozen else error from None
        if not reply.will_close:
            self._idle.append((connection, time.monotonic()))
        return response

    def _reply(self, connection: HTTPConnection, give_up: float) -> HTTPResponse:
        while not wait([connection.sock], QUIET_S):
            if time.monotonic() > give_up:
                raise _OverrunError
            self._probe(PROBE_S)
        connection.sock.settimeout(max(give_up - time.monotonic(), QUIET_S))  # over TLS, what came may be no reply yet
        return connection.getresponse()

    def _probe(self, patience_s: float) -> None:
        """One that refuses the connection is not frozen: it may be finishing its calls before it stops."""
        try:
            with closing(self._connect(patience_s)) as connection:
                connection.request("GET", f"{self._prefix}/healthz")
                connection.getresponse().read()
        except TimeoutError:
            raise _SilenceError from None
        except (OSError, HTTPException):
            pass
        self._frozen = False

    def _kept_alive(self) -> HTTPConnection | None:
        with suppress(IndexError):
            while True:
                connection, since = self._idle.popleft()
                closed_by_peer = wait([connection.sock], 0)
                if time.monotonic() < since + KEEP_ALIVE_S and not closed_by_peer:
                    return connection
                connection.close()
        return None

    def _connect(self, timeout_s: float) -> HTTPConnection:
        """To this address, while the Host header and the certificate go by the URL's name."""
        connection = HTTPConnection(self._url.host, self._address[1])
        connection.sock = socket.create_connection(self._address, timeout_s)
        connection.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        if self._url.scheme == "https":
            connection.sock = tls().wrap_socket(connection.sock, server_hostname=self._url.host)
        return connection
