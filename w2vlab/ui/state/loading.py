"""From the sidebar's choice to the model on screen, starting whatever work lies between."""

from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import partial

import streamlit as st

from w2vlab.errors import LabError
from w2vlab.text.corpus import Corpus
from w2vlab.text.examples import EXAMPLES
from w2vlab.text.settings import ReadSettings
from w2vlab.training.methods import METHODS, estimate_seconds, settings_for
from w2vlab.training.settings import Settings
from w2vlab.ui.shell.visitor import my_store
from w2vlab.ui.state.background import AUTOMATIC_SECONDS, start_job
from w2vlab.ui.state.cache import RESULTS, cached
from w2vlab.ui.state.choice import Choice, choose, follow_url, notify
from w2vlab.ui.state.jobs import JOBS, LONG_TRAININGS, QUICK_TRAININGS, READINGS, Job
from w2vlab.vectors.pretrained import PRETRAINED, is_downloaded
from w2vlab.workspace.models import Model, find_model, mark_used, open_stored, run_key, train_model
from w2vlab.workspace.store import Store, delete_if_refused
from w2vlab.workspace.texts import (
    Reading,
    loaded_corpus,
    open_reading,
    reading_in,
    text_entry,
    text_name,
)

ARRIVAL_SECONDS = 20.0
"""Arriving at a built-in corpus, by a link or from the list, trains for so long unasked."""


@dataclass
class LoadState:
    """How far the choice has got. A field stays None from the first step that is not done."""

    choice: Choice
    corpus: Corpus | None = None
    settings: Settings | None = None
    estimate: float | None = None
    model: Model | None = None
    """The model on screen: the one chosen or, if `stale`, the one before."""
    stale: bool = False
    job: Job | None = None
    """The reading or training that the choice waits for, or that failed or was cancelled."""
    problem: str = ""
    download: str = ""
    """The pretrained vectors that the choice needs, if they are not here yet."""


def load_state() -> LoadState:
    return st.session_state["lab.load_state"]


def request_start() -> None:
    """Have the next drawing start the chosen reading or training, however long it takes."""
    st.session_state["lab.start"] = True


def load_choice() -> LoadState:
    store = my_store()
    now, before = LoadState(follow_url()), st.session_state.get("lab.load_state")
    if before and before.choice.source != now.choice.source:
        delete_if_refused(store, before.choice.source)
    try:
        _advance(now, store)
    except LabError as error:
        now.problem = str(error)
        st.session_state["lab.start"] = False
    # Kept outside the session, so that a refresh during training still finds the model before.
    if now.model:
        RESULTS.put((store, "last shown"), now.model.key)
        mark_used(store, now.model.key, now.model.reading)
    else:
        key = before.model.key if before and before.model else RESULTS.get((store, "last shown"))
        now.model = find_model(store, key) if key else None
        now.stale = now.model is not None
    st.session_state["lab.load_state"] = now
    return now


def choice_of(model: Model) -> Choice:
    """The choice that leads to this model, with as much as possible left automatic."""
    if model.run is None or model.corpus is None or model.reading is None:
        return Choice(model.key)
    reading, settings = model.reading, model.run.settings
    chosen = asdict(settings)
    for name in list(chosen):
        rest = {other: value for other, value in chosen.items() if other != name}
        with suppress(LabError):
            if settings_for(model.corpus, settings.method, **rest) == settings:
                chosen = rest
    return Choice(reading.text, settings.method, reading.changes, chosen)


def _advance(now: LoadState, store: Store) -> None:
    if (name := now.choice.source) in PRETRAINED:
        now.job = JOBS.find(store, name)
        now.model = open_stored(store, name) if is_downloaded(name) else None
        now.download = "" if now.model else name
        return
    if now.choice.source not in EXAMPLES and not store.texts.find(now.choice.source):
        _follow_run(now, store)
    if now.model is None:
        _read_and_train(now, store)


def _follow_run(now: LoadState, store: Store) -> None:
    try:
        with st.spinner("Opening the run"):
            model = open_stored(store, now.choice.source)
    except LabError as error:
        choose(Choice())
        now.choice = Choice()
        notify(f"{error} Showing the toy instead.")
        return
    now.choice = choice_of(model)
    if model.corpus is None:
        now.model = model
    else:
        choose(now.choice)


def _read_and_train(now: LoadState, store: Store) -> None:
    source = now.choice.source
    if source not in EXAMPLES and not (text := text_entry(store, source)).facts["files"]:
        now.choice = replace(now.choice, reading=reading_in(text.facts).changes)
    reading = Reading(source, ReadSettings(**now.choice.reading))
    if loaded_corpus(store, reading) is None:
        now.job = JOBS.find(store, reading.key)
        if now.job is None or (now.job.error and st.session_state.pop("lab.start", False)):
            label = f"Reading {text_name(store, source)}"
            work = partial(open_reading, store, reading)
            now.job = start_job(reading.key, Job(label, READINGS, work), slot="reading")
    if (corpus := loaded_corpus(store, reading)) is not None:
        _train(now, store, reading, corpus)


def _train(now: LoadState, store: Store, reading: Reading, corpus: Corpus) -> None:
    now.corpus, now.job, state = corpus, None, st.session_state
    asked = state.get("lab.start", False)
    arriving = reading.example and state.get("lab.arrived") != reading.text
    settings = now.settings = cached(settings_for, corpus, now.choice.method, **now.choice.training)
    key = run_key(reading, corpus, settings)
    with st.spinner("Opening the run"):
        now.model = find_model(store, key)
    if now.model is None and (name := settings.source) in PRETRAINED and not is_downloaded(name):
        now.download, now.job = name, JOBS.find(store, name)
        return
    if now.model is None:
        now.estimate = estimate_seconds(corpus, settings)
        quick = now.estimate <= AUTOMATIC_SECONDS
        now.job = JOBS.find(store, key)
        if asked or (not now.job and (quick or (arriving and now.estimate <= ARRIVAL_SECONDS))):
            label = f"Training {METHODS[settings.method].label} on {corpus.name}"
            work = partial(train_model, store, reading, settings, kept=not quick)
            lane = QUICK_TRAININGS if quick else LONG_TRAININGS
            # Dragging a slider leaves no trail of trainings; one that was asked for goes on.
            now.job = start_job(key, Job(label, lane, work), slot=None if asked else "training")
            now.model = find_model(store, key)
    state["lab.arrived"], state["lab.start"] = reading.text, False
    if now.model:
        now.job = None
