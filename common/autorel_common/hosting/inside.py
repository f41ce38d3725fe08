"""A worker process from the inside, and the messages that it exchanges with its parent."""

import gc
import pickle
import signal
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from socket import socket
from typing import Any, NamedTuple, cast

from autorel_common.errors import AutorelError, StageError
from autorel_common.hosting.host import P, R

LENGTH_BYTES = 8
ALLOCATIONS_PER_COLLECTION = 20_000
"""Python's 700 would look for cycles dozens of times in one puzzle."""


class Job(NamedTuple):
    """A call that the parent waits for."""

    function: Callable[..., object]
    args: Sequence[object]
    kwargs: dict[str, Any]


class Outcome(NamedTuple):
    """How a job ended."""

    result: Any = None
    error: AutorelError | None = None

    def unwrap(self) -> Any:
        if self.error is not None:
            raise self.error
        return self.result


class _Parent:
    def __init__(self, connection: socket) -> None:
        self._connection = connection
        self._incoming = connection.makefile("rb")

    def send(self, message: object) -> None:
        self._connection.sendall(framed(message))

    def receive(self) -> Any:
        length = int.from_bytes(self._incoming.read(LENGTH_BYTES))
        return pickle.loads(self._incoming.read(length))  # an EOFError, if the parent has gone


_parent: _Parent | None = None


def live(name: str, make_stage: Callable[[], object], connection: socket) -> None:
    """A worker's whole life. It ends when the parent closes the connection, or is gone."""
    global _parent
    _parent = _Parent(connection)
    # These often go to the whole process group, while the parent still has requests to finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    gc.freeze()  # a collection that walked the libraries' objects would stall a request, and unshare their pages
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    try:
        stage, outcome = make_stage(), Outcome()
    except AutorelError as error:
        stage, outcome = None, Outcome(error=error)
    with suppress(EOFError, ConnectionError):
        _parent.send(outcome)
        while True:
            function, args, kwargs = _parent.receive()
            _parent.send(attempt(name, partial(function, stage, *args, **kwargs)))


def in_parent(function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    """Called in a worker, runs the function in a thread of the parent process, where all workers can share one GPU."""
    assert _parent
    _parent.send(partial(function, *args, **kwargs))
    return cast(R, _parent.receive().unwrap())


def entering(stage: str) -> None:
    """Tells the parent, if this is a worker, which stage to name should the job overrun."""
    if _parent:
        _parent.send(stage)


def attempt(name: str, call: Callable[[], object]) -> Outcome:
    """The result, or else one of our errors, which can be sent, with the traceback as a note."""
    try:
        return Outcome(call())
    except Exception as error:
        portable = error if isinstance(error, AutorelError) else StageError.crashed(name)
        portable.add_note(traceback.format_exc())
        return Outcome(error=portable)


def framed(message: object) -> bytes:
    """A message behind its length, as either side sends it."""
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return len(data).to_bytes(LENGTH_BYTES) + data
