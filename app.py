"""The lab: `streamlit run app.py`. To add a page, write its file and list it here."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

import w2vlab.ui.shell
from w2vlab.course import LESSONS
from w2vlab.ui.shell.startup import import_essentials, lifespan
from w2vlab.ui.shell.visitor import Access

FOLDER = Path(__file__).resolve().parent / "pages"
PICTURES = Path(w2vlab.ui.shell.__file__).parent
PAGES = {
    "": {"start": "Start"},
    "Your text": {"corpus": "Corpus", "training": "Training", "runs": "Runs"},
    "Explore": {
        "explore/neighbours": "Neighbours",
        "explore/analogies": "Analogies",
        "explore/map": "Map",
        "explore/heatmaps": "Heatmaps",
        "explore/context": "Context",
    },
    "Study": {"study/axes": "Axes and bias", "study/change": "Change", "study/report": "Report"},
    "Use": {
        "use/lists": "Grow a word list",
        "use/themes": "Find themes",
        "use/labels": "Fill in labels",
        "use/documents": "Search and export",
    },
    "Check": {"check/compare": "Compare", "check/evaluate": "Evaluate"},
    "Learn": {f"learn/{name}": title for name, title in LESSONS.items()},
}
ADDRESSES = {"learn/predictions": "softmax"}
"""Every other page's address is its file's name."""


def main() -> None:
    st.set_page_config(page_icon=str(PICTURES / "icon.svg"), layout="wide")
    st.logo(str(PICTURES / "logo.svg"), icon_image=str(PICTURES / "icon.svg"), size="large")
    sections = {
        heading: [
            st.Page(FOLDER / f"{name}.py", title=title, url_path=ADDRESSES.get(name))
            for name, title in pages.items()
        ]
        for heading, pages in PAGES.items()
    }
    page = st.navigation(sections, position="top")
    st.set_page_config(page_title=f"{page.title} · w2vlab")
    with st.spinner("Starting the lab"):
        import_essentials()
    from w2vlab.ui.shell.frame import show_page

    show_page(page)


# A callable entry point, because Streamlit would otherwise run pages/ without this file.
app = st.App(main, lifespan=lifespan, middleware=[Middleware(Access)])
