"""The ways in: text files, pasted text and vector files. None of them takes a server's path."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from w2vlab.errors import LabError
from w2vlab.progress import Progress, part
from w2vlab.ui.shell.visitor import my_store
from w2vlab.ui.state.background import start_job
from w2vlab.ui.state.choice import Choice, change_corpus, current_choice, notify
from w2vlab.ui.state.jobs import READINGS, Job
from w2vlab.vectors.formats.reading import read_vectors
from w2vlab.workspace.models import save_vectors
from w2vlab.workspace.texts import add_text


def text_uploader() -> None:
    st.file_uploader(
        "Upload your text",
        accept_multiple_files=True,
        key=_fresh("files"),
        help="Text, Markdown, CSV, TSV, xlsx, JSON, HTML, docx or PDF, plain, compressed or in a "
        "zip. Files chosen together make one corpus.",
    )


def paste_box() -> None:
    with st.form("paste", border=False):
        st.text_area("Text", key=_fresh("pasted"), height=140)
        st.form_submit_button("Use this text", on_click=_take_pasted)


def vector_uploader() -> None:
    st.number_input(
        "Keep the first words only",
        min_value=1,
        value=None,
        step=10_000,
        placeholder="All words",
        key="sidebar.top",
        help="Published files list the most frequent words first. Set this before uploading.",
    )
    st.file_uploader(
        "Vector file",
        key=_fresh("vectors"),
        help="word2vec text or binary, GloVe, fastText .vec, CSV or Parquet, plain or compressed.",
    )


def take_uploads() -> None:
    """Store what the uploaders hold. Not a callback, which another click could cut short."""
    state = st.session_state
    if files := state.get(_fresh("files")):
        with st.spinner("Storing your text"):
            _keep_text([(file.name, file.getvalue()) for file in files])
        _release("files", files)
    if file := state.get(_fresh("vectors")):
        _import_vectors(file, state.get("sidebar.top"))
        _release("vectors", [file])
    job, saved = state.get("lab.import", (None, None))
    if job and job.finished.is_set():
        if job.error:
            notify(job.error)
        else:
            change_corpus(Choice(saved[0]))
        del state["lab.import"]


def pending_import() -> list[Job]:
    """This tab's import, if it has not been opened yet. It may have ended a moment ago."""
    return [st.session_state["lab.import"][0]] if "lab.import" in st.session_state else []


def _take_pasted() -> None:
    text = st.session_state.get(_fresh("pasted"), "")
    if not text.strip():
        notify("The box is empty. Paste some text into it first.")
    elif _keep_text([("Pasted text", text.encode(errors="replace"))]):
        _release("pasted", [])


def _keep_text(files: Sequence[tuple[str, bytes]]) -> bool:
    try:
        change_corpus(Choice(add_text(my_store(), files), current_choice().method))
    except LabError as error:
        notify(error)
        return False
    return True


def _import_vectors(file: UploadedFile, top: int | None) -> None:
    store, saved = my_store(), list[str]()

    def work(progress: Progress) -> None:
        imported = read_vectors(BytesIO(file.getvalue()), file.name, top, part(progress, 0, 0.9))
        saved.append(save_vectors(store, imported.embedding, file.name, imported.repairs))

    job = Job(f"Importing {file.name}", READINGS, work)
    st.session_state["lab.import"] = job, saved
    start_job(id(job), job, slot=None)


def _fresh(widget: str) -> str:
    return f"sidebar.{widget}.{st.session_state.get(f'lab.taken.{widget}', 0)}"


def _release(widget: str, files: Sequence[UploadedFile]) -> None:
    """Empty the widget, and free the copies that Streamlit would hold until the tab closes."""
    st.session_state[f"lab.taken.{widget}"] = st.session_state.get(f"lab.taken.{widget}", 0) + 1
    context: Any = get_script_run_ctx()
    for file in files:
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
