import pytest
from playwright.sync_api import sync_playwright

from console.ui.host.bindings import DEFAULTS
from console.web import wasm
from console.web.page import page
from tests.console.web.playing import wait_for
from tests.programs import program
from tests.waiting import PATIENCE_SECONDS
from tests.web_core import web_core_kept


@pytest.fixture(scope="module", autouse=True)
def kept_core():
    with web_core_kept():
        yield wasm.gzipped_core()


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running, which no other file's tests must meet."""
    # Debian's headless shell takes a fraction of the whole browser's time.
    chromium = program("chromium-headless-shell", "chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, kept_core, tmp_path):
    """Exports a cart and opens it. No page may raise an error or ask for anything."""
    contexts, faults = [], []

    def visit(cart, name="game.html", before="", **device):
        path = tmp_path / name
        path.write_bytes(page(cart, kept_core, [DEFAULTS["pad1"], DEFAULTS["pad2"]]))
        if not contexts:
            contexts.append(browser.new_context(**device))
            contexts[0].set_default_timeout(1000 * PATIENCE_SECONDS)
        tab = contexts[0].new_page()
        tab.on("pageerror", faults.append)
        tab.on("request", lambda request: request.url.endswith(".html") or faults.append(request))
        tab.add_init_script(before)
        tab.goto(path.as_uri())
        wait_for(tab, "window.player")
        return tab

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
