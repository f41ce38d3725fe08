from contextlib import ExitStack
from http.server import ThreadingHTTPServer
from threading import Thread

import pytest


@pytest.fixture(params=["four services", "autorel serve"])
def gateway(request):
    """The gateway in each of its arrangements."""
    if request.param == "four services":
        return request.getfixturevalue("services")["gateway"]
    return request.getfixturevalue("standalone")


@pytest.fixture
def mock():
    """Starts a server on loopback with a handler of `http.server`, and gives its address."""
    with ExitStack() as running:

        def start(handler, tls=None):
            server = running.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
            if tls:
                server.socket = tls.wrap_socket(server.socket, server_side=True)
            Thread(target=server.serve_forever, daemon=True).start()
            running.callback(server.shutdown)
            return f"http{'s' if tls else ''}://127.0.0.1:{server.server_port}"

        yield start
