"""Whatever is sent, the reply is one that the OpenAPI document describes, and never a 5XX."""

import json
from io import BytesIO
from random import Random
from urllib.parse import quote

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from PIL import Image
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from autorel.servers import STAGES

CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]
HOSTILE = '"). #include "x". é\n{"level": "error"} <b>%s'


@pytest.mark.parametrize("name", [*STAGES, "gateway"])
def test_requests_made_from_the_openapi_document(http, services, name, pytestconfig):
    schema = schemathesis.openapi.from_dict(http.get(f"{services[name].url}/openapi.json").json())
    for operation in (each.ok() for each in schema.get_all_operations()):
        if operation.tags != ["operations"]:
            fuzz(operation, services[name].url, pytestconfig.getoption("--examples"))


def fuzz(operation, url, examples):
    @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))
    @settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    def check(case):
        case.call_and_validate(base_url=url, checks=CHECKS, timeout=60, proxies={"http": ""})

    check()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF"])
def test_damaged_pictures(http, standalone, sheet, kind, pytestconfig):
    file, rng = BytesIO(), Random(kind)
    with Image.open(sheet.path) as image:
        image.reduce(8).save(file, kind)
    for _ in range(pytestconfig.getoption("--examples")):
        damaged = bytearray(file.getvalue())
        for _ in range(rng.randint(1, 4)):  # mostly in the header, which says how to read the rest
            damaged[min(int(rng.expovariate(1 / 60)), len(damaged) - 1)] = rng.randrange(256)
        response = http.post(f"{standalone.url}/solve", files={"image": bytes(damaged[: rng.choice([None, -50])])})
        assert response.status_code in (200, 413, 415, 422), response.text


def test_a_hostile_name_stays_text_in_the_reply_the_atoms_and_the_logs(http, services, symbolic):
    text = symbolic.path.read_text().replace('"size"', json.dumps(HOSTILE)).replace('"C"', json.dumps(HOSTILE))
    url = services["gateway"].url
    reply = http.post(f"{url}/solve?include=atoms", content=text).json()
    assert reply["answer"]["index"] == symbolic.answer
    assert " ".join(HOSTILE.split()) in {rule["trait"] for rule in reply["rules"]}
    assert not [line for line in reply["atoms"].splitlines() if {*'#"é'} & {*line} and not line.startswith("%")]
    http.get(f"{url}/{quote(HOSTILE)}")
    http.get(f"{url}/healthz")  # a request is logged just after its reply
    assert f"/{HOSTILE}" in [json.loads(line).get("path") for line in services["gateway"].log.read_text().splitlines()]
