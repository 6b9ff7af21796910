"""The token that opens the owner's store, and the link that hands it to the owner's browser."""

import html
import os
import re
import secrets
import shutil
import subprocess
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from socket import AF_INET

import psutil
import streamlit as st
from filelock import FileLock

from w2vlab.workspace.store import home, make_home_private

REDIRECT_SECONDS = 120
"""How long a browser has to start and read the file that holds the link."""
_LOOPBACK_FOR_WILDCARD = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@cache
def owner_token(folder: Path) -> str:
    """The token of this data folder. One that another account could know is replaced."""
    path, token = folder / "token", secrets.token_hex(32)
    # On a full disk the lab must still open, to delete from: then the token lasts until it stops.
    with suppress(OSError):
        make_home_private(folder)
        with FileLock(folder / ".lock"):
            if _is_private(path) and re.fullmatch(b"[0-9a-f]{64}", kept := path.read_bytes()):
                return kept.decode()
            path.unlink(missing_ok=True)
            with open(path, "x", opener=partial(os.open, mode=0o600)) as file:
                file.write(token)
    return token


def _is_private(path: Path) -> bool:
    if not path.is_file():
        return False
    status = path.stat()
    return os.name == "nt" or (status.st_uid == os.getuid() and not status.st_mode & 0o077)


@contextmanager
def welcoming() -> Iterator[None]:
    """Print the lab's links and, unless the server is headless, open the owner's."""
    address = st.get_option("server.address") or "0.0.0.0"
    url = _url(_LOOPBACK_FOR_WILDCARD.get(address, address))
    # Browsers send no fragment to a server, so the token is in no proxy's log.
    link = f"{url}/#token={owner_token(home())}"
    lines = ["Open the lab with this link. It shows your stored work, so keep it private:", link]
    if address in _LOOPBACK_FOR_WILDCARD:
        lines += ["", "Addresses for a class:", *map(_url, _network_addresses())]
    print("", *(f"  {line}" for line in lines), "", sep="\n", flush=True)
    with ExitStack() as stack:
        if not st.get_option("server.headless"):
            with suppress(OSError):
                page = stack.enter_context(_redirect_file(link))
                threading.Thread(target=_open_in_browser, args=[page], daemon=True).start()
        yield


def _url(host: str) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host = f"[{host}]" if ":" in host else host
    path = st.get_option("server.baseUrlPath").strip("/")
    return f"{scheme}://{host}:{st.get_option('server.port')}/{path}".rstrip("/")


def _network_addresses() -> list[str]:
    found = (each for adapter in psutil.net_if_addrs().values() for each in adapter)
    addresses = (each.address for each in found if each.family == AF_INET)
    return [each for each in addresses if not each.startswith(("127.", "169.254."))]


@contextmanager
def _redirect_file(link: str) -> Iterator[Path]:
    """A private page that leads to the link, which on a command line any account could read.

    It is in the home folder because a browser packaged as a snap reads no hidden or temporary one.
    """
    descriptor, name = tempfile.mkstemp(".html", "w2vlab-open-", Path.home())
    remove = partial(Path(name).unlink, missing_ok=True)
    timer = threading.Timer(REDIRECT_SECONDS, remove)
    timer.daemon = True
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(
                f'<!doctype html><meta http-equiv="refresh" content="0;url={html.escape(link)}">'
                f'<a href="{html.escape(link)}">Open w2vlab</a>'
            )
        timer.start()
        yield Path(name)
    finally:
        timer.cancel()
        remove()


def _open_in_browser(page: Path) -> None:
    if shutil.which("wslpath") and shutil.which("explorer.exe"):
        # Under WSL the browser is a Windows program, which knows the file by another path.
        windows_path = subprocess.check_output(["wslpath", "-w", page], text=True).strip()
        subprocess.run(["explorer.exe", windows_path], check=False)
    else:
        webbrowser.open(page.as_uri())
