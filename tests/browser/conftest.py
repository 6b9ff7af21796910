"""A real server and a real browser: Chromium, or the Firefox that TEST_FIREFOX names."""

import os
import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import Locator, expect, sync_playwright

from benchmarks.lab import TIMEOUT_SECONDS, Server, browser_path, free_port, wait_for_port

CLASS_HOST = "lab.test"
MANUAL = Path(__file__).parents[2] / "docs" / "serving-a-class.md"


def chromium(playwright):
    if not (path := browser_path(playwright)):
        pytest.skip("No Chromium or Chrome was found on PATH; install one to run these tests.")
    rule = f"--host-resolver-rules=MAP {CLASS_HOST} 127.0.0.1"
    return playwright.chromium.launch(executable_path=path, args=[rule, "--no-proxy-server"])


def fill_as_if_pasted(box, text):
    """In stock Firefox, Playwright's own `fill` changes a box without the page noticing."""
    box.select_text()
    box.evaluate("(box, text) => document.execCommand('insertText', false, text)", text)


def firefox(playwright, closed_port):
    """Its own requests, such as for updates, go to a proxy that is not there."""
    proxy = {"type": 1, "no_proxies_on": CLASS_HOST, "failover_direct": False}
    for scheme in ("http", "ssl"):
        proxy |= {scheme: "127.0.0.1", f"{scheme}_port": closed_port}
    preferences = {f"network.proxy.{name}": value for name, value in proxy.items()}
    Locator.fill = fill_as_if_pasted
    return playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=shutil.which(os.environ["TEST_FIREFOX"]) or os.environ["TEST_FIREFOX"],
        firefox_user_prefs=preferences | {"network.dns.localDomains": CLASS_HOST},
    )


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, socket.socket() as closed:
        expect.set_options(timeout=TIMEOUT_SECONDS * 1000)
        closed.bind(("127.0.0.1", 0))
        if os.environ.get("TEST_FIREFOX"):
            browser = firefox(playwright, closed.getsockname()[1])
        else:
            browser = chromium(playwright)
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
def class_url(server, tmp_path):
    """The address for a class: nginx as the manual sets it up or, without nginx, the server."""
    if not (nginx := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        yield f"http://{CLASS_HOST}:{server.port}"
        return
    location = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    kinds, port = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"), free_port()
    (tmp_path / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log access.log;
            {" ".join(f"{kind}_temp_path {kind};" for kind in kinds)}
            server {{ listen 127.0.0.1:{port}; {location.replace("8501", str(server.port))} }}
        }}""")
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            assert wait_for_port(port, proxy)
            yield f"http://{CLASS_HOST}:{port}"
        finally:
            proxy.kill()


@pytest.fixture
def new_visitor(browser, server):
    """Each call gives a tab in a profile of its own, which at `server.url` is the owner's."""
    profiles = []

    def new_visitor(has_token=True):
        profiles.append(browser.new_context(viewport={"width": 1440, "height": 1000}))
        profiles[-1].set_default_timeout(TIMEOUT_SECONDS * 1000)
        if has_token:
            server.admit(profiles[-1])
        return profiles[-1].new_page()

    yield new_visitor
    for profile in profiles:
        profile.close()
