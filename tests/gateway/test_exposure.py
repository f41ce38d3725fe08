"""What a gateway needs once others can reach it: an API key, and traces."""

from http.server import BaseHTTPRequestHandler

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from autorel import Client
from autorel.servers import Server, addresses_of
from autorel_common.errors import UnauthorizedError

KEY = "open-sesame"


@pytest.fixture(scope="module")
def locked(services, tmp_path_factory):
    settings = addresses_of(services) | {"AUTOREL_API_KEY": KEY}
    with Server("gateway", tmp_path_factory.mktemp("logs"), settings) as gateway:
        gateway.wait_until_ready()
        yield gateway


@pytest.mark.parametrize("header", [None, "Bearer guess", f"Basic {KEY}", "Bearer é".encode()])
def test_every_route_that_does_work_wants_the_key(http, locked, header):
    paths = http.get(f"{locked.url}/openapi.json").json()["paths"]
    routes = [(method, path) for path, methods in paths.items() for method in methods]
    replies = {
        path: http.request(method, locked.url + path, headers=header and {"authorization": header})
        for method, path in routes
    }
    assert {path for path, reply in replies.items() if reply.status_code != 401} == {"/healthz", "/readyz", "/metrics"}
    assert replies["/solve"].headers["www-authenticate"] == "Bearer"
    assert http.get(locked.url).status_code == 200


def test_the_client_takes_the_key_from_the_environment_and_no_log_shows_it(locked, symbolic, monkeypatch):
    with Client(locked.url) as client, pytest.raises(UnauthorizedError, match="AUTOREL_API_KEY"):
        client.solve(symbolic.path)
    monkeypatch.setenv("AUTOREL_API_KEY", KEY)
    with Client(locked.url) as client:
        assert client.solve(symbolic.path).answer.index == symbolic.answer
    assert KEY not in locked.log.read_text()


@pytest.fixture
def collector(mock):
    """The address of an OTLP collector, and the spans that it has been sent, each with its service's name."""
    spans = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            export = ExportTraceServiceRequest.FromString(self.rfile.read(int(self.headers["content-length"])))
            for batch in export.resource_spans:
                service = attributes(batch.resource)["service.name"].string_value
                spans.extend((service, span) for scope in batch.scope_spans for span in scope.spans)
            self.send_response(200)
            self.end_headers()

    return mock(Handler), spans


def attributes(message):
    return {each.key: each.value for each in message.attributes}


def test_one_trace_runs_through_the_services(http, services, collector, symbolic, tmp_path, monkeypatch):
    monkeypatch.delenv("OTEL_SERVICE_NAME", raising=False)
    endpoint, spans = collector
    traced = {"OTEL_EXPORTER_OTLP_ENDPOINT": endpoint, "AUTOREL_WORKERS": "1", "no_proxy": "*"}
    with Server("encoder", tmp_path, traced) as encoder, Server("reasoner", tmp_path, traced) as reasoner:
        addresses = addresses_of({**services, "encoder": encoder, "reasoner": reasoner})
        with Server("gateway", tmp_path, traced | addresses) as gateway:
            gateway.wait_until_ready()
            http.post(f"{gateway.url}/solve", content=symbolic.path.read_bytes(), headers={"x-request-id": "mine"})
    assert sorted((service, span.name) for service, span in spans) == [
        ("autorel-encoder", "POST /encode"),
        ("autorel-gateway", "POST /solve"),
        ("autorel-reasoner", "POST /reason"),
    ]
    root = dict(spans)["autorel-gateway"]
    assert {(span.trace_id, span.parent_span_id) for _, span in spans if span != root} == {
        (root.trace_id, root.span_id)
    }
    assert {attributes(span)["autorel.request_id"].string_value for _, span in spans} == {"mine"}
    assert attributes(root)["autorel.reasoner_ms"].double_value > 0
