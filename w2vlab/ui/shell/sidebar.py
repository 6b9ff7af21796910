"""The sidebar of every page: the corpus, the method and its settings."""

from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

import streamlit as st

from w2vlab.errors import LabError
from w2vlab.options import options_of
from w2vlab.text.examples import EXAMPLES
from w2vlab.text.settings import ReadSettings
from w2vlab.training.methods import METHODS, settings_for
from w2vlab.ui.shell.uploads import paste_box, text_uploader, vector_uploader
from w2vlab.ui.shell.visitor import my_store
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.choice import (
    Choice,
    change_corpus,
    change_reading,
    change_training,
    choose,
    current_choice,
)
from w2vlab.ui.state.controls import control, held, in_words
from w2vlab.ui.state.loading import LoadState
from w2vlab.ui.state.model import stored_corpora
from w2vlab.ui.widgets.display import literal, section
from w2vlab.ui.widgets.verdict import show_verdict
from w2vlab.workspace.store import made_from
from w2vlab.workspace.texts import last_reading


def show_sidebar(now: LoadState) -> None:
    has_text = now.model is None or now.stale or now.model.corpus is not None
    _source_list(now)
    text_uploader()
    with st.container():
        if has_text:
            _training_controls(now)
        else:
            _vector_facts(now)
    verdict = st.container()
    with st.container(gap="xsmall"):
        if has_text:
            with st.expander("More training settings"):
                _settings(now, main=False)
            with st.expander("How the text is read"):
                _reading_controls(now)
        with st.expander("Paste text"):
            paste_box()
        with st.expander("Import vectors"):
            vector_uploader()
    st.segmented_control(
        "Save figures as",
        ("SVG", "PNG"),
        default="SVG",
        required=True,
        key="lab.image_format",
        help="The format that the camera button above each figure saves.",
    )
    if now.model and not now.stale:
        with verdict, section():
            show_verdict(now.model, compact=True)


def open_source(key: str) -> None:
    """Switch to an example, to imported vectors, or to a text as it was last used."""
    store, method = my_store(), current_choice().method
    if key in EXAMPLES:
        change_corpus(Choice(key, method))
    elif runs := made_from(store.runs, key):
        change_corpus(Choice(runs[0].key))
    else:
        change_corpus(Choice(key, method, last_reading(store, key).changes))


def _source_list(now: LoadState) -> None:
    labels = stored_corpora()
    for entry in sorted(my_store().runs.entries(), key=lambda entry: entry.key):
        if entry.key == now.choice.source or (entry.facts and "method" not in entry.facts):
            label = f"Vectors: {entry.name}"
            labels[entry.key] = f"{label} ({entry.key[:4]})" if label in labels.values() else label
    labels.setdefault(now.choice.source, "A damaged corpus")
    example = EXAMPLES.get(now.choice.source)
    st.selectbox(
        "Corpus",
        labels,
        index=list(labels).index(now.choice.source),
        format_func=labels.__getitem__,
        help=example.credit if example else "Rename or delete your own on the Runs page.",
        **held("corpus", now.choice.source, open_source),
    )
    if changed := now.choice.reading:
        st.caption(f":material/filter_alt: {literal(in_words(changed, ReadSettings))}")


def _training_controls(now: LoadState) -> None:
    st.selectbox(
        "Method",
        METHODS,
        index=list(METHODS).index(now.choice.method),
        format_func=lambda name: METHODS[name].label,
        help=METHODS[now.choice.method].summary,
        **held("method", now.choice.method, lambda name: change_training(method=name)),
    )
    _settings(now, main=True)
    if now.choice.training:
        st.button(
            "Back to automatic settings",
            key="sidebar.automatic",
            type="tertiary",
            icon=":material/restart_alt:",
            on_click=lambda: choose(replace(current_choice(), training={})),
        )


def _settings(now: LoadState, main: bool) -> None:
    in_force = _in_force(now)
    for option in options_of(METHODS[now.choice.method].settings):
        if option.main == main:
            automatic = option.default is None and option.name not in now.choice.training
            control(option, in_force.get(option.name, option.default), change_training, automatic)


def _in_force(now: LoadState) -> dict[str, Any]:
    """Where the choice is refused, the automatic values fill the gaps, so that it can be mended."""
    if now.settings:
        return asdict(now.settings)
    automatic = {}
    if now.corpus is not None:
        with suppress(LabError):
            automatic = asdict(cached(settings_for, now.corpus, now.choice.method))
    return {**automatic, **now.choice.training}


def _reading_controls(now: LoadState) -> None:
    text = my_store().texts.find(now.choice.source)
    if text and not text.facts.get("files"):
        st.caption("This corpus was stored without its files. Upload them to read it anew.")
        return
    for option in options_of(ReadSettings):
        if text or option.name not in ("text_column", "encoding"):
            value = now.choice.reading.get(option.name, option.default)
            control(option, value, change_reading, automatic=False)


def _vector_facts(now: LoadState) -> None:
    if now.model is None:
        return
    embedding = now.model.embedding
    st.caption(f"{len(embedding):,} words in {embedding.dim} dimensions, without their text.")
    entry = my_store().runs.find(now.model.key)
    for repair in entry.facts.get("repairs", ()) if entry else ():
        st.caption(f":material/build: {literal(repair)}")
