"""The button that adds a result to the report."""

from typing import Any

import streamlit as st

from w2vlab.reports.findings import add_finding
from w2vlab.ui.shell.visitor import my_store
from w2vlab.ui.widgets.display import numbered, section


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
