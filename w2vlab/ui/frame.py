"""What surrounds every page."""

from pathlib import Path

import streamlit as st

from w2vlab.ui.banner import show_banner
from w2vlab.ui.display import begin_page, section
from w2vlab.ui.sidebar import show_sidebar
from w2vlab.ui.situation import settle
from w2vlab.ui.uploads import finish_import

_STYLE = f"<style>{Path(__file__).with_name('style.css').read_text(encoding='utf-8')}</style>"


def show_page(page: st.Page) -> None:
    begin_page(page.url_path)
    st.html(_STYLE)
    finish_import()
    with st.container(key="settling"):
        now = settle()
    show_banner(now)
    with st.sidebar:
        show_sidebar(now)
    with section():
        page.run()
