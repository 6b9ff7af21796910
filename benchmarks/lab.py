"""A real server, and what a user does to it in Chromium. The browser tests use these too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import BrowserContext, Page, Playwright

from w2vlab.ui.shell.owner import owner_token

APP = Path(__file__).resolve().parents[1] / "app.py"
HEADLESS = (sys.executable, "-m", "streamlit", "run", str(APP), "--server.headless=true")
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
TIMEOUT_SECONDS = 60


class Server:
    """The lab as a user starts it, on a free loopback port, with a data folder of its own."""

    def __init__(self, folder: Path) -> None:
        self.home, self.log = folder / "home", folder / "server.log"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def admit(self, browser: BrowserContext | Page) -> None:
        """Make this browser the owner's at `url`, as opening the printed link would."""
        token = owner_token(self.home)
        keep = f"localStorage.setItem('w2vlab.{token[:8]}', '{token}')"
        browser.add_init_script(f"if (location.origin == '{self.url}') {keep}")

    def start(self, command: Sequence[str] = HEADLESS, **environment: str) -> None:
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, f"--server.port={self.port}"],
                cwd=self.home.parent,
                env=os.environ | {"W2VLAB_HOME": str(self.home)} | environment,
                stdout=log,
                stderr=log,
            )
        if not wait_for_port(self.port, self.process):
            self.kill()
            raise RuntimeError(f"The lab did not start:\n{self.log.read_text()}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for_port(port: int, process: subprocess.Popen[bytes]) -> bool:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return True
        time.sleep(0.02)
    return False


def browser_path(playwright: Playwright) -> str | None:
    candidates = (*BROWSERS, playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, candidates)), None)


def go_to(page: Page, section: str, title: str) -> None:
    """Switch page by the menu; a page outside any section has "" for one."""
    if section:
        page.get_by_test_id("stTopNavSection").filter(has_text=section).first.click()
        page.get_by_role("menuitem", name=title, exact=True).click()
    else:
        page.get_by_test_id("stTopNav").get_by_role("link", name=title).click()
