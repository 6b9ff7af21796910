"""The reruns of the model on screen, on which every conclusion about its text rests."""

import streamlit as st

from w2vlab.training.methods import estimate_seconds
from w2vlab.trust.stability import RUNS, SEEDS, Reruns
from w2vlab.ui.shell.visitor import my_store
from w2vlab.ui.state.background import on_request
from w2vlab.ui.state.model import current_model
from w2vlab.workspace.reruns import store_reruns, stored_reruns


def found_reruns() -> Reruns | None:
    model = current_model()
    return stored_reruns(my_store(), model) if model.corpus else None


def reruns_or_offer() -> Reruns | None:
    """The reruns; until there are some, None and a button that makes them."""
    model, why = current_model(), st.empty()
    if model.corpus is None or model.run is None:
        why.caption(
            "These figures describe the vectors alone. To check them against resampled text, "
            "choose a corpus in the sidebar or upload your text."
        )
        return None
    seconds = (RUNS + SEEDS) * estimate_seconds(model.corpus, model.run.settings)
    reruns = found_reruns() or on_request(
        "Check reliability", seconds, store_reruns, my_store(), model
    )
    if reruns is None:
        why.markdown(
            "**So far this describes one model, not the text.** Other documents of the same kind "
            f"could give other figures. The check retrains {RUNS} times on resampled text and "
            f"{SEEDS} times with a new seed. It is kept with the run, and serves every question."
        )
    return reruns
