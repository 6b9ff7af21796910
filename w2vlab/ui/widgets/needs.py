"""What a lesson needs of the model on screen, with a one-click way there when it is missing."""

from collections.abc import Sequence

import streamlit as st

from w2vlab.text.corpus import Corpus
from w2vlab.training.methods import METHODS
from w2vlab.training.run import Run
from w2vlab.ui.state.choice import Choice, change_corpus, current_choice
from w2vlab.ui.state.loading import request_start
from w2vlab.ui.state.model import apply_settings, current_model

_DETOUR = "lesson.detour"


def take_detour(choice: Choice) -> None:
    """Put a lesson's own model in the sidebar, and remember the one that the course was on."""
    before, borrowed = st.session_state.get(_DETOUR, (None, None))
    st.session_state[_DETOUR] = before if borrowed == current_choice() else current_choice(), choice
    change_corpus(choice)
    request_start()


def offer_way_back() -> None:
    before, borrowed = st.session_state.get(_DETOUR, (None, None))
    if borrowed == current_choice() != before:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption("The sidebar still holds the network that you explored.", width="content")
            st.button("Back to the model before", on_click=change_corpus, args=[before])


def text_on_screen() -> Corpus | None:
    """The model's corpus; for imported vectors, None and an offer to switch to one."""
    if (corpus := current_model().corpus) is None:
        st.info("This needs a text, and imported vectors come without theirs.")
        st.button("Use the toy corpus", type="primary", on_click=change_corpus, args=[Choice()])
    return corpus


def run_on_screen(methods: Sequence[str], need: str) -> tuple[Corpus, Run] | None:
    """The model's corpus and run if one of `methods` made it; else None and an offer."""
    corpus, run = text_on_screen(), current_model().run
    if corpus is None or run is None:
        return None
    if run.settings.method in methods:
        return corpus, run
    st.info(f"{need} The model on screen is {METHODS[run.settings.method].label}.")
    label = f"Train {METHODS[methods[0]].label} on this text"
    st.button(label, type="primary", on_click=apply_settings, kwargs={"method": methods[0]})
    return None
