"""The bounded queue in front of a stage. The stage here is an event, which jobs wait for."""

import asyncio
from threading import Event

import httpx
import pytest
from fastapi import Request

from autorel_common.errors import BusyError, DeadlineError
from autorel_common.hosting.host import Resident
from autorel_common.service.bodies import read_body
from autorel_common.service.dispatcher import Dispatcher
from autorel_common.service.shell import create_service
from autorel_common.settings import Settings

PATIENCE_S = 30


pytestmark = pytest.mark.anyio


def client_of(dispatcher, job):
    app = create_service(dispatcher, "A service under test.")

    @app.get("/work")
    async def work() -> bool:
        return await dispatcher.run(job)

    return httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://service")


async def test_a_full_service_refuses_at_once_and_stays_alive():
    done = Event()
    dispatcher = Dispatcher("stage", Resident(done, 1), 1, Settings(queue=2))
    async with dispatcher.running(), client_of(dispatcher, lambda event: event.wait(PATIENCE_S)) as client:
        requests = [asyncio.create_task(client.get("/work")) for _ in range(4)]
        refused = await next(asyncio.as_completed(requests))
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
        assert (await client.get("/healthz")).status_code == 200
        done.set()
        assert sorted(reply.status_code for reply in await asyncio.gather(*requests)) == [200, 200, 200, 503]
        assert (await client.get("/work")).status_code == 200


async def test_a_cold_service_is_alive_but_not_ready_and_early_work_waits():
    warm, host = asyncio.Event(), Resident(True, 1)
    host.start = warm.wait
    dispatcher = Dispatcher("stage", host, 1, Settings())
    async with dispatcher.running(), client_of(dispatcher, bool) as client:
        early = asyncio.create_task(client.get("/work"))
        assert (await client.get("/healthz")).status_code == 200
        assert (await client.get("/readyz")).status_code == 503
        warm.set()
        assert (await early).json() is True
        assert (await client.get("/readyz")).status_code == 200


async def test_neither_working_nor_waiting_outlasts_the_deadline():
    done = Event()
    dispatcher = Dispatcher("stage", Resident(done, 1), 1, Settings(deadline_s=0.5))
    async with dispatcher.running():
        jobs = [dispatcher.run(Event.wait, PATIENCE_S) for _ in range(2)]
        outcomes = await asyncio.gather(*jobs, return_exceptions=True)
        done.set()
    assert [type(outcome) for outcome in outcomes] == [DeadlineError, BusyError]


async def test_a_bug_is_a_problem_that_gives_nothing_away():
    dispatcher = Dispatcher("stage", Resident({}, 1), 1, Settings())
    async with dispatcher.running(), client_of(dispatcher, lambda stage: stage["secret"]) as client:
        response = await client.get("/work")
    assert (response.status_code, response.headers["content-type"]) == (500, "application/problem+json")
    assert "The stage hit a bug" in response.text
    assert "secret" not in response.text


def uploader(settings):
    app = create_service(Dispatcher("stage", Resident({}, 1), 1, settings), "A service under test.")

    @app.post("/size")
    async def size(request: Request) -> int:
        return len(await read_body(request))

    return httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://service")


async def megabyte_until(finish):
    yield bytes(1 << 20)
    await finish.wait()


async def test_uploads_held_at_once_are_bounded_in_size():
    finish = asyncio.Event()
    async with uploader(Settings(max_body_mb=1)) as client:
        uploads = [asyncio.create_task(client.post("/size", content=megabyte_until(finish))) for _ in range(3)]
        assert "too many large uploads" in (await next(asyncio.as_completed(uploads))).text
        finish.set()
        assert sorted(reply.status_code for reply in await asyncio.gather(*uploads)) == [200, 200, 503]
        assert (await client.post("/size", content=megabyte_until(finish))).json() == 1 << 20


async def test_an_upload_that_stalls_is_given_up():
    async with uploader(Settings(deadline_s=0.1)) as client:
        assert "stopped arriving" in (await client.post("/size", content=megabyte_until(asyncio.Event()))).text


async def test_an_upload_that_trickles_is_given_up_and_one_that_keeps_pace_is_not():
    async def pieces(size):
        for _ in range(20):
            yield bytes(size)
            await asyncio.sleep(0.05)

    async with uploader(Settings(deadline_s=0.5)) as client:
        assert "too slowly" in (await client.post("/size", content=pieces(1))).text
        assert (await client.post("/size", content=pieces(5000))).json() == 100_000
