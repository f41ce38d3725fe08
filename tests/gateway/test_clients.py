"""The Python clients in forks, behind proxies and over TLS; and files with several puzzles, by every way in."""

import json
import shutil
import ssl
import subprocess
import sys
from base64 import b64decode
from http.server import BaseHTTPRequestHandler
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

import autorel
from autorel.cli import app
from autorel_common.errors import BusyError, DeadlineError, TooLargeError, UnavailableError
from autorel_lab.puzzles import Settings, make_puzzle

FORKING = """
import asyncio, json, multiprocessing, sys
import autorel, torch

url, sheet, symbolic = sys.argv[1:]
client, async_client, puzzle = autorel.Client(url), autorel.AsyncClient(url), json.load(open(symbolic))

def turned(by):
    return {**puzzle, "options": puzzle["options"][by % 4 :] + puzzle["options"][: by % 4]}

def remotely(by):
    return [client.solve(turned(by)).answer.index, asyncio.run(async_client.solve(turned(by))).answer.index]

def locally(path):
    return autorel.solve(path).answer.index

torch.set_num_threads(2)
torch.ones(1 << 20).exp()  # starts OpenMP's threads
locally(sheet), remotely(0)
with multiprocessing.get_context("fork").Pool(4) as pool:
    jobs = [pool.map_async(remotely, range(16), 1), pool.map_async(locally, [sheet])]
    sent = pool.apply(client.solve, [turned(1)]).answer.index
    print(json.dumps([*(job.get(60) for job in jobs), sent]))
"""


def test_forks_get_their_own_answers(standalone, sheet, symbolic):
    output = subprocess.check_output([sys.executable, "-c", FORKING, standalone.url, sheet.path, symbolic.path])
    keys = [(symbolic.answer - 1 - by) % 4 + 1 for by in range(16)]
    assert json.loads(output) == [[[key, key] for key in keys], [sheet.answer], keys[1]]


def proxy(status, body):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            Handler.received = self.rfile.read(int(self.headers["content-length"]))
            self.send_response(status)
            self.send_header("content-type", "application/problem+json" if body == b"{}" else "text/html")
            self.end_headers()
            self.wfile.write(body)

    return Handler


@pytest.mark.parametrize("body", [b"<h1>No</h1>", b"{}"])
@pytest.mark.parametrize(
    ("status", "error"), [(413, TooLargeError), (429, BusyError), (503, UnavailableError), (504, DeadlineError)]
)
def test_a_proxys_refusal_is_told_as_it_is(mock, symbolic, status, error, body):
    with autorel.Client(mock(proxy(status, body))) as client, pytest.raises(error, match=f"proxy .* answered {status}"):
        client.solve(symbolic.path)


def test_an_image_is_sent_compressed(mock, sheet):
    handler = proxy(413, b"")
    with autorel.Client(mock(handler)) as client, pytest.raises(TooLargeError):
        client.solve(Image.open(sheet.path))
    assert len(handler.received) < 2 * sheet.path.stat().st_size


@pytest.mark.skipif(not shutil.which("openssl"), reason="the certificate is made with openssl")
def test_a_private_authority_is_trusted_once_it_is_named(mock, symbolic, tmp_path, monkeypatch):
    making = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out ca.pem -subj /CN=test -addext"
    subprocess.run([*making.split(), "subjectAltName=IP:127.0.0.1"], cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "ca.pem", tmp_path / "key.pem")
    url = mock(proxy(200, autorel.solve(symbolic.path).model_dump_json().encode()), context)
    command = [sys.executable, "-m", "autorel", "solve", symbolic.path, "--url", url]
    assert "CERTIFICATE_VERIFY_FAILED" in subprocess.run(command, capture_output=True, text=True).stderr
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    assert f"option {symbolic.answer}" in subprocess.check_output(command, text=True)


@pytest.fixture(scope="module")
def booklet(tmp_path_factory):
    """A PDF of a blank page and two puzzles, and their keys."""
    puzzles = [make_puzzle(seed, Settings(families=("latin-square",), difficulty=1)) for seed in (1, 2)]
    assert puzzles[0].answer != puzzles[1].answer
    path, pages = tmp_path_factory.mktemp("booklet") / "booklet.pdf", [each.sheet().image for each in puzzles]
    Image.new("RGB", (600, 400), "white").save(path, save_all=True, append_images=pages, quality=95)
    return path, [each.answer for each in puzzles]


def test_the_api_counts_the_puzzles_and_solves_the_one_that_is_chosen(http, gateway, booklet, symbolic):
    file, keys, url = booklet[0].read_bytes(), booklet[1], f"{gateway.url}/solve"
    problem = http.post(url, content=file).json()
    assert (problem["status"], problem["puzzles"]) == (422, 2)
    assert http.post(f"{url}?puzzle=1", content=file).json()["answer"]["index"] == keys[0]
    assert http.post(url, files={"image": file}, data={"puzzle": 2}).json()["answer"]["index"] == keys[1]
    assert "no puzzle 2" in http.post(f"{url}?puzzle=2", content=symbolic.path.read_bytes()).json()["detail"]


def test_the_command_line_solves_them_all_and_draws_each_on_its_page(services, booklet, tmp_path):
    (path, keys), command = booklet, ["solve", str(booklet[0]), "--json", "--url", services["gateway"].url]
    lines = map(json.loads, CliRunner().invoke(app, [*command, "--save", str(tmp_path)]).stdout.splitlines())
    assert [(line["puzzle"], line["answer"]["index"]) for line in lines] == list(enumerate(keys, 1))
    assert json.loads(CliRunner().invoke(app, [*command, "--puzzle=2"]).stdout)["answer"]["index"] == keys[1]
    second = make_puzzle(2, Settings(families=("latin-square",), difficulty=1)).sheet().image
    second.save(tmp_path / "alone.pdf", quality=95)
    with autorel.Client(services["gateway"].url) as client:
        alone = client.solve(tmp_path / "alone.pdf").annotated()
    assert np.array_equal(alone, Image.open(tmp_path / f"{path.stem}.puzzle-2.answer.png"))


def test_the_preview_is_of_the_page_with_the_puzzle(http, gateway, sheet):
    file = BytesIO()
    Image.new("RGB", (60, 40), "white").save(file, "TIFF", save_all=True, append_images=[Image.open(sheet.path)])
    png = b64decode(http.post(f"{gateway.url}/preview", content=file.getvalue()).json()["png"])
    assert np.array_equal(Image.open(BytesIO(png)), Image.open(sheet.path))


def test_an_observation_is_a_puzzle_too(gateway, sheet):
    with autorel.Client(gateway.url) as client:
        observation = client.solve(sheet.path, include=["observation"]).observation
        assert client.solve(observation).answer.label == sheet.label
        assert client.audit(observation, key=sheet.label).key == sheet.answer
