"""What surrounds every page."""

from pathlib import Path

import streamlit as st

from w2vlab.ui.banner import show_banner
from w2vlab.ui.choice import notices
from w2vlab.ui.display import begin_page, section
from w2vlab.ui.sidebar import show_sidebar
from w2vlab.ui.situation import settle
from w2vlab.ui.uploads import take_uploads

_STYLE = f"<style>{Path(__file__).with_name('style.css').read_text(encoding='utf-8')}</style>"
# Streamlit adds a history entry whenever the URL's settings change, even when they are only put
# back after a page switch. With one entry for each page, Back goes back a page.
_ONE_ENTRY_PER_PAGE = """<script>
history.pushState = (state, title, url) => {
  const samePage = new URL(url, location).pathname === location.pathname;
  History.prototype[samePage ? "replaceState" : "pushState"].call(history, state, title, url);
};
</script>"""


def show_page(page: st.Page) -> None:
    if st.session_state.get("lab.page", page.url_path) != page.url_path:
        notices().clear()
    begin_page(page.url_path)
    st.html(_STYLE)
    with st.container(key="settling"):
        st.html(_ONE_ENTRY_PER_PAGE, unsafe_allow_javascript=True)
        take_uploads()
        now = settle()
    st.session_state["lab.model"] = now.choice.source, now.model and now.model.key
    show_banner(now)
    with st.sidebar:
        show_sidebar(now)
    with section():
        page.run()
