"""Opening the lab."""

import runpy
import sys
from pathlib import Path


def app_path() -> Path:
    """A wheel carries the app, its pages and its settings inside the package."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "lab" / "app.py"
    return installed if installed.exists() else package.parent / "app.py"


def open_lab(options: list[str]) -> None:
    """Become `streamlit run app.py`, which reads the .streamlit folder beside the app."""
    sys.argv = ["streamlit", "run", str(app_path()), *options]
    runpy.run_module("streamlit", run_name="__main__")
