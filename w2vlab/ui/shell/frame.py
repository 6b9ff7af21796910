"""What surrounds every page, with the banner that says what is being read or trained."""

from pathlib import Path

import streamlit as st

from w2vlab.training.methods import METHODS
from w2vlab.ui.shell.sidebar import show_sidebar
from w2vlab.ui.shell.uploads import pending_import, take_uploads
from w2vlab.ui.shell.visitor import HOW_TO_GET_IN, may_be_locked_out, my_store
from w2vlab.ui.state.background import duration, show_progress
from w2vlab.ui.state.choice import notices
from w2vlab.ui.state.jobs import DOWNLOADS, JOBS, LONG_TRAININGS, READINGS
from w2vlab.ui.state.link import begin_page, session
from w2vlab.ui.state.loading import LoadState, load_choice, request_start
from w2vlab.ui.widgets.display import literal, section
from w2vlab.ui.widgets.pretrained import show_download
from w2vlab.workspace.models import store_model

_STYLE = f"<style>{Path(__file__).with_name('style.css').read_text(encoding='utf-8')}</style>"
# Streamlit adds a history entry whenever the URL's settings change, even when they are only put
# back after a page switch. With one entry for each page, Back goes back a page.
_ONE_ENTRY_PER_PAGE = """<script>
history.pushState = (state, title, url) => {
  const samePage = new URL(url, location).pathname === location.pathname;
  History.prototype[samePage ? "replaceState" : "pushState"].call(history, state, title, url);
};
</script>"""
_PAGES_OF_THE_BLEND = {
    *("", "neighbours", "analogies", "map", "heatmaps", "context"),
    *("axes", "themes", "compare", "evaluate"),
}
"""Those where borrowed vectors could be taken for a finding about the text."""


def show_page(page: st.Page) -> None:
    if session().page != page.url_path:
        notices().clear()
        st.session_state.pop("page.dialog", None)
    begin_page(page.url_path)
    st.html(_STYLE)
    with (storing := st.empty()):
        take_uploads()
    with st.container(key="settling"):
        st.html(_ONE_ENTRY_PER_PAGE, unsafe_allow_javascript=True)
        now = load_choice()
    storing.empty()
    if may_be_locked_out():
        st.info(HOW_TO_GET_IN, icon=":material/lock:")
    show_banner(now)
    st.session_state["lab.notices_shown"] = True
    with st.sidebar:
        show_sidebar(now)
    if now.model and now.model.embedding.borrowed and page.url_path in _PAGES_OF_THE_BLEND:
        source = literal(now.model.embedding.borrowed.source)
        st.caption(
            f":material/public: These vectors build on **{source}**, so what they show may come "
            "from there, and not from this text."
        )
    with section():
        page.run()


def show_banner(now: LoadState) -> None:
    others = [
        job
        for job in dict.fromkeys([*JOBS.active(my_store()).values(), *pending_import()])
        if job is not now.job and job.lane in (READINGS, LONG_TRAININGS, DOWNLOADS)
    ]
    # The Corpus page shows them itself.
    doubts = now.corpus.report.doubts if now.corpus and session().page != "corpus" else ()
    if now.model and not (now.stale or now.model.unsaved or others or notices() or doubts):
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
        for doubt in doubts:
            if now.model is None or now.stale:
                st.warning(literal(doubt), icon=":material/troubleshoot:")
            else:
                st.caption(f":orange[:material/troubleshoot: **Misread?**] {literal(doubt)}")
        if now.model is None or now.stale:
            _show_pending(now)
        for job in others:
            show_progress(job)
        if now.model and now.stale:
            st.caption(f":material/history: Showing the previous model: {literal(now.model.name)}.")


def _show_pending(now: LoadState) -> None:
    job = now.job
    if now.problem:
        st.error(literal(now.problem), icon=":material/error:")
    elif now.download:
        show_download(now.download)
    elif job and job.error is None:
        show_progress(job)
    else:
        if job and not job.cancelled:
            st.error(literal(job.error), icon=":material/error:")
        _offer_start(now)


def _offer_start(now: LoadState) -> None:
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
