"""What the gateway serves for the page, in both of its arrangements."""

from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image
from pillow_heif import from_pillow

from autorel_common.pictures import Pictures
from autorel_gateway import pipeline
from autorel_gateway.page import STATIC
from autorel_lab.page_assets import EXAMPLES, outlines_script


@pytest.fixture(params=["standalone", "four services"])
def url(request):
    if request.param == "standalone":
        return request.getfixturevalue("standalone").url
    return request.getfixturevalue("services")["gateway"].url


def picture_of(response):
    return Image.open(BytesIO(b64decode(response.raise_for_status().json()["png"])), formats=["PNG"])


@pytest.mark.parametrize("path", ["/", "/static/index.html", "/static/scripts/main.js"])
def test_the_page_has_a_strict_policy(http, url, path):
    policy = http.get(url + path).raise_for_status().headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy


def test_a_missing_file_is_a_problem(http, url):
    assert http.get(f"{url}/static/missing.js").json()["status"] == 404


def test_a_practice_puzzle_follows_from_its_seed_and_difficulty(http, url):
    first, again, harder = (http.get(f"{url}/practice?seed=5&difficulty={level}") for level in (1, 1, 3))
    assert first.json() == again.json() != harder.json()
    assert 1 <= first.json()["answer"] <= 4
    assert picture_of(first).width > 500


def test_an_unknown_difficulty_is_refused(http, url):
    problem = http.get(f"{url}/practice?seed=5&difficulty=4").json()
    assert problem["status"] == 422
    assert "`difficulty`" in problem["detail"]


def test_a_phone_photo_gets_a_preview(http, url):
    file = BytesIO()
    from_pillow(Image.new("RGB", (96, 64), (200, 30, 30))).save(file)
    preview = picture_of(http.post(f"{url}/preview", content=file.getvalue()))
    assert preview.size == (96, 64)
    assert preview.getpixel((9, 9)) == pytest.approx((200, 30, 30), abs=6)


def test_what_is_no_picture_gets_no_preview(http, url):
    assert http.post(f"{url}/preview", content=b"a shopping list").status_code == 415


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_is_shown_and_solved(stages, name):
    assert f"static/examples/{name}.png" in (STATIC / "index.html").read_text()
    reply = pipeline.solve(stages, Pictures(image=(STATIC / "examples" / f"{name}.png").read_bytes()), "ranked")
    assert reply.answer.index == EXAMPLES[name].answer


def test_the_page_sketches_the_shapes_that_the_observer_names():
    assert (STATIC / "scripts" / "outlines.js").read_text() == outlines_script()
