"""This visitor's stored runs, imported vectors and texts."""

import streamlit as st

from w2vlab.ui.display import literal
from w2vlab.ui.stored import show_damaged, show_runs, show_texts
from w2vlab.ui.visitor import is_shared, my_store
from w2vlab.workspace.store import MOST_DRAFTS

st.title("What have I kept?")
store = my_store()
if is_shared():
    st.markdown(
        "Only this browser can see what is listed here. "
        "A cookie identifies it, so export what you need before clearing cookies."
    )
else:
    st.markdown(f"Everything here is on this machine, in {literal(store.folder)}.")

runs = [entry for entry in store.runs.entries() if not entry.damage]
kept = [entry for entry in runs if entry.facts["kept"]]
drafts = [entry for entry in runs if not entry.facts["kept"]]

st.subheader("Runs and imported vectors", anchor=False)
if not kept:
    st.caption(
        "Nothing yet. Runs that you wait for, name or make on the command line stay here "
        "until you delete them."
    )
show_runs(kept, "kept")

if drafts:
    st.subheader("Recent quick runs", anchor=False)
    st.caption(
        f"These train again in a moment, so only the last {MOST_DRAFTS} are held. "
        "Rename one to keep it."
    )
    show_runs(drafts, "drafts", at_first=3)

st.subheader("Corpora", anchor=False)
texts = [entry for entry in store.texts.entries() if not entry.damage]
if not texts:
    st.caption("Text that you upload or paste in the sidebar stays here until you delete it.")
show_texts(texts)
show_damaged()
