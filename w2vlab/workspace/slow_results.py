"""Results that were waited for, kept on disk so that they outlast a restart."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import w2vlab
from w2vlab.cache import ABSENT, size_of
from w2vlab.digests import key_of
from w2vlab.errors import LabError
from w2vlab.files.serialiser import DamagedError, pack, unpack
from w2vlab.progress import Progress
from w2vlab.workspace.calls import Call, sources_of
from w2vlab.workspace.store import DATA, MOST_RESULT_BYTES, Store, content_key, put_derived, trim

SLOW_SECONDS = 1.0
"""What is made faster than this is simply made again."""
_SELF_STORING = ("w2vlab.workspace.", "w2vlab.ui.")
"""The functions of these layers have the store at hand, and keep what they make themselves."""


@dataclass(frozen=True)
class _Stored:
    result: Any


def find_result(store: Store, call: Call) -> Any:
    """What the call gave before, or ABSENT if that is not stored or is damaged."""
    if _is_storable(call) and (entry := store.results.find(_key(call))) and not entry.damage:
        with suppress(DamagedError):
            result = unpack(_Stored, entry.folder / DATA, call.arguments).result
            store.results.touch(entry.key)
            return result
    return ABSENT


def storing(store: Store, call: Call) -> Callable[[Progress], Any]:
    """Work that makes the call and, if it was slow, stores its result."""
    # Found now: by the time that the work ends, a text may have been deleted.
    sources = sources_of(store, call) if _is_storable(call) else None

    def work(progress: Progress) -> Any:
        started = time.monotonic()
        result = call.function(*call.args, progress=progress, **call.kwargs)
        slow = time.monotonic() - started >= SLOW_SECONDS
        # A plain answer, such as "it was fetched", tells of a deed that may have been undone since.
        if slow and sources is not None and not isinstance(result, str | int | None):
            _store(store, call, result, sources)
        return result

    return work


def _store(store: Store, call: Call, result: Any, sources: set[str]) -> None:
    """If the disk or the serialiser refuses, the result lives on in memory."""
    if size_of(result) - size_of(call.arguments) > MOST_RESULT_BYTES:
        return
    write = partial(pack, _Stored(result), given=call.arguments)
    with suppress(LabError, TypeError, ValueError):
        put_derived(
            store, store.results, _key(call), sources, {"name": call.function.__name__}, write
        )
        trim(store)


def _is_storable(call: Call) -> bool:
    module = call.function.__module__
    return module.startswith("w2vlab.") and not module.startswith(_SELF_STORING)


def _key(call: Call) -> str:
    return content_key(w2vlab.__version__, key_of((call.function, call.args, call.kwargs)))
