"""What a lesson needs of the model on screen, with a one-click way there when it is missing."""

from collections.abc import Sequence

import streamlit as st

from w2vlab.text.corpus import Corpus
from w2vlab.training.methods import METHODS
from w2vlab.training.run import Run
from w2vlab.ui.choice import Choice, choose
from w2vlab.ui.model import apply_settings, current_model


def text_on_screen() -> Corpus | None:
    """The model's corpus; for imported vectors, None and an offer to switch to one."""
    if (corpus := current_model().corpus) is None:
        st.info("This needs a text, and imported vectors come without theirs.")
        st.button("Use the toy corpus", type="primary", on_click=choose, args=[Choice()])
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
