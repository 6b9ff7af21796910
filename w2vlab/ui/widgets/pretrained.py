"""Pretrained vectors in the lab. Only a button that stands beside their size starts a download."""

from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from w2vlab.progress import Progress
from w2vlab.text.language import language_of
from w2vlab.ui.shell.visitor import my_store
from w2vlab.ui.state.background import show_progress
from w2vlab.ui.state.choice import Choice, change_corpus, choose, current_choice
from w2vlab.ui.state.jobs import DOWNLOADS, JOBS, Job
from w2vlab.ui.state.link import session, set_value
from w2vlab.ui.state.model import current_model
from w2vlab.ui.widgets.display import literal, numbered
from w2vlab.vectors.pretrained import PRETRAINED, is_downloaded, pretrained

FAMOUS_SUM = "paris - france + italy"
_PAGES_WITHOUT_TEXT = {"neighbours", "analogies", "axes", "map", "heatmaps", "context", "vectors"}


def start_download(name: str) -> None:
    def work(progress: Progress) -> None:
        pretrained(name, progress=progress)

    if not is_downloaded(name):
        JOBS.start(my_store(), name, Job(f"Downloading {PRETRAINED[name].label}", DOWNLOADS, work))


def show_download(name: str) -> None:
    """For vectors that are not here yet: the offer, or the progress of their download."""
    job, wanted = JOBS.find(my_store(), name), PRETRAINED[name]
    if is_downloaded(name):
        st.rerun()
    if job and job.error is None:
        show_progress(job)
        return
    if job and not job.cancelled:
        st.error(literal(job.error), icon=":material/error:")
    cancelled = "Cancelled, and nothing was kept. " if job and job.cancelled else ""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            f"Download ({wanted.size / 1e6:.0f} MB)",
            numbered("download"),
            on_click=partial(start_download, name),
            type="primary",
            icon=":material/download:",
        )
        st.markdown(literal(f"{cancelled}{wanted.notice} After that it works offline."))


def offer_pretrained(word: str = "", **typed: Any) -> None:
    """Offer to ask again of vectors that know more. What was typed stays, and `typed` is added."""
    model = current_model()
    if current_choice().source in PRETRAINED or session().page not in _PAGES_WITHOUT_TEXT:
        return
    name = "english" if language_of(model.embedding) in ("en", "") else "multilingual"
    if word and is_downloaded(name) and word not in pretrained(name):
        return

    def switch() -> None:
        for key, value in typed.items():
            set_value(key, value)
        start_download(name)
        choose(Choice(name))

    label = "general English" if name == "english" else "multilingual vectors"
    _button(f"Try this on {label}", name, on_click=switch)


def show_famous_sums(analogies_page: Path) -> None:
    """Say where the famous results come from, and lead there."""
    if current_choice().source in PRETRAINED:
        return
    why = f"Famous sums, such as *{FAMOUS_SUM} = rome*, take billions of words of text."
    if _button("Try general English", "english", why):
        start_download("english")
        change_corpus(Choice("english"))
        st.switch_page(analogies_page, query_params={"corpus": "english", "sum": FAMOUS_SUM})


def _button(label: str, name: str, why: str = "", **options: Any) -> bool:
    notice = "" if is_downloaded(name) else literal(PRETRAINED[name].notice)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        clicked = st.button(label, numbered("pretrained"), icon=":material/public:", **options)
        if why or notice:
            st.caption(f"{why} {notice}")
    return clicked
