"""All that the lab takes from Streamlit beyond its public API. See tests/ui/test_internals.py."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.typing import UploadedFile

__all__ = ["DeltaGenerator", "free_upload", "preloading_html"]


def free_upload(file: UploadedFile) -> None:
    """Drop the copy that Streamlit would hold in memory until the tab closes."""
    context: Any = get_script_run_ctx()
    context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)


@cache
def preloading_html() -> str:
    """Has the browser load the code for charts, and later tables, while it waits for the server.

    Streamlit would ask for each only once the first chart or table had arrived.
    """
    folder = Path(streamlit.__file__).parent / "static/static/js"
    return "".join(
        f'<script>setTimeout(() => import("./static/js/{path.name}"), {delay})</script>'
        for element, delay in (("PlotlyChart", 100), ("DataFrame", 3000))
        for path in folder.glob(f"{element}.*.js")
    )
