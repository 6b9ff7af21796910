"""This visitor's stored runs, imported vectors and texts."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from w2vlab.prose import counted, file_size
from w2vlab.text.settings import ReadSettings
from w2vlab.training.methods import METHODS
from w2vlab.ui.internals import DeltaGenerator
from w2vlab.ui.shell.sidebar import open_source
from w2vlab.ui.shell.visitor import HOW_TO_GET_IN, is_shared, may_be_locked_out, my_store
from w2vlab.ui.state import controls
from w2vlab.ui.state.choice import Choice, choose, current_choice, in_words
from w2vlab.ui.state.jobs import JOBS
from w2vlab.ui.state.loading import load_state
from w2vlab.ui.state.model import open_model
from w2vlab.ui.state.names import run_labels, text_labels
from w2vlab.ui.widgets.display import literal, section
from w2vlab.ui.widgets.exports import show_export, show_record
from w2vlab.vectors.pretrained import PRETRAINED, is_downloaded, pretrained_path, remove_pretrained
from w2vlab.workspace.entries import Entry
from w2vlab.workspace.quota import disk_use, visitor_quota
from w2vlab.workspace.store import (
    MOST_DRAFTS,
    delete_run,
    delete_text,
    quoting,
    rename_run,
    rename_text,
)
from w2vlab.workspace.texts import text_name

_DIALOG = "page.dialog"
_UNLISTED = ("dim", "threads", "device")


def show_runs(entries: Sequence[Entry], key: str, at_first: int = 15) -> None:
    store, model = my_store(), load_state().model
    newest = sorted(entries, key=lambda entry: (entry.facts["created"], entry.key), reverse=True)
    newest.sort(key=lambda entry: not (model and model.key == entry.key))
    if len(newest) > at_first and not controls.toggle(f"Show all {len(newest)}", f"all-{key}"):
        newest = newest[:at_first]
    for entry in newest:
        with _row(entry, _run_details(entry), on_screen=bool(model and model.key == entry.key)):
            _button("Open", entry, on_click=partial(choose, Choice(entry.key)))
            _button("Rename", entry, _opener(_rename, entry, partial(rename_run, store, entry.key)))
            _button("Export", entry, _opener(_export, entry.key))
            question = f"Delete {literal(labels[entry.key])}?"
            _button("Delete", entry, _opener(_confirm, question, partial(_delete_run, entry.key)))


def show_texts(entries: Sequence[Entry]) -> None:
    store = my_store()
    corpora, runs = store.corpora.entries(), store.runs.entries()
    for entry in sorted(entries, key=lambda entry: entry.facts["created"], reverse=True):
        readings = [each for each in corpora if each.facts.get("text") == entry.key]
        trained = sum(each.facts.get("text") == entry.key for each in runs)
        words = f"{readings[0].facts.get('tokens', 0):,} words" if readings else "not read"
        size = entry.size + sum(each.size for each in readings)
        details = [words, counted(trained, "run"), file_size(size), _day(entry)]
        with _row(entry, details, on_screen=current_choice().source == entry.key):
            _button("Open", entry, on_click=partial(open_source, entry.key))
            _button(
                "Rename", entry, _opener(_rename, entry, partial(rename_text, store, entry.key))
            )
            delete = partial(_delete_text, entry.key)
            _button("Delete", entry, _opener(_confirm, _text_question(entry, runs), delete))


def show_pretrained(name: str) -> None:
    """Every visitor shares these, so only the lab's owner may remove them."""
    about, path = PRETRAINED[name], pretrained_path(name)
    details = [f"From {about.source}", file_size(path.stat().st_size)]
    card = st.container(
        border=True, horizontal=True, vertical_alignment="center", key=f"entry-{name}"
    )
    with card.container(gap=None):
        st.markdown(f"**{about.label}**")
        st.caption(" · ".join(map(literal, details if is_shared() else [*details, path])))
    with card.container(horizontal=True, width="content", gap="xsmall"):
        st.button("Open", f"open-{name}", on_click=partial(open_source, name))
        st.button("Export", f"export-{name}", on_click=_opener(_export, name))
        if not is_shared():
            question = f"Delete {about.label}? It can be downloaded again."
            confirm = _opener(_confirm, question, partial(_delete_pretrained, name))
            st.button("Delete", f"delete-{name}", on_click=confirm)


def show_visitors_room() -> None:
    store = my_store()
    st.markdown(
        "Only this browser can see what is listed here. "
        "A cookie identifies it, so export what you need before clearing cookies."
    )
    used, quota = disk_use(store.folder), visitor_quota()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        said = f"You have used {file_size(used)} of your {file_size(quota)}."
        st.progress(min(1.0, used / max(1, quota)), said)
        unlisted = [*store.results.entries(), *store.inputs.entries()]
        if size := sum(entry.size for entry in unlisted):
            question = (
                "Delete the stored slow results, which will be worked out again, and the files "
                "and long texts that you gave to pages? Corpora, runs, lists and the report stay."
            )
            confirm = _opener(_confirm, question, _delete_unlisted)
            st.button(f"Free {file_size(size)}", "free", on_click=confirm)
    if not may_be_locked_out():
        st.caption(HOW_TO_GET_IN)


def show_damaged() -> None:
    store = my_store()
    for folder, kind, delete in (
        (store.runs, "run", _delete_run),
        (store.texts, "corpus", _delete_text),
    ):
        for entry in filter(lambda entry: entry.damage, folder.entries()):
            with _row(
                entry, [f"This {kind} cannot be opened: {entry.damage}", file_size(entry.size)]
            ):
                _button(
                    "Delete",
                    entry,
                    _opener(_confirm, f"Delete this {kind}?", partial(delete, entry.key)),
                )


