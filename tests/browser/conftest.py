"""A real server and a real Chromium. The tests skip only where no browser is found."""

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.lab import TIMEOUT_SECONDS, Server, browser_path

CLASS_HOST = "lab.test"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if not (path := browser_path(playwright)):
            pytest.skip("No Chromium or Chrome was found on PATH; install one to run these tests.")
        expect.set_options(timeout=TIMEOUT_SECONDS * 1000)
        rule = f"--host-resolver-rules=MAP {CLASS_HOST} 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=path, args=[rule, "--no-proxy-server"])
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"))
    server.class_url = f"http://{CLASS_HOST}:{server.port}"
    server.start()
    yield server
    server.kill()
    assert "Traceback" not in server.log.read_text(), server.log.read_text()


@pytest.fixture
def new_visitor(browser):
    """Each call gives a tab in a browser profile of its own."""
    profiles = []

    def new_visitor():
        profiles.append(browser.new_context(viewport={"width": 1440, "height": 1000}))
        profiles[-1].set_default_timeout(TIMEOUT_SECONDS * 1000)
        return profiles[-1].new_page()

    yield new_visitor
    for profile in profiles:
        profile.close()
