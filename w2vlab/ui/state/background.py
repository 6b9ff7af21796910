"""Long work as a page sees it: a progress bar with Cancel, and then the result."""

import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import streamlit as st

from w2vlab.cache import ABSENT, Cache
from w2vlab.errors import LabError
from w2vlab.ui.shell.visitor import my_store
from w2vlab.ui.state.cache import call_key, own_copy
from w2vlab.ui.state.choice import current_choice
from w2vlab.ui.state.jobs import ANALYSES, JOBS, REPEATED_TRAININGS, Job, Lane
from w2vlab.ui.widgets.display import literal, numbered
from w2vlab.workspace.calls import Call, record_call
from w2vlab.workspace.slow_results import find_result, storing

T = TypeVar("T")

PATIENCE = 0.4
"""The most seconds that a page waits for a new job. A slower job shows a progress bar instead."""
POLL_SECONDS = 0.2
AUTOMATIC_SECONDS = 2.0
"""Training that takes no longer than this needs no button."""

_FINISHED = Cache(most_results=200, most_bytes=1000 << 20)
"""Apart from `cached`, so that many cheap results do not push out one that was waited for."""


def in_background(
    label: str,
    function: Callable[..., T],
    /,
    *args: Any,
    start: bool = True,
    **kwargs: Any,
) -> T | None:
    """The result of `function(*args, progress=..., **kwargs)`, or None while it is being made.

    With `start=False` no work begins, but work already begun is shown and its result returned,
    so `start=st.button(...)` is all that a page needs. A slow result outlasts a restart.
    """
    return _result(label, Call(function, args, kwargs), start, ANALYSES)


def _result(label: str, call: Call, start: bool, lane: Lane) -> Any:
    key, store = call_key(call.function, call.args, call.kwargs), my_store()
    slot = numbered(label)
    job = JOBS.find(store, key)
    result = _FINISHED.get(key, ABSENT)
    if result is ABSENT and job is None and (result := find_result(store, call)) is not ABSENT:
        _FINISHED.put(key, result)
    if result is not ABSENT:
        return record_call(own_copy(result), call)
    if job and job.cancelled and not start:
        JOBS.discard(store, key)
    if start and (job is None or (job.cancelled and _start_again(job, key))):
        make = storing(store, call)
        job = start_job(
            key, Job(label, lane, lambda progress: _FINISHED.put(key, make(progress))), slot
        )
    if job is None or job.cancelled:
        return None
    if not job.finished.is_set():
        show_progress(job)
        return None
    if job.error:
        JOBS.discard(store, key)
        raise LabError(str(job.error))
    return record_call(own_copy(_FINISHED.get(key)), call)


def on_request(
    action: str, seconds: float, function: Callable[..., T], /, *args: Any, **kwargs: Any
) -> T | None:
    """Train in the background: at once if it is quick, else at a button that gives the time.

    Such work queues apart, and so holds up no one's map.
    """
    quick, button = seconds <= AUTOMATIC_SECONDS, numbered("request")
    start = quick or st.session_state.get(button, False)
    result = _result(action, Call(function, args, kwargs), start, REPEATED_TRAININGS)
    job = JOBS.find(my_store(), call_key(function, args, kwargs))
    if result is None and not quick and (job is None or job.cancelled):
        st.button(f"{action} (about {duration(seconds)})", key=button, type="primary")
    return result


def start_job(key: Hashable, job: Job, slot: str | None) -> Job:
    """Start a job and give it a moment. It replaces the last that this tab started in `slot`."""
    slots = st.session_state.setdefault("lab.slots", {})
    if slot is not None:
        if slots.get(slot, key) != key:
            JOBS.discard(my_store(), slots[slot])
        slots[slot] = key
    job.source = current_choice().source
    job = JOBS.start(my_store(), key, job)
    job.wait_if_quick(PATIENCE)
    return job


def _start_again(job: Job, key: Hashable) -> bool:
    """Work that starts by itself must not undo a Cancel."""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(literal(job.error), width="content")
        return st.button("Start again", key=f"again-{hash(key)}")


def show_progress(job: Job) -> None:
    """Follow a job until it ends, then draw the whole page again."""
    key = numbered("cancel")

    @st.fragment(run_every=POLL_SECONDS)
    def follow() -> None:
        if job.finished.is_set():
            st.rerun()
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            st.progress(job.done, literal(_status(job)))
            st.button("Cancel", key=key, on_click=job.cancel)

    follow()


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(1, round(seconds))} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


def _status(job: Job) -> str:
    if job.started is None:
        return f"{job.label}: waiting, number {max(1, job.lane.place(job))} in the queue"
    status = f"{job.label}: {job.done:.0%}"
    if job.losses:
        status += f", loss {job.losses[-1][1]:.3f}"
    if 0.05 < job.done < 1:
        elapsed = time.monotonic() - job.started
        status += f", about {duration(elapsed * (1 - job.done) / job.done)} left"
    return status
