"""The ways in: text files, pasted text and vector files. None of them takes a server's path."""

import secrets
from collections.abc import Sequence

import streamlit as st
from streamlit.typing import UploadedFile

from w2vlab.cache import Cache
from w2vlab.errors import LabError
from w2vlab.progress import Progress, part
from w2vlab.ui.shell.visitor import my_store
from w2vlab.ui.state import background, controls
from w2vlab.ui.state.choice import Choice, change_corpus, current_choice, notify
from w2vlab.ui.state.jobs import JOBS, READINGS, Job
from w2vlab.ui.state.link import (
    chosen,
    place_of,
    session,
    set_value,
)
from w2vlab.ui.state.names import PASTED
from w2vlab.vectors.formats.reading import read_vectors
from w2vlab.workspace.models import save_vectors
from w2vlab.workspace.texts import add_text

_IMPORTING = "sidebar.importing"
_IMPORTS = Cache(most_results=200, most_bytes=1 << 20)
"""The link names its import, so that a reload still gets the vectors or the error."""


def text_uploader() -> None:
    controls.dropzone(
        "Upload your text",
        "sidebar.files",
        accept_multiple_files=True,
        help="Text, tables, JSON, HTML, XML, office files, PDF, EPUB, mail, chats, subtitles or "
        "references, plain or in a zip. Files chosen together make one corpus.",
    )


def paste_box() -> None:
    controls.form("Text", "sidebar.pasted", "Use this text", _take_pasted, height=140)


def vector_uploader() -> None:
    controls.number(
        "Keep the first words only",
        "sidebar.top",
        1,
        100_000_000,
        None,
        step=10_000,
        placeholder="All words",
        help="Published files list the most frequent words first. It applies to the next upload.",
    )
    controls.dropzone(
        "Vector file",
        "sidebar.vectors",
        accept_multiple_files=True,
        help="word2vec, GloVe, fastText .vec, CSV or Parquet, plain or compressed; or a zip of a "
        "spaCy or model2vec folder. Choose a .npy array or the Projector's vectors together with "
        "their list of words.",
    )


def take_uploads() -> None:
    """Store what the uploaders hold. Not a callback, which another click could cut short."""
    if files := controls.dropped("sidebar.files"):
        st.progress(0, "Storing your text")  # A spinner would show only after half a second.
        try:
            _keep_text([(file.name, file.getvalue()) for file in files])
        except LabError as error:
            notify(error)
        controls.empty("sidebar.files")
    if files := controls.dropped("sidebar.vectors"):
        _import_vectors(files, session().controls["sidebar.top"].value)
        controls.empty("sidebar.vectors")
    job, saved = _IMPORTS.get((my_store(), chosen(_IMPORTING)), (None, None))
    if job is None or job.finished.is_set():
        set_value(_IMPORTING, None)
        if job and job.error:
            notify(job.error)
        elif saved:
            set_value("sidebar.top", None)
            change_corpus(Choice(saved[0]))


def pending_import() -> list[Job]:
    """This tab's import, if it has not been opened yet. It may have ended a moment ago."""
    found = _IMPORTS.get((my_store(), chosen(_IMPORTING)))
    return [found[0]] if found else []


def _take_pasted(text: str) -> None:
    if not text.strip():
        raise LabError("The box is empty. Paste some text into it first.")
    _keep_text([(PASTED, text.encode(errors="replace"))])


def _keep_text(files: Sequence[tuple[str, bytes]]) -> None:
    change_corpus(Choice(add_text(my_store(), files), current_choice().method))


def _import_vectors(files: Sequence[UploadedFile], top: int | None) -> None:
    store, saved = my_store(), list[str]()
    name = max(files, key=lambda file: file.size).name

    def work(progress: Progress) -> None:
        contents = {file.name: file.getvalue() for file in files}
        imported = read_vectors(contents, name, top, part(progress, 0, 0.9))
        saved.append(save_vectors(store, imported.embedding, name, imported.repairs))

    job = Job(f"Importing {name}", READINGS, work)
    token = secrets.token_hex(4)
    _IMPORTS.put((store, token), (job, saved))
    session().lasting.add(place_of(_IMPORTING))
    set_value(_IMPORTING, token)
    JOBS.start(store, token, job).wait_if_quick(background.PATIENCE)
