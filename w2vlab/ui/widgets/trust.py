"""Whether to trust the model on screen: its verdict, and the reruns that check its results."""

from typing import Any, Literal

import pandas as pd
import streamlit as st

from w2vlab.training.methods import estimate_seconds
from w2vlab.trust.stability import RUNS, SEEDS, Reruns
from w2vlab.trust.verdict import Verdict, verdict
from w2vlab.ui.shell.visitor import my_store
from w2vlab.ui.state.background import on_request
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.choice import in_words
from w2vlab.ui.state.model import Model, apply_settings, current_model
from w2vlab.ui.widgets.display import literal, numbered, table
from w2vlab.ui.widgets.pretrained import start_download
from w2vlab.vectors.pretrained import PRETRAINED, is_downloaded
from w2vlab.workspace.slow_results import store_reruns, stored_reruns

_LOOKS: dict[str, tuple[Literal["green", "orange", "red"], str]] = {
    "sound": ("green", ":material/verified:"),
    "undertrained": ("orange", ":material/hourglass_top:"),
    "overfitted": ("red", ":material/error:"),
    "too few dimensions": ("orange", ":material/compress:"),
    "no pattern": ("red", ":material/shuffle:"),
    "too little text": ("orange", ":material/short_text:"),
}


def verdict_on(model: Model) -> Verdict:
    return cached(verdict, model.run or model.embedding, model.corpus)


def show_badge(judged: Verdict, explained: bool = False) -> None:
    colour, icon = _LOOKS[judged.kind]
    reason = judged.reason if explained else None
    st.badge(judged.kind.capitalize(), icon=icon, color=colour, help=reason)


def show_verdict(model: Model, compact: bool) -> None:
    """Compact, for the sidebar, leaves out the measurements."""
    judged = verdict_on(model)
    said = f"{judged.reason} {judged.advice}"
    with st.container(border=not compact, gap="xsmall" if compact else "small"):
        show_badge(judged)
        (st.caption if compact else st.markdown)(literal(said))
        if judged.fix and model.run:
            st.button(
                f"Fix: {in_words(judged.fix, type(model.run.settings))}",
                key=numbered("fix"),
                on_click=apply_settings,
                kwargs=judged.fix,
                type="primary",
                icon=":material/build:",
            )
        if judged.step:
            _offer_step(judged.step)
        if not compact and judged.measurements:
            rows = [
                (each.name, f"{each.shown} {'✓' if each.passed else '✗'}", each.healthy)
                for each in judged.measurements
            ]
            columns = ["Measurement", "Value", "Healthy"]
            table(pd.DataFrame(rows, columns=columns), "verdict")


def _offer_step(step: dict[str, Any]) -> None:
    name = step.get("start", "")

    def take_step() -> None:
        if name in PRETRAINED:
            start_download(name)
        apply_settings(**step)

    label = "Borrow from general English" if name in PRETRAINED else "Train from counts"
    st.button(label, key=numbered("step"), on_click=take_step, icon=":material/trending_up:")
    if name in PRETRAINED and not is_downloaded(name):
        st.caption(literal(PRETRAINED[name].notice))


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
