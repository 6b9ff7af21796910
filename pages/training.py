"""How the model on screen was trained, whether it is sound, and how to take it away."""

from functools import partial

import pandas as pd
import streamlit as st

from w2vlab.figures.training import live_loss_figure, loss_figure
from w2vlab.options import options_of
from w2vlab.training.methods import METHODS
from w2vlab.training.run import Run
from w2vlab.ui.state import controls
from w2vlab.ui.state.jobs import Job
from w2vlab.ui.state.link import as_text
from w2vlab.ui.state.loading import load_state
from w2vlab.ui.state.model import current_model
from w2vlab.ui.widgets.display import chart, how_to_read, literal, section, table
from w2vlab.ui.widgets.exports import show_export, show_record
from w2vlab.ui.widgets.trust import show_verdict


@st.fragment(run_every=0.7)
def show_live_loss(job: Job) -> None:
    if job.losses:
        st.subheader("Training now", anchor=False)
        alt = "The loss so far of the training that is under way"
        chart(live_loss_figure(list(job.losses)), alt, key="live-loss")


def show_history(name: str, run: Run) -> None:
    method, history = METHODS[run.settings.method], run.history
    st.markdown(f"**{literal(name)}.** {method.summary}")
    with st.container(horizontal=True):
        st.metric("Time", f"{run.seconds:.2f} s", border=True)
        st.metric("Words a second", f"{run.words_per_second:,.0f}", border=True)
        st.metric("Vocabulary", f"{len(run.embedding):,}", border=True)
        if history.losses:
            st.metric("Final loss", f"{history.losses[-1]:.3f}", border=True)
    if history.losses:
        alt = f"Loss per epoch, from {history.losses[0]:.3f} to {history.losses[-1]:.3f}"
        chart(loss_figure(history), alt, key="loss")
        held_out = (
            " Held-out is the same loss on sentences that had not been trained on: "
            "if it rises from one epoch to the next, the model has begun to memorise."
        )
        how_to_read(
            "The loss is how wrong the model still is. An epoch is one pass through the text. "
            "It should fall quickly and then level off. Losses of different methods, or with "
            "different settings, are not on one scale." + held_out * bool(history.held_out_losses)
        )
    else:
        st.caption("This method counts and then factorises, so it has no loss to follow.")


def show_settings(run: Run) -> None:
    rows = [
        (option.label, as_text(getattr(run.settings, option.name)), option.help)
        for option in options_of(type(run.settings))
    ]
    table(pd.DataFrame(rows, columns=["Setting", "Value", "Meaning"]), "settings")


st.title("How did training go?")
with st.container():
    if (job := load_state().job) and not job.finished.is_set():
        show_live_loss(job)

model = current_model()
if model.run:
    show_history(model.name, model.run)
else:
    st.markdown(f"**{literal(model.name)}** was trained elsewhere, so it has no loss to show.")

with section():
    st.subheader("Can it be trusted?", anchor=False)
    show_verdict(model, compact=False)

st.subheader("Take it with you", anchor=False)
show_export(model)
if model.run:
    controls.tabs(
        {
            "Record to publish": partial(show_record, model.key),
            "Settings used": partial(show_settings, model.run),
        }
    )
