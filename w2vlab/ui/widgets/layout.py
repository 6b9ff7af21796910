"""How a page is divided: tabs, panels and folded parts, with the link that leads back to them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2vlab.ui.widgets.display import numbered, section


def in_url(key: str) -> dict[str, Any]:
    """Widget arguments that keep its value in the link."""
    st.session_state.setdefault("layout.drawn", set()).add(key)
    return {"key": key, "bind": "query-params"}


def two_columns(widths: int | Sequence[int] = 2) -> Sequence[DeltaGenerator]:
    """Two columns that stack where there is no room for two tables."""
    return st.container(key=numbered("pair")).columns(widths)


def panels(count: int, width: int) -> list[DeltaGenerator]:
    """Like `two_columns`, for any number, stacked where each would be narrower than `width`."""
    grid = st.grid(count, min_column_width=width)
    return [grid.container() for _ in range(count)]


def toolbar() -> DeltaGenerator:
    """A row of controls, which wraps."""
    return st.container(horizontal=True, vertical_alignment="bottom", gap="medium")


def pick(label: str, choices: Sequence[str], key: str) -> str:
    """One of a few choices, at first the first, kept in the link."""
    return st.segmented_control(label, choices, default=choices[0], required=True, **in_url(key))


def folded(label: str, draw: Callable[[], object]) -> None:
    """An expander whose content is worked out only while it is open."""
    if (expander := st.expander(label, key=numbered("folded"), on_change="rerun")).open:
        with expander, section():
            draw()


def tabs(views: Mapping[str, Callable[[], object]], key: str = "view") -> str:
    """Draw the open tab, and return its name. The link keeps it, and every tab's controls."""
    st.session_state["layout.drawn"] = set()
    drawn = st.tabs(list(views), on_change="rerun", **in_url(key))
    name, tab = next((name, tab) for name, tab in zip(views, drawn, strict=True) if tab.open)
    with tab, section():
        views[name]()
    _keep_closed_controls()
    return name


def _keep_closed_controls() -> None:
    """Streamlit takes a closed tab's controls out of the link; one drawing later they go back."""
    state, linked = st.session_state, st.query_params.to_dict()
    page, drawn = state["lab.page"], set(state["layout.drawn"])
    last_page, last_drawn, taken = state.get("layout.last", (None, set(), {}))
    if last_page != page:
        last_drawn, taken = set(), {}
    if missing := taken.keys() - drawn - linked.keys():
        st.query_params.update({key: taken[key] for key in missing})
    leaving = {key: linked[key] for key in (last_drawn - drawn) & linked.keys()}
    state["layout.last"] = page, drawn, leaving
    if leaving:
        _draw_again_soon()


def _draw_again_soon() -> None:
    waited = False

    @st.fragment(run_every=0.2)
    def wait() -> None:
        nonlocal waited
        if waited:
            st.rerun()
        waited = True

    wait()
