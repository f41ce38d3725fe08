"""Bad input gets a problem that names the cause, and harms no later request."""

import json
import socket
from io import BytesIO
from urllib.parse import urlsplit

import pytest
from PIL import Image, ImageDraw

JSON = {"content-type": "application/json"}
CELL = [{"size": 1}]


def no_puzzle():
    picture, file = Image.new("RGB", (400, 300), "white"), BytesIO()
    ImageDraw.Draw(picture).ellipse((100, 50, 300, 250), "orange")
    picture.save(file, "PNG")
    return file.getvalue()


def form(**files):
    return {"files": {field: ("file", data) for field, data in files.items()}}


BAD = {
    "no body": ({}, 422, "body is empty"),
    "an empty file": (form(image=b""), 422, "empty"),
    "no picture": (form(image=b"Dear reader,"), 415, "not a picture"),
    "no picture as the body": ({"content": b"<html>[1]</html>"}, 415, "not a picture"),
    "a cut-off PDF": ({"content": b"%PDF-1.7"}, 422, "cut off"),
    "JSON after a comment": ({"content": b'// mine\n{"grid": []}'}, 422, "JSON is malformed"),
    "JSON in a shell's quotes": ({"content": b"'{grid: []}'"}, 422, "JSON is malformed"),
    "YAML": ({"content": b"grid:\n- - null"}, 422, "JSON is malformed"),
    "a cut-off picture": (form(image=no_puzzle()[:600]), 422, "cut off"),
    "no puzzle": (form(image=no_puzzle()), 422, "No matrix"),
    "a misnamed field": (form(file=no_puzzle()), 422, "unknown field, `file`"),
    "options alone": (form(options=no_puzzle()), 422, "it has 1 `options`"),
    "two puzzles": (form(image=no_puzzle(), matrix=no_puzzle()), 422, "not one puzzle"),
    "a file's name for a file": ({"files": {"image": (None, "sheet.png")}}, 422, "image=@FILE"),
    "rows in words": ({**form(cells=no_puzzle()), "data": {"rows": "three"}}, 422, "`rows` must be a whole number"),
    "too many files": ({"files": 200 * [("cells", ("file", b"x"))]}, 413, "Too many files"),
    "a form without a boundary": ({"content": b"x", "headers": {"content-type": "multipart/form-data"}}, 422, "form"),
    "cut-off JSON": ({"content": b'{"grid": [['}, 422, "line 1 column"),
    "text called JSON": ({"content": b"grid", "headers": JSON}, 422, "JSON is malformed"),
    "JSON in Latin-1": ({"content": '{"é": 1}'.encode("latin-1")}, 422, "UTF-8"),
    "deeply nested JSON": ({"content": 100_000 * b"["}, 422, "JSON is malformed"),
    "a million values": ({"content": b"[" + 1_000_000 * b"0," + b"0]"}, 413, "750,000 values"),
    "a million strings": ({"content": b"[" + 1_000_000 * b'",",' + b"0]"}, 413, "750,000 values"),
    "a million commas in a name": ({"json": {"grid": [[[{"name": 1_000_000 * ","}]]]}}, 413, "200 characters"),
    "a fault in every value": ({"json": {"grid": [[64 * [dict.fromkeys("abc")]]]}}, 422, "`grid[0][0][0].a`"),
    "thousands of unknown fields": ({"json": dict.fromkeys(range(5000))}, 422, "over 1000 faults"),
    "a huge grid of one cell": ({**form(cells=no_puzzle()), "data": {"rows": 10**12}}, 422, "rows"),
    "a list for a puzzle": ({"json": [1]}, 422, "must be a JSON object"),
    "no grid": ({"json": {"options": []}}, 422, "`grid`: field required"),
    "no blank": ({"json": {"grid": [[CELL, CELL], [CELL, CELL]]}}, 422, "exactly one null"),
    "no value": ({"json": {"grid": [[CELL, [{"size": {}}], None]]}}, 422, "`grid[0][1][0].size`"),
    "too many rows": ({"json": {"grid": 11 * [[CELL]]}}, 413, "at most 10"),
    "an unknown mode": ({"json": {}, "params": {"mode": "best"}}, 422, "`mode`"),
    "an unknown extra": ({"json": {}, "params": {"include": "atoms,pixels"}}, 422, "`include`"),
}


def detail_of(response, status):
    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json")
    problem = response.json()
    assert (problem["status"], problem["request_id"]) == (status, response.headers["x-request-id"])
    return problem["detail"]


@pytest.mark.parametrize("case", BAD)
def test_the_cause_is_named_and_the_next_request_succeeds(http, gateway, symbolic, case):
    request, status, cause = BAD[case]
    assert cause in detail_of(http.post(f"{gateway.url}/solve", **request), status)
    assert http.post(f"{gateway.url}/solve", content=symbolic.path.read_bytes()).json()["status"] == "solved"


def test_a_picture_is_solved_after_every_bad_input(http, gateway, sheet):
    for request, _, _ in BAD.values():
        http.post(f"{gateway.url}/solve", **request)
    assert http.post(f"{gateway.url}/solve", content=sheet.path.read_bytes()).json()["answer"]["index"] == sheet.answer


def test_a_wrong_path_or_method_is_told_the_right_one(http, gateway):
    assert "POST /solve" in detail_of(http.get(f"{gateway.url}/solved"), 404)
    assert "POST /solve" in detail_of(http.get(f"{gateway.url}/solve"), 405)


def test_a_body_declared_too_large_is_refused_unread(standalone):
    with socket.create_connection(("127.0.0.1", urlsplit(standalone.url).port), timeout=30) as connection:
        connection.sendall(b"POST /solve HTTP/1.1\r\nhost: x\r\nconnection: close\r\ncontent-length: 999999999\r\n\r\n")
        head, body = connection.makefile("rb").read().split(b"\r\n\r\n")
    assert b"application/problem+json" in head
    assert json.loads(body)["status"] == 413


def test_an_undeclared_body_is_cut_off_at_the_limit(http, standalone):
    megabytes = (bytes(1 << 20) for _ in range(65))
    assert "64 MB" in detail_of(http.post(f"{standalone.url}/solve", content=megabytes), 413)


@pytest.mark.parametrize(
    ("stage", "path", "status", "cause"),
    [
        ("observer", "/observe", 415, "goes straight to the encoder"),
        ("encoder", "/encode", 422, "observation is malformed"),
        ("reasoner", "/reason", 422, "`hierarchy`: field required"),
    ],
)
def test_each_stage_checks_its_own_body(http, services, stage, path, status, cause):
    assert cause in detail_of(http.post(services[stage].url + path, json={"cells": []}), status)


def test_a_problem_piped_into_the_next_stage_keeps_its_cause(http, services):
    problem = http.post(f"{services['observer'].url}/observe", content=b"Dear reader,").content
    assert "not a picture" in detail_of(http.post(f"{services['encoder'].url}/encode", content=problem), 422)


def test_an_encoding_too_large_to_pass_on_is_refused_with_the_remedy(http, services):
    cell = 64 * [{f"{trait:x<199}.": "x" * 200 for trait in range(32)}]
    puzzle = {"grid": [[cell] * 10, [cell] * 9 + [None]], "options": [cell, cell[:10]]}  # just within the limit
    assert "use `autorel serve`" in detail_of(http.post(f"{services['gateway'].url}/solve", json=puzzle), 413)
