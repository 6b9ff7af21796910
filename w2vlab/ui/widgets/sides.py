"""The two texts that a scan for change compares: parts of one, two corpora, or random halves."""

import streamlit as st

from w2vlab.errors import LabError
from w2vlab.openers.documents import suggested_splits
from w2vlab.openers.words import example_groups
from w2vlab.text.corpus import Corpus
from w2vlab.trust.change.sides import (
    random_halves,
    split_corpus,
    swap_words,
)
from w2vlab.ui.shell.visitor import my_store
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import in_background
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.link import setter
from w2vlab.ui.state.model import current_model, stored_corpora
from w2vlab.ui.widgets.words import word_list
from w2vlab.workspace.texts import last_reading, open_reading

PARTS, CORPORA, HALVES = "Two parts, by metadata", "Another corpus", "Two random halves"


def comparison_kind(corpus: Corpus) -> str:
    kinds = [PARTS, CORPORA, HALVES] if corpus.metadata else [HALVES, CORPORA]
    return controls.segmented("Compare", "sides", kinds)


def two_sides(corpus: Corpus, kind: str) -> tuple[Corpus, Corpus] | None:
    """The controls for this kind of comparison, and its sides; None while one is being read."""
    return {PARTS: _parts, CORPORA: _corpora, HALVES: _halves}[kind](corpus)


def _parts(corpus: Corpus) -> tuple[Corpus, Corpus]:
    splits = {" against ".join(each): each for each in cached(suggested_splits, corpus)}
    columns = st.columns([3, 2, 2])
    with columns[0]:
        untype = setter(side=None, against=None)
        split = controls.select("Suggested splits", "split", list(splits), on_change=untype)
    suggested = splits.get(split or "", ("", ""))
    explanation = "Such as year<1900, party=Whig|Federalist or title~tax; join several with and."
    with columns[1]:
        where = controls.text("One side", "side", suggested[0], help=explanation)
    with columns[2]:
        rest = suggested[1] if where == suggested[0] else ""
        against = controls.text("The other side", "against", rest, placeholder="All the rest")
    if not where:
        raise LabError(f"Say which documents make one side. Columns: {', '.join(corpus.metadata)}.")
    return cached(split_corpus, corpus, where, against)


def _corpora(corpus: Corpus) -> tuple[Corpus, Corpus] | None:
    key = controls.select(
        "The other corpus", "other_corpus", stored_corpora(), None, placeholder="Choose one"
    )
    if key is None:
        raise LabError("Choose the other corpus. Every text that you have uploaded is listed.")
    store = my_store()
    if (other := in_background("Reading", open_reading, store, last_reading(store, key))) is None:
        return None
    if other.digest == corpus.digest:
        raise LabError("That is the corpus on screen. Choose another, or upload a second text.")
    return corpus, other


def _halves(corpus: Corpus) -> tuple[Corpus, Corpus]:
    st.markdown(
        "A test of the method. Two random halves differ only by chance, so it should find next "
        "to nothing, unless you plant a change. For real change, choose a corpus with metadata, "
        "such as the State of the Union, or a second corpus."
    )
    first, second = cached(random_halves, corpus)
    left, right = st.columns(2, vertical_alignment="bottom")
    with left:
        if not controls.toggle("Plant a change", "plant", True):
            return first, second
    groups = cached(example_groups, current_model().embedding, 3, 1)
    with right:
        words = word_list("Words to swap in half 2", "swap", [groups[0][0], groups[-1][0]], None)
    if len(words) != 2:
        raise LabError(f"Give two different words to swap, not {len(words)}.")
    return first, cached(swap_words, second, *words)
