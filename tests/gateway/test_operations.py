"""Probes, metrics, logs, and stages that fail."""

import json
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from urllib.parse import urlsplit

import psutil
import pytest
import torch

from autorel.servers import STAGES, Server, addresses_of

SERVICES = [*STAGES, "gateway"]


@pytest.mark.parametrize("name", SERVICES)
def test_every_service_has_probes_metrics_and_docs(http, services, name):
    for path in ("/healthz", "/readyz", "/docs"):
        assert http.get(services[name].url + path).status_code == 200
    assert (
        'autorel_request_seconds_count{route="/healthz",status="200"}' in http.get(f"{services[name].url}/metrics").text
    )


@pytest.mark.parametrize("name", SERVICES)
def test_every_schema_that_the_docs_refer_to_is_there(http, services, name):
    document = http.get(f"{services[name].url}/openapi.json")
    referred = set(re.findall(r'"#/components/schemas/([^"]+)"', document.text))
    assert {"Problem"} < referred <= document.json()["components"]["schemas"].keys()


def test_the_docs_page_loads_only_from_its_own_service(http, standalone):
    links = re.findall(r'(?:src|href)="([^"]+)"', http.get(f"{standalone.url}/docs").text)
    assert links
    assert all(link.startswith("/") and http.get(standalone.url + link).is_success for link in links)


def test_readiness_names_the_device(http, services, standalone):
    device = "cuda" if torch.cuda.is_available() else "cpu"
    for server in (services["observer"], services["gateway"], standalone):
        assert http.get(f"{server.url}/readyz").json() == {"status": "ready", "device": device}


def test_the_gateway_measures_each_stage(http, gateway, sheet):
    http.post(f"{gateway.url}/solve", content=sheet.path.read_bytes())
    metrics = http.get(f"{gateway.url}/metrics").text
    assert set(re.findall(r'autorel_stage_seconds_count\{stage="(\w+)"\}', metrics)) == set(STAGES)


@pytest.mark.parametrize("headers", [{}, {"x-request-id": "mine-1"}])
def test_one_request_id_runs_through_all_four_logs(http, services, sheet, headers):
    response = http.post(f"{services['gateway'].url}/solve", content=sheet.path.read_bytes(), headers=headers)
    identifier = headers.get("x-request-id", response.headers["x-request-id"])
    for name, server in services.items():
        http.get(f"{server.url}/healthz")  # a request is logged just after its reply
        lines = map(json.loads, server.log.read_text().splitlines())
        assert [(line["service"], line.get("status")) for line in lines if line["request_id"] == identifier] == [
            (name, 200)
        ]


@pytest.mark.parametrize("name", STAGES)
def test_a_stopped_stage_is_named_and_service_returns_with_it(http, services, sheet, name):
    url = services["gateway"].url
    services[name].stop()
    try:
        refused = http.post(f"{url}/solve", content=sheet.path.read_bytes())
        unready = http.get(f"{url}/readyz")
        alive = http.get(f"{url}/healthz")
    finally:
        services[name].start()
        services[name].wait_until_ready()
    for response in (refused, unready):
        assert (response.status_code, response.headers["retry-after"]) == (503, "1")
        assert f"The {name} cannot be reached" in response.json()["detail"]
    assert alive.status_code == 200
    assert http.post(f"{url}/solve", content=sheet.path.read_bytes()).json()["answer"]["index"] == sheet.answer


def test_a_frozen_stage_and_a_wrong_address_are_named(http, services, sheet, symbolic, tmp_path):
    settings = {**addresses_of(services), "AUTOREL_OBSERVER_URL": services["encoder"].url, "AUTOREL_DEADLINE_S": "2"}
    with Server("gateway", tmp_path, settings) as gateway:
        gateway.wait_until_ready()
        misdirected = http.post(f"{gateway.url}/solve", content=sheet.path.read_bytes())
        services["encoder"].process.send_signal(signal.SIGSTOP)
        try:
            frozen = http.post(f"{gateway.url}/solve", content=symbolic.path.read_bytes())
            unsent = http.post(f"{gateway.url}/solve", content=bytes(30 << 20))  # more than the sockets hold
        finally:
            services["encoder"].process.send_signal(signal.SIGCONT)
    assert (misdirected.status_code, frozen.status_code, unsent.status_code) == (502, 504, 504)
    assert all("The observer" in response.json()["detail"] for response in (misdirected, unsent))
    assert "The encoder" in frozen.json()["detail"]


