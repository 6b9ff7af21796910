"""Two runs, all methods, one setting, or two bodies of text, side by side."""

import streamlit as st

from w2vlab.ui.compare.change import show_change
from w2vlab.ui.compare.runs import show_two_runs
from w2vlab.ui.compare.trials import show_methods, show_sweep
from w2vlab.ui.state import controls

VIEWS = {
    "Two runs": show_two_runs,
    "All methods": show_methods,
    "One setting": show_sweep,
    "Change in meaning": show_change,
}

st.title("What differs, and does it matter?")
controls.tabs(VIEWS)
