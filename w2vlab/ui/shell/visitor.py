"""Whose work a browser may see: the owner's if it holds the token, and otherwise its own."""

import logging
import re
import secrets
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from w2vlab.cache import Cache
from w2vlab.ui.internals import preloading_html
from w2vlab.ui.shell.owner import owner_token
from w2vlab.workspace.store import Store, home, visitor_store

COOKIE = "w2vlab_visitor"
COOKIE_SECONDS = 400 * 24 * 3600
HOW_TO_GET_IN = (
    "**Did you start this lab?** Your stored work is safe, but hidden: this browser has not shown "
    "your token at this address, so it has a visitor's store. Open the link that the lab printed "
    "in its terminal. Through a tunnel, add that link's `#token=…` to the address above."
)
_SECRET = re.compile(r"[0-9a-f]{64}")
_DOWNLOAD = re.compile(rb"/media/([0-9a-f]{32,})")
_TOKEN_SCRIPT = Path(__file__).with_name("owner.js").read_text(encoding="utf-8")

_store: ContextVar[Store] = ContextVar("store")


def my_store() -> Store:
    """This visitor's store. A job inherits it from the page that started the job."""
    if (store := _store.get(None)) is None:
        store = _find_store()
        _store.set(store)
    return store


def is_shared() -> bool:
    """Whether this browser is a visitor's, not the owner's."""
    return my_store() != Store()


def may_be_locked_out() -> bool:
    """Whether a visitor seems to sit at the server's machine. This decides only what is said."""
    host = urlsplit(st.context.url or "").hostname
    return is_shared() and host in ("localhost", "127.0.0.1", "::1")


def _find_store() -> Store:
    expected = f"w2vlab.{owner_token(home())}".encode()
    presented = st.context.headers.get("sec-websocket-protocol", "").rpartition(",")[2]
    if secrets.compare_digest(presented.strip().encode(), expected):
        return Store()
    # Without cookies, work lasts as long as the tab's session.
    secret = _secret_in(st.context.cookies.get(COOKIE))
    return visitor_store(secret or st.session_state.setdefault("lab.secret", secrets.token_hex(32)))


def _secret_in(cookie: object) -> str | None:
    return cookie if isinstance(cookie, str) and _SECRET.fullmatch(cookie) else None


class Access:
    """Middleware that lets a browser say who it is, and keeps other sites and browsers out."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.offered = Cache(most_results=20_000, most_bytes=20 << 20)
        """Which browser was offered which download. Streamlit would serve any to anyone."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        secret = _secret_in(request.cookies.get(COOKIE))
        if scope["type"] == "websocket":
            if not _is_own_page(request):
                return await send({"type": "websocket.close", "code": 1008})
            send = self._noting_downloads(send, secret)
        elif download := _DOWNLOAD.search(scope["path"].encode()):
            if not self.offered.get((secret, download[1])):
                return await PlainTextResponse("File not found", 404)(scope, receive, send)
        elif "text/html" in request.headers.get("accept", ""):
            # The page is added to, so it must come whole and uncompressed.
            scope["headers"] = [
                (name, value)
                for name, value in scope["headers"]
                if not name.startswith((b"accept-encoding", b"if-", b"range"))
            ]
            send = _identifying(send, secret or secrets.token_hex(32), request.url.is_secure)
        await self.app(scope, receive, send)

    def _noting_downloads(self, send: Send, secret: str | None) -> Send:
        async def note_and_send(message: Message) -> None:
            for download in _DOWNLOAD.findall(message.get("bytes") or b""):
                self.offered.put((secret, download), True)
            await send(message)

        return note_and_send


def _is_own_page(request: HTTPConnection) -> bool:
    """Whether the page that connects is the lab's, and not one on another port or site.

    Streamlit would admit any port of localhost, and for other sites would ask an outside service
    whether they are this machine.
    """
    origin, host = request.headers.get("origin"), request.headers.get("host")
    if origin is None or origin in st.get_option("server.corsAllowedOrigins"):
        return True
    with suppress(ValueError):
        if urlsplit(origin).netloc == host or not st.get_option("server.enableCORS"):
            return True
    logging.getLogger(__name__).warning(
        "Refused a page at %r that asked for %r. A proxy must pass on the Host header.",
        origin,
        host,
    )
    return False


def _identifying(send: Send, secret: str, is_secure: bool) -> Send:
    """Adds to the lab's HTML page a visitor's lasting cookie, and the lab's own scripts."""
    cookie = f"{COOKIE}={secret}; Max-Age={COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
    script = b""

    async def add_and_send(message: Message) -> None:
        nonlocal script
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers.append("set-cookie", cookie + "; Secure" * is_secure)
            # A proxy that cached this page would hand one visitor's secret to the next.
            headers["cache-control"] = "private, no-store"
            if headers.get("content-type", "").startswith("text/html"):
                source = _TOKEN_SCRIPT.replace("LAB_NAME", owner_token(home())[:8])
                script = f"<script>{source}</script>{preloading_html()}".encode()
                del headers["content-length"]
        elif not message.get("more_body"):
            message["body"] = message.get("body", b"") + script
        await send(message)

    return add_and_send