def test_a_deadline_that_passes_in_a_later_stage_is_blamed_on_it(http, services, mock, symbolic, tmp_path):
    def slow(seconds):
        class Stage(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.end_headers()
                self.wfile.write(b"{}")

            def do_POST(self):
                self.rfile.read(int(self.headers["content-length"]))
                time.sleep(seconds)
                self.do_GET()

        return mock(Stage)

    settings = {"AUTOREL_ENCODER_URL": slow(2.5), "AUTOREL_REASONER_URL": slow(4), "AUTOREL_DEADLINE_S": "3"}
    with Server("gateway", tmp_path, addresses_of(services) | settings) as gateway:
        gateway.wait_until_ready()
        response = http.post(f"{gateway.url}/solve", content=symbolic.path.read_bytes())
    assert (response.status_code, response.json()["detail"][:26]) == (504, "The reasoner took over 3 s")


def test_sigterm_does_not_wait_for_an_endless_upload(tmp_path):
    with Server("gateway", tmp_path, {"AUTOREL_DEADLINE_S": "0.5"}) as gateway:
        while not any(each.status == psutil.CONN_LISTEN for each in gateway.processes()[0].net_connections()):
            time.sleep(0.05)
        with socket.create_connection(("127.0.0.1", urlsplit(gateway.url).port)) as connection, suppress(OSError):
            connection.sendall(b"POST /solve HTTP/1.1\r\nhost: x\r\nexpect: 100-continue\r\n")
            connection.sendall(b"content-length: 9999999\r\n\r\n")
            connection.recv(1024)
            gateway.process.terminate()
            for _ in range(100):  # fast enough to be waited for, were the gateway not stopping
                connection.sendall(bytes(5000))
                time.sleep(0.1)
            pytest.fail("the gateway is still reading")
        assert gateway.process.wait(10) == 0


def test_a_reply_that_the_next_stage_cannot_read_is_blamed_on_its_sender(http, services, mock, tmp_path):
    class OtherVersion(BaseHTTPRequestHandler):
        def do_GET(self):
            self.rfile.read(int(self.headers["content-length"]))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"{}")

        do_POST = do_GET

    with Server("gateway", tmp_path, addresses_of(services) | {"AUTOREL_OBSERVER_URL": mock(OtherVersion)}) as gateway:
        gateway.wait_until_ready()
        response = http.post(f"{gateway.url}/solve", content=b"a picture")
    assert response.status_code == 502
    assert "The observer sent an unexpected reply" in response.json()["detail"]


def test_sigterm_finishes_the_request_in_flight_and_leaves_no_process(symbolic, tmp_path):
    body = symbolic.path.read_bytes()
    head = f"POST /encode HTTP/1.1\r\nhost: x\r\nexpect: 100-continue\r\ncontent-length: {len(body)}\r\n\r\n"
    with Server("encoder", tmp_path, {"AUTOREL_WORKERS": "1"}) as encoder:
        encoder.wait_until_ready()
        processes = encoder.processes()
        with socket.create_connection(("127.0.0.1", urlsplit(encoder.url).port), timeout=60) as connection:
            connection.sendall(head.encode())
            assert b"100 Continue" in connection.recv(1024)
            for process in processes:
                process.terminate()
            connection.sendall(body)
            assert connection.makefile("rb").read().startswith(b"HTTP/1.1 200")
    assert encoder.process.returncode == 0
    psutil.wait_procs(processes, 3)
    assert not [each for each in processes if each.is_running() and each.status() != psutil.STATUS_ZOMBIE]


def test_a_service_that_cannot_warm_up_ends_and_says_why(tmp_path):
    with Server("observer", tmp_path, {"AUTOREL_WEIGHTS": str(tmp_path / "absent")}) as observer:
        assert observer.process.wait(120) != 0
    assert "absent" in observer.log.read_text()


def test_only_the_observer_loads_the_picture_libraries():
    code = (
        "import sys, autorel_gateway.app, autorel_encoder.app, autorel_reasoner.app;"
        "print(*{'torch', 'cv2', 'PIL'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []
