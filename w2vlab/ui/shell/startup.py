"""The server's start: its link, and slow imports begun while the browser is still loading."""

import gc
import os
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

from w2vlab.errors import LabError
from w2vlab.ui.shell.owner import welcoming
from w2vlab.workspace.quota import DEFAULT_MB, limit
from w2vlab.workspace.store import tidy_home

_NEEDED_FIRST = ("w2vlab.ui.shell.frame", "torch")

_importing = threading.Lock()


def import_essentials() -> None:
    """Pages wait here, because a library that meets another half imported can fail."""
    with _importing:
        for name in _NEEDED_FIRST:
            import_module(name)


def _prepare() -> None:
    # Modules live for ever, so the collector need not walk them, now or on any later pass.
    gc.disable()
    try:
        import_essentials()
        gc.freeze()
    finally:
        gc.enable()
    tidy_home()


def _check_quotas() -> None:
    """A mistyped one stops the start, not a lesson."""
    try:
        for variable in DEFAULT_MB:
            limit(variable)
    except LabError as error:
        print(f"Error: {error}", file=sys.stderr, flush=True)
        os._exit(1)  # The server would answer any exception, even SystemExit, with a traceback.


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    # A page hands over the interpreter at each file or message, and a busy thread would keep it
    # for 5 ms each time.
    sys.setswitchinterval(0.0005)
    _check_quotas()
    with welcoming():
        threading.Thread(target=_prepare, daemon=True).start()
        yield
