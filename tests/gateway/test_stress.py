"""Small versions of the load, fault and soak benchmarks, and stages with replicas."""

import pytest

from autorel.servers import Server, addresses_of
from benchmarks.stress import FAULTS, mixed, soaking, weather
from benchmarks.traffic import ALIVE, BUSY, SAME, Traffic

ONE_WORKER = {"AUTOREL_WORKERS": "1"}


@pytest.fixture(scope="module")
def puzzles():
    return mixed(4, picture_share=0)


@pytest.fixture(scope="module")
def replicated(services, tmp_path_factory):
    """A gateway with a short queue, and its two encoders."""
    logs = tmp_path_factory.mktemp("logs")
    with Server("encoder", logs, ONE_WORKER) as first, Server("encoder", logs, ONE_WORKER) as second:
        settings = {
            "AUTOREL_ENCODER_URL": f"{first.url},{second.url}",
            "AUTOREL_STAGE_CALLS": "3",
            "AUTOREL_QUEUE": "2",
        }
        with Server("gateway", logs, addresses_of(services) | settings) as gateway:
            for server in (first, second, gateway):
                server.wait_until_ready()
            yield gateway, first, second


def test_replicas_take_turns(http, replicated, symbolic):
    gateway, *encoders = replicated
    for _ in range(6):
        http.post(f"{gateway.url}/solve", content=symbolic.path.read_bytes(), headers={"x-request-id": "in-turn"})
    assert [encoder.log.read_text().count("in-turn") for encoder in encoders] == [3, 3]


def test_under_load_every_reply_is_the_unloaded_one_or_a_refusal(replicated, puzzles):
    traffic = Traffic(replicated[0].url, puzzles, clients=16)
    traffic.send(100)
    assert traffic.outcomes.keys() == {SAME, BUSY, ALIVE}


@pytest.mark.parametrize("fault", FAULTS)
def test_losing_a_replica_loses_no_request(replicated, puzzles, fault):
    gateway, first, second = replicated
    lost = second if fault == "SIGSTOP" else first
    traffic = Traffic(gateway.url, puzzles, clients=3)
    with traffic.flowing():
        traffic.wait_for(3)
        with FAULTS[fault](lost):
            traffic.wait_for(6)
    lost.wait_until_ready()
    assert traffic.outcomes.keys() == {SAME}


@pytest.mark.parametrize(("fault", "status"), [("SIGKILL", 503), ("SIGSTOP", 504)])
def test_a_stage_that_fails_under_load_is_named_and_service_returns(services, puzzles, fault, status):
    traffic = Traffic(services["gateway"].url, puzzles, clients=4)
    weather(traffic, services["reasoner"], fault)
    assert traffic.outcomes.keys() == {SAME, f"{status} naming the reasoner"}


def test_varied_requests_leave_each_service_within_its_memory(services, puzzles):
    *_, (sent, statuses, held) = soaking(services, puzzles, requests=60, clients=2)
    assert sent == 60
    assert statuses.keys() <= {200, 415, 422}
    assert [name for name, mb in zip(services, held, strict=True) if mb > (600 if name == "observer" else 200)] == []