def _row(entry: Entry, details: Sequence[str], on_screen: bool = False) -> DeltaGenerator:
    """Draw an entry's card, and return the place for its buttons."""
    card = st.container(
        border=True, horizontal=True, vertical_alignment="center", key=f"entry-{entry.key}"
    )
    about = card.container(gap=None)
    name = labels.get(entry.key, entry.name)
    about.markdown(f"**{literal(name)}**" + (" :violet-badge[on screen]" * on_screen))
    about.caption(" · ".join(map(literal, details)))
    return card.container(horizontal=True, width="content", gap="xsmall")


def _button(label: str, entry: Entry, on_click: Callable[[], None]) -> None:
    st.button(label, key=f"{label.lower()}-{entry.key}", on_click=on_click)


def _opener(dialog: Callable[..., None], *args: object) -> Callable[[], None]:
    """The session holds the open dialog, so that it outlasts a drawing, as when a job ends."""
    return partial(st.session_state.update, {_DIALOG: partial(dialog, *args)})


def _close() -> None:
    st.session_state.pop(_DIALOG, None)


def _run_details(entry: Entry) -> list[str]:
    facts = entry.facts
    shape = f"{facts['words']:,} words in {facts['dim']} dimensions"
    if "method" not in facts:
        return ["Imported", shape, file_size(entry.size), _day(entry), *facts.get("repairs", ())]
    method = METHODS[facts["method"]].label
    origin = [f"{method} on {text_name(my_store(), facts['text'])}"] if facts["named"] else []
    training = {name: value for name, value in facts["settings"].items() if name not in _UNLISTED}
    settings = [
        in_words(facts["reading"], ReadSettings),
        in_words(training, METHODS[facts["method"]].settings),
    ]
    origin += [f"also called {name}" for name in entry.names[1:]]
    return [*origin, shape, *filter(None, settings), file_size(entry.size), _day(entry)]


def _text_question(entry: Entry, runs: Sequence[Entry]) -> str:
    lost = [run for run in runs if run.facts.get("text") == entry.key and run.facts["kept"]]
    names = "".join(f"\n- {literal(labels.get(run.key, run.name))}" for run in lost)
    if findings := len(quoting(my_store().report, entry.key)):
        names += f"\n- {counted(findings, 'result')} in the report"
    return (
        f"Remove {literal(labels[entry.key])} from disk? Runs trained on it go too, since they "
        f"hold its words. Export any that you need first.\n{names}"
    )


def _day(entry: Entry) -> str:
    return str(entry.facts["created"])[:10]


def _delete_run(key: str) -> None:
    delete_run(my_store(), key)
    JOBS.discard_source(my_store(), key)
    if current_choice().source == key:
        choose(Choice())
    elif (now := load_state()).model and now.model.key == key and not now.stale:
        JOBS.hold(my_store(), key, "The run with these settings was deleted.")


def _delete_unlisted() -> None:
    for folder in (my_store().results, my_store().inputs):
        for entry in folder.entries():
            folder.delete(entry.key)


def _delete_pretrained(name: str) -> None:
    remove_pretrained(name)
    if current_choice().source == name:
        choose(Choice())


def _delete_text(key: str) -> None:
    JOBS.discard_source(my_store(), key)
    if current_choice().source == key:
        choose(Choice())
    delete_text(my_store(), key)


@st.dialog("Rename", on_dismiss=_close)
def _rename(entry: Entry, rename: Callable[[str], None]) -> None:
    if controls.form("Name", f"name-{entry.key}", "Save", rename, entry.name, max_chars=120):
        _close()
        st.rerun()


@st.dialog("Export", width="medium", on_dismiss=_close)
def _export(key: str) -> None:
    with section():
        with st.spinner("Opening the run"):
            model = open_model(key)
        show_export(model)
        if model.run:
            show_record(key)


@st.dialog("Delete", on_dismiss=_close)
def _confirm(question: str, delete: Callable[[], None]) -> None:
    st.markdown(question)
    if st.button("Delete for good", key="confirm", type="primary"):
        delete()
        _close()
        st.rerun()


st.title("What have I kept?")
store = my_store()
if is_shared():
    show_visitors_room()
else:
    st.markdown(f"Everything here is on this machine, in {literal(store.folder)}.")

labels = text_labels(store) | run_labels(store)
runs = [entry for entry in store.runs.entries() if entry.key in labels]
kept = [entry for entry in runs if entry.facts["kept"]]
drafts = [entry for entry in runs if not entry.facts["kept"]]

st.subheader("Runs and imported vectors", anchor=False)
if not kept:
    st.caption(
        "Nothing yet. Runs that you wait for, name or make on the command line stay here "
        "until you delete them."
    )
show_runs(kept, "kept")

if drafts:
    st.subheader("Recent quick runs", anchor=False)
    st.caption(
        f"These train again in a moment, so only the last {MOST_DRAFTS} are held. "
        "Rename one to keep it."
    )
    show_runs(drafts, "drafts", at_first=3)

if downloaded := list(filter(is_downloaded, PRETRAINED)):
    st.subheader("Pretrained vectors", anchor=False)
    for name in downloaded:
        show_pretrained(name)

st.subheader("Corpora", anchor=False)
texts = [entry for entry in store.texts.entries() if entry.key in labels]
if not texts:
    st.caption("Text that you upload or paste in the sidebar stays here until you delete it.")
show_texts(texts)
show_damaged()
if dialog := st.session_state.get(_DIALOG):
    dialog()
