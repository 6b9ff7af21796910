"""The words whose meaning differs between two parts of a corpus, or between two corpora."""

import streamlit as st

from w2vlab.analysis.evidence import typical_passages
from w2vlab.analysis.neighbours import neighbours
from w2vlab.errors import LabError
from w2vlab.figures.change import change_figure
from w2vlab.openers.words import example_groups
from w2vlab.text.corpus import Corpus
from w2vlab.trust.change.scan import SHUFFLES, Changes, changes, comparing_seconds
from w2vlab.trust.change.sides import random_halves, split_corpus, suggested_splits, swap_words
from w2vlab.ui.shell.visitor import my_store
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import in_background, on_request
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.link import setter
from w2vlab.ui.state.model import current_corpus, current_model, stored_corpora
from w2vlab.ui.widgets.display import chart, how_to_read, literal, table
from w2vlab.ui.widgets.layout import two_columns
from w2vlab.ui.widgets.passages import show_passages
from w2vlab.ui.widgets.words import word_list
from w2vlab.vectors.embedding import find_row
from w2vlab.workspace.texts import last_reading, open_reading

PARTS, CORPORA, HALVES = "Two parts, by metadata", "Another corpus", "Two random halves"
SHOWN = 15


def show_change() -> None:
    corpus = current_corpus()
    ways = [PARTS, CORPORA, HALVES] if corpus.metadata else [HALVES, CORPORA]
    way = controls.segmented("Compare", "sides", ways)
    sides = {PARTS: _parts, CORPORA: _corpora, HALVES: _halves}[way](corpus)
    if sides is None:
        return
    st.caption(
        " against ".join(f"**{literal(side.name)}** ({len(side.ids):,} words)" for side in sides)
    )
    seconds = comparing_seconds(*sides)
    if (found := on_request("Find the words that changed", seconds, changes, *sides)) is not None:
        _show_ranking(found)
        _show_word(found, sides)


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


def _show_ranking(found: Changes) -> None:
    changed = int(found.table.changed.sum())
    st.markdown(
        f"**{changed:,} of the {len(found.table):,}** words that both sides use often enough "
        f"{'differs' if changed == 1 else 'differ'} by more than shuffling the documents explains."
    )
    chart(cached(change_figure, found.table.head(SHOWN)), "The words that differ most")
    how_to_read(
        f"The dot is how differently the two sides use a word. The documents were also dealt "
        f"between the sides at random {SHUFFLES} times, and the grey bar is as far as that can "
        "take a word as rare and as unevenly spread as this one. Only what sticks out is change."
    )
    number = st.column_config.NumberColumn
    columns = {name: number(format="%.3f") for name in ("change", "distance", "control")}
    columns |= {f"count_{i}": number(f"uses in {name}") for i, name in enumerate(found.names, 1)}
    with controls.expander("Every word"):
        table(found.table, "changes", column_config=columns)


def _show_word(found: Changes, sides: tuple[Corpus, Corpus]) -> None:
    st.subheader("How does each side use it?")
    typed = controls.text("Word", "changed", found.table.word[0])
    if (row := find_row(found.sides[0], typed)) is None:
        raise LabError(f'"{typed}" is not used often enough on both sides to be compared.')
    word = found.sides[0].words[row]
    for column, name, side, corpus in zip(
        two_columns(), found.names, found.sides, sides, strict=True
    ):
        with column:
            st.markdown(f"**{literal(name)}**")
            st.markdown(f"Used like: {literal(', '.join(neighbours(side, word, 8).word))}")
            other = sides[1] if corpus is sides[0] else sides[0]
            show_passages(cached(typical_passages, corpus, other, word))
