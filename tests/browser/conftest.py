"""A real server and a real Chromium. The tests skip only where no browser is found."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

APP = Path(__file__).parents[2] / "app.py"
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
CLASS_HOST = "lab.test"
TIMEOUT_SECONDS = 60


class Server:
    """The lab as a user starts it, with a data folder of its own."""

    def __init__(self, folder):
        self.home, self.log = folder / "home", folder / "server.log"
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.class_url = f"http://{CLASS_HOST}:{self.port}"

    def start(self):
        command = [sys.executable, "-m", "streamlit", "run", APP, "--server.headless=true"]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, f"--server.port={self.port}"],
                cwd=self.home.parent,
                env=os.environ | {"W2VLAB_HOME": str(self.home)},
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.05)
        self.kill()
        pytest.fail(f"The lab did not start:\n{self.log.read_text()}")

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        candidates = (*BROWSERS, playwright.chromium.executable_path)
        if not (path := next(filter(None, map(shutil.which, candidates)), None)):
            pytest.skip("No Chromium or Chrome was found on PATH; install one to run these tests.")
        expect.set_options(timeout=TIMEOUT_SECONDS * 1000)
        rule = f"--host-resolver-rules=MAP {CLASS_HOST} 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=path, args=[rule, "--no-proxy-server"])
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"))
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
