"""All that the lab takes from Streamlit beyond its public API. See tests/ui/test_internals.py."""

from typing import Any

from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.typing import UploadedFile

__all__ = ["DeltaGenerator", "free_upload"]


def free_upload(file: UploadedFile) -> None:
    """Drop the copy that Streamlit would hold in memory until the tab closes."""
    context: Any = get_script_run_ctx()
    context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
