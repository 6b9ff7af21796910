"""What the pages on whole documents share: their vectors, their texts and their exports."""

from collections.abc import Callable, Iterable, Sequence

import streamlit as st

from w2vlab.analysis.documents.index import DocumentIndex, index_documents, natural_unit
from w2vlab.analysis.documents.search import whole_passage
from w2vlab.text.concordance import Passage
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import in_background
from w2vlab.ui.state.model import current_model
from w2vlab.ui.widgets.context import text_for
from w2vlab.ui.widgets.display import numbered, show_passages


def current_index() -> DocumentIndex | None:
    """A vector for each document or passage, as the user chooses; None while they are made."""
    model = current_model()
    corpus = text_for(model)
    by = natural_unit(corpus)
    if corpus.document_count > 1:
        units = {"document": "Document", "passage": "Passage"}
        by = controls.segmented("One vector for each", "unit", units, by)
    return in_background("Embedding", index_documents, model.embedding, corpus, by)


def show_texts(
    index: DocumentIndex,
    texts: Iterable[int],
    excerpts: Iterable[Passage],
    words: Sequence[str] = (),
) -> None:
    """An excerpt of each text. One that was cut short opens in full."""
    for text, excerpt in zip(texts, excerpts, strict=True):
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            show_passages([excerpt])
            is_cut = excerpt.text.startswith("…") or excerpt.text.endswith("…")
            if is_cut and st.button("Open", numbered("open"), help="Read it all", type="tertiary"):
                _show_whole(whole_passage(index, text, words))


@st.dialog("In full", width="large")
def _show_whole(passage: Passage) -> None:
    show_passages([passage])


def download(label: str, name: str, content: Callable[[], bytes | str]) -> None:
    """A button for a file that is made only when it is pressed."""
    st.download_button(label, content, name, on_click="ignore", icon=":material/download:")


def offer_embedder(index: DocumentIndex) -> None:
    def content() -> bytes:
        from w2vlab.analysis.documents.embedder import embedder_bytes  # which loads scikit-learn

        return embedder_bytes(index.embedder)

    download("Embedder", "embedder.npz", content)
