"""A real browser on the page that `autorel serve` shows."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
PATIENCE_MS = 30_000


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session, since Playwright holds the thread's event loop while it runs."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("the page's tests need Chromium on PATH; on Debian: apt install chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def visit(browser, request):
    """Opens the page. The test fails if a script throws, the policy is broken or another host is asked."""
    faults, pages = [], []

    def opened(path="/", server=None, **device):
        server = server or request.getfixturevalue("standalone")
        page = browser.new_page(**device)
        pages.append(page)
        page.set_default_timeout(PATIENCE_MS)
        ours = (f"{server.url}/", "blob:", "data:")
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda asked: asked.url.startswith(ours) or faults.append(asked.url))
        page.goto(server.url + path)
        return page

    yield opened
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture
def page(visit):
    return visit()
