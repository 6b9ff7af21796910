"""The server's start: its token, its links, and whom it talks to."""

import re
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.lab import APP, TIMEOUT_SECONDS, Server
from w2vlab.ui.shell import owner

# Streamlit swallows the error, so the attempt is also printed.
WITHOUT_NETWORK = """
import sys
def block(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        print("ATTEMPT", event, arguments, flush=True)
        raise OSError("blocked")
sys.addaudithook(block)
"""
STREAMLIT = ("from streamlit.web.cli import main; main()", "run", str(APP))
W2VLAB = ("from w2vlab.cli import main; main()",)

token_of = owner.owner_token.__wrapped__


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o700)
    return str(path)


@pytest.mark.parametrize(("start", "headless"), [(STREAMLIT, True), (W2VLAB, False)])
def test_serving_a_class_contacts_no_one_and_no_command_line_holds_the_token(
    tmp_path, start, headless
):
    server, opened = Server(tmp_path), tmp_path / "opened"
    command = [sys.executable, "-c", WITHOUT_NETWORK + start[0], *start[1:]]
    command += ["--server.corsAllowedOrigins=https://proxy.test"]
    server.start(
        [*command, "--server.address=0.0.0.0", f"--server.headless={headless}"],
        BROWSER=script(tmp_path / "browser", f'echo "$@" > {opened}.new; mv {opened}.new {opened}'),
        HOME=str(tmp_path),
        PYTHONPATH=str(APP.parent),
    )
    try:
        stream = f"ws://127.0.0.1:{server.port}/_stcore/stream"
        for origin in (server.url, "https://proxy.test"):
            with connect(stream, origin=origin, proxy=None, open_timeout=TIMEOUT_SECONDS):
                pass
        for origin in ("http://elsewhere.test", "http://127.0.0.1:1", "null", "http://["):
            with pytest.raises(InvalidStatus, match="403"):
                connect(stream, origin=origin, proxy=None, open_timeout=TIMEOUT_SECONDS).close()
        link = f"{server.url}/#token={(server.home / 'token').read_text()}"
        assert link in server.log.read_text()
        if not headless:
            deadline = time.monotonic() + TIMEOUT_SECONDS
            while not opened.exists() and time.monotonic() < deadline:
                time.sleep(0.02)
            (page,) = tmp_path.glob("*.html")
            assert opened.read_text().strip() == page.as_uri()
            assert (link in page.read_text(), mode(page)) == (True, 0o600)
            server.process.terminate()
            server.process.wait(TIMEOUT_SECONDS)
        assert not list(tmp_path.glob("*.html"))
        assert opened.exists() != headless
        assert "ATTEMPT" not in server.log.read_text()
    finally:
        server.kill()


def test_a_mistyped_quota_stops_the_start_with_one_line(tmp_path):
    server = Server(tmp_path)
    with suppress(RuntimeError):
        server.start(W2VLAB_CLASS_MB="2GB")
    assert server.process.wait(TIMEOUT_SECONDS) == 1
    last = server.log.read_text().splitlines()[-1]
    assert last == 'Error: W2VLAB_CLASS_MB must be a number of megabytes, not "2GB".'


def test_under_wsl_windows_opens_the_file_by_its_own_path(tmp_path, monkeypatch):
    script(tmp_path / "wslpath", 'echo "W:$2"')
    script(tmp_path / "explorer.exe", f'echo "$1" > {tmp_path}/opened; exit 1')
    monkeypatch.setenv("PATH", str(tmp_path))
    owner._open_in_browser(Path("/home/a b/open.html"))
    assert (tmp_path / "opened").read_text() == "W:/home/a b/open.html\n"


def test_the_token_lasts_and_closes_a_data_folder_that_was_open(tmp_path):
    (tmp_path / "texts").mkdir()
    tmp_path.chmod(0o755)
    assert token_of(tmp_path) == token_of(tmp_path) != token_of(tmp_path / "visitors")
    assert (mode(tmp_path), mode(tmp_path / "token")) == (0o700, 0o600)


def test_in_a_folder_with_other_things_only_the_labs_own_are_closed(tmp_path):
    for folder in (tmp_path, tmp_path / "texts", tmp_path / "photos"):
        folder.mkdir(exist_ok=True)
        folder.chmod(0o755)
    token_of(tmp_path)
    assert [mode(tmp_path / name) for name in ("", "texts", "photos")] == [0o755, 0o700, 0o755]


@pytest.mark.parametrize(("content", "permissions"), [("a" * 64, 0o644), ("", 0o600)])
def test_a_token_that_is_readable_or_cut_short_is_replaced(tmp_path, content, permissions):
    (path := tmp_path / "token").write_text(content)
    path.chmod(permissions)
    assert token_of(tmp_path) == path.read_text() != content
    assert mode(path) == 0o600


def test_a_data_folder_that_cannot_be_written_still_has_a_token(tmp_path):
    (tmp_path / "file").touch()
    assert re.fullmatch("[0-9a-f]{64}", token_of(tmp_path / "file" / "home"))
