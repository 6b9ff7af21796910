"""Whose work a browser may see. That follows from how the lab is reached; there is no switch."""

import re
import secrets
from collections.abc import Mapping
from contextvars import ContextVar
from ipaddress import ip_address
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from w2vlab.workspace.store import Store, visitor_store

COOKIE = "w2vlab_visitor"
COOKIE_SECONDS = 400 * 24 * 3600
_SECRET = re.compile(r"[0-9a-f]{64}")
_PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "x-original-", "via", "cf-")

_store: ContextVar[Store] = ContextVar("store")


def my_store() -> Store:
    """This visitor's store. A job inherits it from the page that started the job."""
    if (store := _store.get(None)) is None:
        store = _find_store()
        _store.set(store)
    return store


def is_shared() -> bool:
    """Whether the lab is being served to others."""
    return my_store() != Store()


def is_private(address: str | None, port: int, headers: Mapping[str, str]) -> bool:
    """Whether only this machine can reach the lab, and this request came straight from it."""
    headers = {name.lower(): value for name, value in headers.items()}
    if not _is_loopback(address) or any(name.startswith(_PROXY_HEADERS) for name in headers):
        return False
    try:
        # A proxy may rewrite Host, but Origin still names the address that the browser used.
        urls = [urlsplit("//" + headers["host"]), urlsplit(headers["origin"])]
        return all(_is_loopback(url.hostname) and (url.port or 80) == port for url in urls)
    except (KeyError, ValueError):
        return False


def _is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def _find_store() -> Store:
    address, port = st.get_option("server.address"), st.get_option("server.port")
    if is_private(address, port, st.context.headers):
        return Store()
    secret = st.context.cookies.get(COOKIE)
    if not _is_secret(secret):
        # Without cookies, work lasts as long as the tab's session.
        secret = st.session_state.setdefault("lab.secret", secrets.token_hex(32))
    return visitor_store(str(secret))


def _is_secret(cookie: object) -> bool:
    return isinstance(cookie, str) and bool(_SECRET.fullmatch(cookie))


class VisitorCookie:
    """Middleware that gives each browser a lasting secret along with the lab's HTML page."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        if "text/html" not in request.headers.get("accept", ""):
            return await self.app(scope, receive, send)
        secret = request.cookies.get(COOKIE)
        secret = secret if _is_secret(secret) else secrets.token_hex(32)
        cookie = f"{COOKIE}={secret}; Max-Age={COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
        if request.url.scheme == "https":
            cookie += "; Secure"

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.append("set-cookie", cookie)
                # A proxy that cached this page would hand one visitor's secret to the next.
                headers["cache-control"] = "private, no-store"
            await send(message)

        await self.app(scope, receive, send_with_cookie)
