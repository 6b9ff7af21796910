"""Results that were waited for, a run's reruns among them, kept on disk to outlast a restart."""

import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, BinaryIO, cast

import w2vlab
from w2vlab.cache import ABSENT, key_of, size_of
from w2vlab.errors import LabError
from w2vlab.files.atomic import replacing
from w2vlab.files.serialiser import DamagedError, pack, unpack
from w2vlab.progress import Progress, silent
from w2vlab.trust.stability import Reruns, rerun
from w2vlab.workspace.calls import Call, sources_of
from w2vlab.workspace.models import Model, run_entry
from w2vlab.workspace.quota import Allowance, allowance
from w2vlab.workspace.store import (
    DATA,
    LOADED,
    MOST_RESULT_BYTES,
    RERUNS,
    Store,
    content_key,
    put_derived,
    trim,
)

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


_STORED_ELSEWHERE: dict[str, Any] = {"embedding": None, "corpus": None}


def stored_reruns(store: Store, model: Model) -> Reruns | None:
    """The model's reruns, or None if they are absent or damaged and so have to be made."""

    def load() -> Reruns:
        found = unpack(Reruns, run_entry(store, model.key).folder / RERUNS)
        assert model.corpus is not None
        return replace(found, embedding=model.embedding, corpus=model.corpus)

    with suppress(LabError):
        return LOADED.recall((store, model.key, RERUNS), load)
    return None


def store_reruns(store: Store, model: Model, progress: Progress = silent) -> Reruns:
    """Retrain a model that has its text. If the disk refuses, the result lives on in memory."""
    assert model.corpus is not None
    assert model.run is not None
    reruns = rerun(model.corpus, model.run, progress=progress)
    with suppress(LabError):
        path = run_entry(store, model.key).folder / RERUNS
        room = allowance(store.folder, [path]) if store.is_visitors else nullcontext(Allowance())
        with room as allowed, replacing(path) as file:
            allowed.write(partial(pack, replace(reruns, **_STORED_ELSEWHERE)), cast(BinaryIO, file))
    return LOADED.put((store, model.key, RERUNS), reruns)
