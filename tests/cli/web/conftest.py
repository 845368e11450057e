import os
import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.cli.web.browsing import CHROMIUM, DESKTOP, Visitor, launch
from tests.cli.web.serving import PATIENCE, Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("page"))
    yield running
    running.stop()


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        end = pytest.fail if os.environ.get("TABLETOP_REQUIRE_BROWSER") else pytest.skip
        end("the page's browser tests need chromium on the PATH")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def user(browser, server, tmp_path):
    page = browser.new_page(viewport=DESKTOP, reduced_motion="reduce")
    for saved in server.folder.glob("*.json"):
        saved.unlink()
    wait = 1000 * PATIENCE
    page.set_default_timeout(wait)
    expect.set_options(timeout=wait)
    faults, addresses = [], []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("dialog", lambda dialog: faults.append(dialog.message))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda request: addresses.append(request.url))
    page.goto(server.address)
    yield Visitor(page, tmp_path, os.environ.get("TABLETOP_SCREENSHOTS"))
    page.close()
    assert faults == []
    assert all(re.match(r"(blob:)?http://127\.0\.0\.1:|data:", each) for each in addresses)
