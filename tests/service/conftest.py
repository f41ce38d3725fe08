from contextlib import ExitStack
from functools import partial

import pytest
from anyio.from_thread import start_blocking_portal

from autorel_common.hosting.workers import Workers
from autorel_common.settings import Settings


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def hosted():
    """Starts workers with a stage, one unless told, and gives their `call` as a plain function."""
    with start_blocking_portal() as loop, ExitStack() as hosts:

        def start(make_stage, workers=1, **settings):
            host = Workers("stage", make_stage, Settings(workers=workers, **settings))
            hosts.callback(loop.call, host.close)
            loop.call(host.start)
            return partial(loop.call, host.call)

        yield start
