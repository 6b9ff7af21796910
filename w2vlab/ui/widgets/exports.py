"""The ways out of the lab: a model's vectors and record, and a result for the report."""

from functools import partial
from typing import Any

import streamlit as st

from w2vlab.reports.findings import add_finding
from w2vlab.ui.shell.visitor import my_store
from w2vlab.ui.state import controls
from w2vlab.ui.state.cache import cached
from w2vlab.ui.widgets.display import file_name, literal, numbered, section
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.formats.writing import FORMATS, export_bytes, respelt
from w2vlab.workspace.models import Model, run_entry
from w2vlab.workspace.record import record_of


def show_export(model: Model) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"), section():
        labels = {key: each.label for key, each in FORMATS.items()}
        format = controls.select("Format", "format", labels, width=240)
        notes = cached(_notes, model.embedding, format)
        st.download_button(
            "Download the vectors",
            partial(_content, model.embedding, format),
            file_name=file_name(model.name) + FORMATS[format].suffix,
            mime="application/octet-stream",
            on_click="ignore",
            icon=":material/download:",
        )
        for note in notes:
            st.caption(literal(note))


def show_record(key: str) -> None:
    store = my_store()
    entry = run_entry(store, key)
    record = record_of(store, entry)
    st.markdown("**Methods paragraph**")
    st.code(record.paragraph, language=None, wrap_lines=True)
    st.markdown("**The command that reproduces it**")
    st.code(record.command, language=None, wrap_lines=True)
    st.download_button(
        "Download the record",
        record.as_json().encode(errors="backslashreplace"),
        file_name=f"{file_name(entry.name)}-record.json",
        mime="application/json",
        on_click="ignore",
        icon=":material/download:",
        help="The corpus digest, every setting, the seed and the library versions, as JSON.",
    )


def _notes(embedding: Embedding, format: str) -> tuple[str, ...]:
    return respelt(embedding, format)[1]


def _content(embedding: Embedding, format: str) -> bytes:
    return export_bytes(embedding, format)[1]


def add_to_report(title: str, result: Any, *figures: Any, says: str = "") -> None:
    """Offer to add what `cached`, `in_background` or `on_request` returned from a public call.

    `result` may be a list of those. A result or figure that is None is left out. The title and
    what the page `says` of the result are plain text.
    """
    with st.container(horizontal=True, vertical_alignment="center"), section():
        if st.button("Add to report", numbered("report"), icon=":material/note_add:"):
            results = result if type(result) is list else [result]
            add_finding(my_store(), title, _present(results), _present(figures), says)
            st.caption(":material/check: Added. It is on the Report page.")


def _present(values: Any) -> list[Any]:
    return [value for value in values if value is not None]
