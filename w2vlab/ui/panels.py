"""Arrangements that pages share."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2vlab.ui.background import duration, in_background
from w2vlab.ui.cache import call_key
from w2vlab.ui.display import numbered, section
from w2vlab.ui.situation import AUTOMATIC_SECONDS
from w2vlab.ui.visitor import my_store
from w2vlab.workspace.jobs import JOBS

T = TypeVar("T")


def pair() -> Sequence[DeltaGenerator]:
    """Two columns that stack where there is no room for two tables."""
    return st.container(key=numbered("pair")).columns(2)


def views(drawers: Mapping[str, Callable[[], object]], key: str = "view") -> None:
    """Tabs that are kept in the link. Only the open one is worked out."""
    tabs = st.tabs(list(drawers), key=key, on_change="rerun", bind="query-params")
    for tab, draw in zip(tabs, drawers.values(), strict=True):
        if tab.open:
            with tab, section():
                draw()


def on_request(
    action: str, seconds: float, function: Callable[..., T], /, *args: Any, **kwargs: Any
) -> T | None:
    """Train in the background: at once if it is quick, else at a button that gives the time."""
    quick, button = seconds <= AUTOMATIC_SECONDS, numbered("request")
    start = quick or st.session_state.get(button, False)
    result = in_background(action, function, *args, start=start, trains=True, **kwargs)
    job = JOBS.find(my_store(), call_key(function, args, kwargs))
    if result is None and not quick and (job is None or job.cancelled):
        st.button(f"{action} (about {duration(seconds)})", key=button, type="primary")
    return result
