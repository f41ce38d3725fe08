"""A gateway that wants an API key, through the page, the client and the command line."""

import json

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

import autorel
from autorel.cli import app
from autorel.servers import Server
from autorel_common.errors import UnauthorizedError

KEY = "a-key-that-only-this-test-uses"


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    with Server(None, tmp_path_factory.mktemp("logs"), {"AUTOREL_WORKERS": "1", "AUTOREL_API_KEY": KEY}) as server:
        server.wait_until_ready()
        yield server


def test_the_page_asks_for_it_until_it_is_right(visit, guarded):
    page = visit(server=guarded)
    page.get_by_role("button", name="Layers").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".banner.bad h2")).to_have_text("Unauthorized")

    page.get_by_role("link", name="Practice").click()
    page.get_by_label("API key").fill("a guess")
    page.keyboard.press("Enter")
    expect(page.get_by_text("That key was not accepted.")).to_be_visible()
    page.get_by_label("API key").fill(KEY)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Which option completes the matrix?")).to_be_visible()

    page.goto(guarded.url)
    page.get_by_role("button", name="Layers").click()
    expect(page.get_by_role("heading", name="The answer is C")).to_be_visible()


def test_a_client_sends_it(guarded, symbolic):
    with autorel.Client(guarded.url) as client, pytest.raises(UnauthorizedError):
        client.solve(symbolic.path)
    with autorel.Client(guarded.url, api_key=KEY) as client:
        assert client.solve(symbolic.path).answer.index == symbolic.answer


def test_eval_stops_without_it_and_scores_nothing(guarded, symbolic, tmp_path):
    item = {"answer": symbolic.answer, "puzzle": json.loads(symbolic.path.read_text())}
    (tmp_path / "items.jsonl").write_text(json.dumps(item))
    command, runner = (
        ["eval", str(tmp_path), "--json", "--url", guarded.url],
        CliRunner(env={"XDG_CACHE_HOME": str(tmp_path)}),
    )
    refused = runner.invoke(app, command)
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert json.loads(runner.invoke(app, command, env={"AUTOREL_API_KEY": KEY}).stdout)["right"] == 1
