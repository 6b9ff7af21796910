"""The strip above every page: what is being read or trained, and what is on screen meanwhile."""

import streamlit as st

from w2vlab.training.methods import METHODS
from w2vlab.ui.background import duration, show_progress
from w2vlab.ui.choice import notices
from w2vlab.ui.display import literal
from w2vlab.ui.situation import Situation, request_start
from w2vlab.ui.uploads import pending_import
from w2vlab.ui.visitor import my_store
from w2vlab.workspace.jobs import JOBS, LONG_TRAININGS, READINGS
from w2vlab.workspace.models import store_model


def show_banner(now: Situation) -> None:
    others = [
        job
        for job in dict.fromkeys([*JOBS.active(my_store()).values(), *pending_import()])
        if job is not now.job and job.lane in (READINGS, LONG_TRAININGS)
    ]
    if now.model and not (now.stale or now.model.unsaved or others or notices()):
        st.empty()
        return
    with st.container(key="banner", gap="xsmall"):
        for message in notices():
            st.warning(literal(message), icon=":material/info:")
        if now.model and now.model.unsaved:
            st.warning(literal(f"This model is not stored. {now.model.unsaved}"))
            if st.button("Save it now"):
                store_model(my_store(), now.model, kept=True)
                st.rerun()
        if now.model is None or now.stale:
            _show_pending(now)
        for job in others:
            show_progress(job)
        if now.model and now.stale:
            st.caption(f":material/history: Showing the previous model: {literal(now.model.name)}.")


def _show_pending(now: Situation) -> None:
    job = now.job
    if now.problem:
        st.error(literal(now.problem), icon=":material/error:")
    elif job and job.error is None:
        show_progress(job)
    else:
        if job and not job.cancelled:
            st.error(literal(job.error), icon=":material/error:")
        _offer_start(now)


def _offer_start(now: Situation) -> None:
    if now.corpus is None or now.estimate is None:
        label, detail = "Read again", "The text has not been read."
    else:
        label = f"Train (about {duration(now.estimate)})"
        detail = (
            f"{METHODS[now.choice.method].label} on {now.corpus.name}, "
            f"{len(now.corpus.ids):,} words, with the settings in the sidebar."
        )
    if now.job and now.job.cancelled:
        detail = str(now.job.error)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            label, key="train", type="primary", icon=":material/play_arrow:", on_click=request_start
        )
        st.markdown(literal(detail))
