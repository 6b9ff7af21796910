"""The sidebar of every page: the corpus, the method and its settings."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

import streamlit as st

from w2vlab.errors import LabError
from w2vlab.options import Option, options_of
from w2vlab.text.examples import EXAMPLES
from w2vlab.text.settings import ReadSettings
from w2vlab.training.methods import METHODS, settings_for
from w2vlab.training.settings import MOST_DIMENSIONS
from w2vlab.training.softmax.settings import SoftmaxSettings
from w2vlab.training.word2vec.settings import FROM_THE_TEXT
from w2vlab.ui.shell.uploads import paste_box, text_uploader, vector_uploader
from w2vlab.ui.shell.visitor import my_store
from w2vlab.ui.state import controls
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.choice import (
    Choice,
    change_corpus,
    change_reading,
    change_training,
    choose,
    current_choice,
    from_text,
    in_words,
    short_text,
)
from w2vlab.ui.state.link import session
from w2vlab.ui.state.loading import LoadState
from w2vlab.ui.state.model import stored_corpora
from w2vlab.ui.state.names import run_labels
from w2vlab.ui.widgets.display import literal, section
from w2vlab.ui.widgets.trust import show_verdict
from w2vlab.vectors.pretrained import PRETRAINED
from w2vlab.workspace.models import run_entry
from w2vlab.workspace.texts import last_reading, last_run, text_name

_WHOLE_STEPS = (
    *range(11),
    *(12, 15, 16, 20, 25, 30, 32, 40, 50, 64, 75, 100, 128, 150, 200, 256, 300, 400, 500, 750),
    1000,
)

_OWN_MODEL = "change", "Any word"
"""The page and view beside which the verdict would be about a model that is not used."""
_OF_FILES = ("text_column", "encoding", "file_format", "header_row", "separator")


def show_sidebar(now: LoadState) -> None:
    has_text = now.model is None or now.stale or now.model.corpus is not None
    has_text &= now.choice.source not in PRETRAINED
    with st.container():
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
            with controls.expander("More training settings", "sidebar.training"):
                _settings(now, main=False)
            with controls.expander("How the text is read", "sidebar.reading"):
                _reading_controls(now)
        with controls.expander("Paste text", "sidebar.paste"):
            paste_box()
        with controls.expander("Import vectors", "sidebar.import"):
            vector_uploader()
    controls.segmented(
        "Save figures as",
        "sidebar.figures",
        ("SVG", "PNG"),
        help="The format that the camera button above each figure saves.",
    )
    if (session().page, st.query_params.get("view")) == _OWN_MODEL:
        verdict.caption("This view trains a model of its own, whatever the settings here.")
    elif now.model and not now.stale:
        with verdict, section():
            show_verdict(now.model, compact=True)


def open_source(key: str) -> None:
    """Switch to an example, to pretrained or imported vectors, or to a text as it was last used."""
    store, method = my_store(), current_choice().method
    if key in EXAMPLES or key in PRETRAINED:
        change_corpus(Choice(key, method))
    elif run := last_run(store, key):
        change_corpus(Choice(run.key))
    else:
        change_corpus(Choice(key, method, last_reading(store, key).changes))


def _source_list(now: LoadState) -> None:
    labels = {name: example.label for name, example in EXAMPLES.items()}
    labels |= {name: each.label for name, each in PRETRAINED.items()} | stored_corpora()
    store, runs = my_store(), run_labels(my_store())
    for entry in sorted(store.runs.entries(), key=lambda entry: runs.get(entry.key, "")):
        if entry.key in runs and (entry.key == now.choice.source or "method" not in entry.facts):
            labels[entry.key] = f"Vectors: {runs[entry.key]}"
    labels.setdefault(now.choice.source, f"Unreadable: {text_name(store, now.choice.source)}")
    example = EXAMPLES.get(now.choice.source)
    controls.select(
        "Corpus",
        "sidebar.corpus",
        labels,
        now.choice.source,
        help=example.credit if example else "Rename or delete your own on the Runs page.",
        write=open_source,
    )
    if changed := now.choice.reading:
        st.caption(f":material/filter_alt: {literal(in_words(changed, ReadSettings))}")


def _listed_methods(chosen: str) -> dict[str, str]:
    """The softmax methods are for teaching, so they are listed only once one has been chosen."""
    softmax = {name for name, each in METHODS.items() if issubclass(each.settings, SoftmaxSettings)}
    listed = st.session_state["lab.softmax"] = (
        st.session_state.get("lab.softmax") or chosen in softmax
    )
    return {name: each.label for name, each in METHODS.items() if listed or name not in softmax}


def _training_controls(now: LoadState) -> None:
    controls.select(
        "Method",
        "sidebar.method",
        _listed_methods(now.choice.method),
        now.choice.method,
        help=METHODS[now.choice.method].summary,
        write=lambda name: change_training(method=name),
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
            _setting(option, in_force.get(option.name, option.default), change_training, automatic)


def _setting(option: Option, value: Any, change: Callable[..., None], automatic: bool) -> None:
    """Draw the control that suits the option; it calls `change(name=new value)`."""

    def write(edit: Any) -> None:
        change(**{option.name: from_text(option, edit) if isinstance(edit, str) else edit})

    label = f"{option.label} :gray[· auto]" if automatic else option.label
    key = f"sidebar.{option.name}"
    if option.name == "start":
        _start_list(label, key, value, option.help)
    elif option.kind is bool:
        controls.toggle(label, key, value, help=option.help, write=write)
    elif option.choices:
        controls.select(label, key, option.choices, value, help=option.help, write=write)
    elif not (option.kind is int and option.main):
        controls.text(label, key, short_text(value), help=option.help, write=write)
    elif value is not None:  # an automatic value is unknown until the text has been read
        controls.steps(label, key, _steps(option, value), value, help=option.help, write=write)


def _start_list(label: str, key: str, start: str | None, help: str) -> None:
    """Counts, random vectors, or vectors to build on, whose dimensions then take over."""
    store, choice = my_store(), current_choice()

    def write(chosen: str) -> None:
        entry, dim = store.runs.find(chosen), choice.training.get("dim")
        if entry and entry.facts:
            dim = min(entry.facts["dim"], MOST_DIMENSIONS)
        elif not {chosen, start} <= set(FROM_THE_TEXT):
            dim = None
        change_training(start=chosen, dim=dim)

    labels = {"counts": "Counts of this text", "random": "Random vectors (textbook)"}
    labels |= {name: each.label for name, each in PRETRAINED.items()}
    for stored, name in run_labels(store).items():
        trained = "method" in run_entry(store, stored).facts
        labels[stored] = f"{'Continue' if trained else 'Vectors'}: {name}"
    if start is not None:  # an automatic value is unknown until the text has been read
        labels.setdefault(start, "Vectors that are not stored here")
        controls.select(label, key, labels, start, help=help, write=write)


def _steps(option: Option, value: int) -> list[int]:
    """Round values, closer together at the low end; any other can be typed into the link."""
    low, high = int(option.low or 0), int(min(option.high or _WHOLE_STEPS[-1], _WHOLE_STEPS[-1]))
    return sorted({low, high, value, *(step for step in _WHOLE_STEPS if low < step < high)})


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
        value = now.choice.reading.get(option.name, option.default)
        # Only a stored run turns the old rules on; here they can be turned off.
        if (text or option.name not in _OF_FILES) and (value or option.name != "old_rules"):
            _setting(option, value, change_reading, automatic=False)


def _vector_facts(now: LoadState) -> None:
    if now.model and not now.stale:
        embedding = now.model.embedding
        st.caption(f"{len(embedding):,} words in {embedding.dim} dimensions, without their text.")
    if now.choice.source in PRETRAINED:
        st.caption(literal(PRETRAINED[now.choice.source].made_from))
    entry = my_store().runs.find(now.choice.source)
    for repair in entry.facts.get("repairs", ()) if entry else ():
        st.caption(f":material/build: {literal(repair)}")
