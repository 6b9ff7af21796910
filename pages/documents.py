"""The corpus searched by meaning, and its documents as vectors."""

from functools import partial

import pandas as pd
import streamlit as st

from w2vlab.analysis.documents.classification import Accuracy, held_out_accuracy, label_columns
from w2vlab.analysis.documents.embedder import embedder_bytes
from w2vlab.analysis.documents.index import (
    DocumentIndex,
    document_table,
    index_documents,
    natural_unit,
)
from w2vlab.analysis.documents.search import Search, hit_passages, search
from w2vlab.errors import LabError
from w2vlab.figures.evaluation import accuracy_figure
from w2vlab.files.spreadsheets import csv_bytes
from w2vlab.openers.documents import example_query
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import in_background
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.model import current_model
from w2vlab.ui.widgets.context import text_for
from w2vlab.ui.widgets.display import chart, how_to_read, literal, table
from w2vlab.ui.widgets.layout import two_columns
from w2vlab.ui.widgets.passages import show_passages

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
    show_passages(hit_passages(hits, found.words, index.corpus.settings.keep_case))


def show_labels(index: DocumentIndex) -> None:
    corpus = index.corpus
    if not (columns := cached(label_columns, corpus)):
        raise LabError(
            "This needs documents with a label, such as a CSV of tickets with a category column. "
            "Upload one, or choose the State of the Union, which has a party for each address."
        )
    column = controls.select("Label column", "label", columns, width=260)
    embedding = index.embedder.embedding
    if result := in_background("Testing", held_out_accuracy, embedding, corpus, column):
        chart(cached(accuracy_figure, result), _outcome(result), key="accuracy")
        st.markdown(f"**{_outcome(result)}**")
        how_to_read(
            "The same linear classifier learns the label from each whole document's vector, and "
            f"from its TF-IDF word counts. Each of the {result.tested:,} documents tested was "
            f"unseen when it was fitted. Copies count once ({result.duplicates:,} were set aside), "
            "even if they differ in a number. The word vectors saw all the text, but no label. "
            "*Low* and *high* bound a 95% interval."
        )
        names = {"balanced_accuracy": "balanced accuracy"}
        table(result.table.round(3), "held-out accuracy", column_config=names)


def _outcome(result: Accuracy) -> str:
    vectors, counts, _ = result.table.accuracy
    verdict = "The gap is too wide for chance." if result.winner else "The gap could be chance."
    return f"Document vectors get {vectors:.1%} right and TF-IDF {counts:.1%}. {verdict}"


def show_export(index: DocumentIndex) -> None:
    count, dim = index.vectors.shape
    st.markdown(f"A row for each of the {count:,} {index.by}s: source, metadata and {dim} numbers.")
    st.dataframe(document_table(index, 5), hide_index=True, alt="The first rows of the export")
    with st.container(horizontal=True):
        for label, name, content in (
            ("CSV", "documents.csv", lambda: csv_bytes(document_table(index))),
            ("Parquet", "documents.parquet", lambda: document_table(index).to_parquet()),
        ):
            st.download_button(label, content, name, on_click="ignore", icon=":material/download:")
    st.subheader("Embed new text later", anchor=False)
    st.markdown(
        "The embedder holds the word vectors, their weights and the way this text was split into "
        "words, so new vectors can be compared with the ones above."
    )
    st.download_button(
        "Embedder",
        lambda: embedder_bytes(index.embedder),
        "embedder.npz",
        on_click="ignore",
        icon=":material/download:",
    )
    st.code(LATER, language="python")


st.title("Which documents are about this?")
model = current_model()
corpus = text_for(model)
by = natural_unit(corpus)
if corpus.document_count > 1:
    units = {"document": "Document", "passage": "Passage"}
    by = controls.segmented("One vector for each", "unit", units, by)
parts = {"Search": show_search, "Predict a label": show_labels, "Export": show_export}
if index := in_background("Embedding", index_documents, model.embedding, corpus, by):
    controls.tabs({name: partial(show, index) for name, show in parts.items()})
