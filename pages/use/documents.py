"""The corpus searched by meaning, and its documents as vectors."""

from functools import partial
from pathlib import Path

import pandas as pd
import streamlit as st

from w2vlab.analysis.documents.index import DocumentIndex, document_table
from w2vlab.analysis.documents.search import Search, hit_passages, search
from w2vlab.files.spreadsheets import csv_bytes
from w2vlab.openers.documents import example_query
from w2vlab.ui.state import controls
from w2vlab.ui.state.cache import cached
from w2vlab.ui.widgets.display import how_to_read, literal, table
from w2vlab.ui.widgets.documents import current_index, download, offer_embedder, show_texts
from w2vlab.ui.widgets.exports import add_to_report
from w2vlab.ui.widgets.layout import two_columns

LATER = """from w2vlab import embed_texts, load_embedder

embedder = load_embedder("embedder.npz")
vectors = embed_texts(embedder, ["a new text", "and another"])"""


def show_search(index: DocumentIndex) -> None:
    query = controls.text("Search for", "query", cached(example_query, index))
    found = cached(search, index, query, 8)
    if found.unknown:
        unknown = ", ".join(found.unknown)
        st.caption(literal(f"Left out of the search by meaning, for lack of a vector: {unknown}"))
    left, right = two_columns()
    with left:
        _show_hits("By meaning", found, found.by_meaning, index)
    with right:
        _show_hits("By keyword", found, found.by_keyword, index)
    add_to_report(f"Search for “{query}”", found)
    fresh = int((~found.by_meaning.shares_a_word).sum())
    how_to_read(
        f"By meaning, each {index.by} is a weighted average of its word vectors, ranked by its "
        f"cosine to the query's: {fresh} of these {len(found.by_meaning)} share no word with the "
        "query. By keyword, it must contain the very words, which suits codes and names."
    )
    with controls.expander("The numbers"):
        table(found.by_meaning, "by meaning")
        table(found.by_keyword, "by keyword")


def _show_hits(title: str, found: Search, hits: pd.DataFrame, index: DocumentIndex) -> None:
    st.subheader(title, anchor=False)
    if hits.empty:
        st.caption("Nothing matches.")
    show_texts(index, hits.index, hit_passages(index, hits, found.words), found.words)


def show_export(index: DocumentIndex) -> None:
    count, dim = index.vectors.shape
    st.markdown(
        f"A row for each of the {count:,} {index.by}s, with its {dim} numbers. Blank rows of the "
        "source keep their places. *Empty* marks those, and texts with no known word: all zeros."
    )
    st.dataframe(document_table(index, 5), hide_index=True, alt="The first rows of the export")
    with st.container(horizontal=True):
        download("CSV", "documents.csv", lambda: csv_bytes(document_table(index)))
        download("Parquet", "documents.parquet", lambda: document_table(index).to_parquet())
    st.subheader("Embed new text later", anchor=False)
    st.markdown(
        "The embedder holds the word vectors, their weights and the way this text was split into "
        "words, so new vectors can be compared with the ones above. It is a scikit-learn "
        "transformer."
    )
    offer_embedder(index)
    st.code(LATER, language="python")


if st.query_params.get("view") == "Predict a label":  # an address that 0.1.0 gave out
    link = {key: value for key, value in st.query_params.items() if key != "view"}
    st.switch_page(Path(__file__).with_name("labels.py"), query_params=link)
st.title("Which documents are about this?")
if index := current_index():
    controls.tabs({"Search": partial(show_search, index), "Export": partial(show_export, index)})
