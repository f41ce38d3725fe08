"""The audit over HTTP, in Python and on the command line."""

import asyncio
import csv
import json

import numpy as np
import pytest
from typer.testing import CliRunner

import autorel
from autorel.cli import app

AWKWARD = '=1+1 <script>"é'
NO_RULE = {"grid": [[[{"n": "a"}], [{"n": "b"}]], [[{"n": "c"}], None]], "options": [[{"n": "d"}], [{"n": "e"}]]}


def run(*arguments):
    return CliRunner().invoke(app, ["audit", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture(params=["services", "standalone"])
def url(request):
    started = request.getfixturevalue(request.param)
    return started["gateway"].url if request.param == "services" else started.url


def test_the_key_goes_in_the_query_or_the_form(url, http, sheet):
    picture = sheet.path.read_bytes()
    in_query = http.post(f"{url}/audit", params={"key": sheet.answer}, content=picture).json()
    in_form = http.post(f"{url}/audit", data={"key": sheet.answer}, files={"image": picture}).json()
    assert in_query == in_form == http.post(f"{url}/audit?key={sheet.label.lower()}", content=picture).json()
    assert in_form["key"] == in_form["solution"]["answer"]["index"] == sheet.answer
    assert in_form["difficulty"] >= 1


@pytest.mark.parametrize(
    ("query", "form", "detail"),
    [
        ("", "", "needs one key"),
        ("?key=1", "2", "needs one key"),
        ("", "third", "letter, or its position"),
        ("?key=9", "", "8 options"),
    ],
)
def test_a_missing_or_impossible_key_is_refused(services, http, sheet, query, form, detail):
    files = {"image": sheet.path.read_bytes()}
    reply = http.post(f"{services['gateway'].url}/audit{query}", data={"key": form}, files=files)
    assert reply.status_code == 422
    assert detail in reply.json()["detail"]


def test_the_clients_agree_with_the_local_audit(services, symbolic):
    async def asked():
        async with autorel.AsyncClient(services["gateway"].url) as client:
            return await client.audit(symbolic.path, key=1)

    local = autorel.audit(symbolic.path, key=1)
    with autorel.Client(services["gateway"].url) as client:
        assert client.audit(symbolic.path, key=1) == asyncio.run(asked()) == local
    assert "option 3 keeps every rule" in str(local)
    assert "option 3 keeps every rule" in local._repr_html_()


def test_exit_codes_tell_the_outcomes_apart(tmp_path, symbolic):
    (tmp_path / "no-rule.json").write_text(json.dumps(NO_RULE))
    assert run(symbolic.path, "--key", symbolic.answer).exit_code == 0
    assert run(tmp_path / "missing.json", "--key", 1).exit_code == 1
    assert run(symbolic.path).exit_code == run(tmp_path, "--key", 1).exit_code == 2
    assert run(tmp_path / "no-rule.json", "--key", 1).exit_code == 3
    flawed = run(symbolic.path, "--key", 1, "--json")
    assert (flawed.exit_code, json.loads(flawed.stdout)["findings"][0]["options"]) == (4, [symbolic.answer])


def test_a_bank_gets_a_report_and_a_table_in_which_text_stays_text(tmp_path, symbolic):
    puzzle = json.loads(symbolic.path.read_text().replace('"shape"', '"<b>shape"'))
    items = [
        {"id": "fair", "answer": symbolic.answer, "puzzle": puzzle},
        {"id": AWKWARD, "group": "@x", "answer": 1, "puzzle": puzzle},
        {"id": "no rule", "answer": 1, "puzzle": NO_RULE},
        {"id": "far key", "answer": 9, "puzzle": puzzle},
    ]
    (tmp_path / "items.jsonl").write_text("\n".join([*map(json.dumps, items), "{cut off"]))
    result = run(tmp_path, "--jobs=1", "--out", tmp_path / "out")

    assert result.exit_code == 1
    assert {"Flawed: 1", "Failed: 2", "Unexplained: 1", "Clean: 1"} <= set(result.stdout.splitlines())
    rows = list(csv.DictReader((tmp_path / "out/audit.csv").read_text(encoding="utf-8").splitlines()))
    assert [row["status"] for row in rows] == ["clean", "flawed", "unexplained", "failed", "failed"]
    assert (rows[1]["id"], rows[1]["group"], rows[1]["key_breaks_a_rule"]) == (f"'{AWKWARD}", "'@x", "3")
    assert rows[0]["difficulty"] == "2"
    page = (tmp_path / "out/audit.html").read_text(encoding="utf-8")
    assert "<script>" not in page
    assert "<b>shape" not in page
    assert page.index("&lt;script&gt;") < page.index("fair")


def test_archives_have_their_own_keys(tmp_path, services, easy_puzzle):
    panels = [each for each in easy_puzzle.cell_pictures() if each is not None] + easy_puzzle.option_pictures()
    wrong = easy_puzzle.answer % 8
    panels[8 + wrong] = panels[8 + easy_puzzle.answer - 1]
    np.savez(tmp_path / "item.npz", image=np.stack(panels), target=easy_puzzle.answer - 1)
    url, out = services["gateway"].url, tmp_path / "out"
    alone, bank = run(tmp_path / "item.npz", "--url", url), run(tmp_path, "--url", url, "--out", out, "--json")

    assert (alone.exit_code, bank.exit_code) == (4, 4)
    assert "one of them is the key" in alone.stdout
    assert json.loads(bank.stdout)["findings"][0]["options"] == sorted([easy_puzzle.answer, wrong + 1])
    assert 'src="data:image/webp;base64,' in (out / "audit.html").read_text(encoding="utf-8")


def test_a_letter_is_the_printed_label_before_it_is_a_position(sheet):
    observation = autorel.solve(sheet.path, include=["observation"]).observation
    for option, label in zip(observation.options, "ACEGBDFH", strict=True):  # down the columns
        option.label = label
    assert autorel.audit(observation, key="b").key == 5
