"""All that the lab takes from Streamlit beyond its public API. See tests/ui/test_internals.py."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.typing import UploadedFile

__all__ = ["DeltaGenerator", "free_upload", "preloading_html"]

_PRELOADED = {
    "PlotlyChart": 100,
    "DataFrame": 3000,
    "StreamlitSyntaxHighlighter": 3500,
    "rehype-katex": 4000,
}
"""The largest of Streamlit's scripts that the pages use, and after how many milliseconds."""


def free_upload(file: UploadedFile) -> None:
    """Drop the copy that Streamlit would hold in memory until the tab closes."""
    context: Any = get_script_run_ctx()
    context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)


@cache
def preloading_html() -> str:
    """Has the browser load the charts' code while it waits for the server, and later the rest.

    Streamlit would ask for each script only once an element that needs it had arrived.
    """
    folder = Path(streamlit.__file__).parent / "static/static/js"
    return "".join(
        f'<script>setTimeout(() => import("./static/js/{path.name}"), {delay})</script>'
        for element, delay in _PRELOADED.items()
        for path in folder.glob(f"{element}.*.js")
    )
