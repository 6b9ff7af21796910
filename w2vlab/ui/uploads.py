"""The ways in: text files, pasted text and vector files. None of them takes a server's path."""

from collections.abc import Sequence
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from w2vlab.errors import LabError
from w2vlab.progress import Progress, part
from w2vlab.ui.background import start_job
from w2vlab.ui.choice import Choice, choose, current_choice, notify
from w2vlab.ui.visitor import my_store
from w2vlab.vectors.reading import read_vectors
from w2vlab.workspace.jobs import READINGS, Job
from w2vlab.workspace.models import save_vectors
from w2vlab.workspace.texts import add_text


def text_uploader() -> None:
    key = _fresh("files")
    st.file_uploader(
        "Upload your text",
        accept_multiple_files=True,
        key=key,
        on_change=lambda: _take_files(st.session_state[key]),
        help="Text, Markdown, CSV, TSV, xlsx, JSON, HTML, docx or PDF, plain, compressed or in a "
        "zip. Files chosen together make one corpus.",
    )


def paste_box() -> None:
    with st.form("paste", border=False):
        key = _fresh("pasted")
        st.text_area("Text", key=key, height=140)
        st.form_submit_button(
            "Use this text", on_click=lambda: _take_pasted(st.session_state.get(key, ""))
        )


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
    key = _fresh("vectors")
    st.file_uploader(
        "Vector file",
        key=key,
        on_change=lambda: _take_vectors(st.session_state[key], st.session_state["sidebar.top"]),
        help="word2vec text or binary, GloVe, fastText .vec, CSV or Parquet, plain or compressed.",
    )


def finish_import() -> None:
    """Open the vectors that this tab was importing, or say why they could not be read."""
    job, outcome = st.session_state.get("lab.import", (None, None))
    if job and job.finished.is_set():
        del st.session_state["lab.import"]
        if job.error:
            notify(job.error)
        else:
            choose(Choice(outcome["key"]))


def _take_files(files: Sequence[UploadedFile]) -> None:
    if files:
        _keep_text([(file.name, file.getvalue()) for file in files])
        _release("files", files)


def _take_pasted(text: str) -> None:
    if not text.strip():
        notify("The box is empty. Paste some text into it first.")
    elif _keep_text([("Pasted text", text.encode(errors="replace"))]):
        _release("pasted", [])


def _keep_text(files: Sequence[tuple[str, bytes]]) -> bool:
    try:
        with st.spinner("Storing your text"):
            choose(Choice(add_text(my_store(), files), current_choice().method))
    except LabError as error:
        notify(error)
        return False
    return True


def _take_vectors(file: UploadedFile | None, top: int | None) -> None:
    if file is None:
        return
    store, outcome = my_store(), dict[str, Any]()

    def work(progress: Progress) -> None:
        embedding, repairs = read_vectors(file, file.name, top, part(progress, 0, 0.9))
        outcome["key"] = save_vectors(store, embedding, file.name, repairs)

    job = start_job(file.file_id, Job(f"Importing {file.name}", READINGS, work), slot=None)
    st.session_state["lab.import"] = job, outcome
    _release("vectors", [file])


def _fresh(widget: str) -> str:
    return f"sidebar.{widget}.{st.session_state.get(f'lab.taken.{widget}', 0)}"


def _release(widget: str, files: Sequence[UploadedFile]) -> None:
    """Empty the widget, and free the copies that Streamlit would hold until the tab closes."""
    st.session_state[f"lab.taken.{widget}"] = st.session_state.get(f"lab.taken.{widget}", 0) + 1
    context: Any = get_script_run_ctx()
    for file in files:
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
