"""A real server, and what a user does to it in Chromium. The browser tests use these too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

from playwright.sync_api import Page, Playwright

APP = Path(__file__).resolve().parents[1] / "app.py"
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
TIMEOUT_SECONDS = 60


class Server:
    """The lab as a user starts it, on a free loopback port, with a data folder of its own."""

    def __init__(self, folder: Path) -> None:
        self.home, self.log = folder / "home", folder / "server.log"
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self) -> None:
        command = [sys.executable, "-m", "streamlit", "run", str(APP), "--server.headless=true"]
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
            time.sleep(0.02)
        self.kill()
        raise RuntimeError(f"The lab did not start:\n{self.log.read_text()}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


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
