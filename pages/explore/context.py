"""A word in two sentences, and its senses in the whole text."""

from functools import partial
from pathlib import Path

import streamlit as st

from w2vlab.analysis.context.senses import (
    Senses,
    find_senses,
    sense_shares,
    uses_table,
)
from w2vlab.analysis.context.sentences import describe, in_context
from w2vlab.analysis.documents.shares import share_columns
from w2vlab.figures.context import attention_heatmap, context_bars, shares_figure, uses_figure
from w2vlab.figures.parts.theme import colour
from w2vlab.text.corpus import Corpus
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import in_background
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.model import Model, current_model
from w2vlab.ui.widgets.context import example_inputs, sense_count, text_for, usual_word
from w2vlab.ui.widgets.display import chart, how_to_read, literal, show_passages, table
from w2vlab.ui.widgets.exports import add_to_report
from w2vlab.ui.widgets.layout import lazy_expander, toolbar, two_columns
from w2vlab.ui.widgets.words import word_box


def show_senses(model: Model, word: str) -> None:
    corpus = text_for(model)
    with toolbar():
        count = sense_count()
        columns = cached(share_columns, corpus)
        column = controls.select("Share by", "by", columns, width=260) if columns else None
    found = in_background("Sorting the uses", find_senses, model.embedding, corpus, word, count)
    if found is None:
        return
    st.markdown(f"**{literal(found.summary)}**")
    column = column if len(found.senses) > 1 else None
    figures = [cached(uses_figure, found, corpus)]
    pictures = two_columns() if column else st.columns(1)
    with pictures[0]:
        names = "; ".join(sense.name for sense in found.senses)
        chart(figures[0], f"Uses of {found.word}: {names}", key="uses")
    if column:
        shares = cached(sense_shares, found, corpus, column)
        figures.append(cached(shares_figure, shares))
        with pictures[1]:
            chart(figures[1], f"Each sense's share by {column}", key="shares")
    how_to_read(_reading_of(found))
    add_to_report(f"Senses of {found.word}", found, *figures, says=found.summary)
    _show_each_sense(found)
    lazy_expander("The numbers", lambda: _show_tables(found, corpus, column))


def _reading_of(found: Senses) -> str:
    sorted_uses = "All" if len(found.uses) == found.total_uses else f"{len(found.uses):,} of the"
    return (
        f"{sorted_uses} {found.total_uses:,} uses of “{literal(found.word)}” were sorted by the "
        "words that they attend to in their sentences; each dot is one. "
        "Clustering splits any word, so a split counts only if it is clearer than those of "
        "other words. A rare sense, or two on one topic, can be missed: ask for more."
    )


def _show_each_sense(found: Senses) -> None:
    for first in range(0, len(found.senses), 2):
        for number, column in enumerate(two_columns()[: len(found.senses) - first], first):
            sense = found.senses[number]
            with column.container(border=True, height="stretch"):
                st.markdown(
                    f':color[●]{{foreground="{colour(number)}"}} **Sense {number + 1}** · '
                    f"{sense.share:.0%} ({sense.uses:,} uses)"
                )
                st.markdown(literal(", ".join(sense.words)))
                show_passages(sense.passages[:3])


def _show_tables(found: Senses, corpus: Corpus, column: str | None) -> None:
    if column:
        shares = cached(sense_shares, found, corpus, column)
        table(shares.rename_axis("group").reset_index(), "sense shares")
    table(cached(uses_table, found, corpus), "uses by sense")
    st.markdown(literal(found.methods))


LESSON = Path(__file__).parents[1] / "learn/senses.py"


def show_sentences(model: Model, word: str) -> None:
    picture = st.container()
    example, note = example_inputs(model, word)
    with picture:
        result = cached(in_context, model.embedding, *example)
        chart(figure := cached(context_bars, result), describe(result), key="context-bars")
        st.markdown(literal(says := f"{describe(result)} {note}"))
        add_to_report(f"“{result.word}” in its sentences", result, figure, says=says)
    how_to_read(
        "A word has one vector, whatever it means. One attention step blends it with the other "
        "words of its sentence. Each bar is the cosine to one sense, which is the mean direction "
        "of that sense's probe words."
    )
    st.subheader("Who looks at whom?", anchor=False)
    for column, reading in zip(two_columns(), result.readings, strict=False):
        with column:
            alt = f"Attention weights in the sentence {reading.sentence}"
            chart(cached(attention_heatmap, reading), alt)
            if reading.unknown:
                st.caption(literal(f"Left out, with no vector: {', '.join(reading.unknown)}"))
    how_to_read(
        "Each row sums to 1: it is the recipe for that word's new vector. The vectors, at length "
        "one, serve as queries, keys and values, and at the textbook scale the weights are "
        "nearly even."
    )
    st.page_link(LESSON, label="Work through attention step by step", icon=":material/school:")
    lazy_expander("The numbers", lambda: table(result.cosines.reset_index(), "cosines in context"))


st.title("Which meaning does a word have here?")
model = current_model()
word = word_box("Word", "word", usual_word(model), model.embedding, width=260)
views = {"In a sentence": show_sentences, "In the whole text": show_senses}
controls.tabs({name: partial(show, model, word) for name, show in views.items()})
