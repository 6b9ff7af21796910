"""Every use of a word in the text, sorted into senses."""

import streamlit as st

from w2vlab.analysis.sense_shares import sense_shares, share_columns
from w2vlab.analysis.senses import MOST_SENSES, WEAK_SEPARATION, Senses, find_senses, uses_table
from w2vlab.figures.senses import shares_figure, uses_figure
from w2vlab.figures.theme import colour
from w2vlab.text.corpus import Corpus
from w2vlab.ui.background import in_background
from w2vlab.ui.cache import cached
from w2vlab.ui.context import text_for
from w2vlab.ui.display import chart, how_to_read, literal, table
from w2vlab.ui.layout import folded, in_url, pair, toolbar
from w2vlab.ui.model import Model
from w2vlab.ui.passages import show_passages


def show_senses(model: Model, word: str) -> None:
    corpus = text_for(model)
    with toolbar():
        count = st.slider("Senses to look for", 2, MOST_SENSES, 2, width=260, **in_url("senses"))
        columns = cached(share_columns, corpus)
        column = st.selectbox("Share by", columns, width=260, **in_url("by")) if columns else None
    found = in_background("Sorting the uses", find_senses, model.embedding, corpus, word, count)
    if found is None:
        return
    pictures = pair() if column else st.columns(1)
    with pictures[0]:
        names = "; ".join(sense.name for sense in found.senses)
        chart(cached(uses_figure, found, corpus), f"Uses of {found.word}: {names}", key="uses")
    if column:
        shares = cached(sense_shares, found, corpus, column)
        with pictures[1]:
            chart(cached(shares_figure, shares), f"Each sense's share by {column}", key="shares")
    how_to_read(_reading_of(found))
    _show_each_sense(found)
    folded("The numbers", lambda: _show_tables(found, corpus, column))


def _reading_of(found: Senses) -> str:
    strength = (
        "That is weak: these are more likely topics that shade into each other than separate "
        "meanings."
        if found.separation < WEAK_SEPARATION
        else "So the senses keep quite different company."
    )
    sorted_uses = "All" if len(found.uses) == found.total_uses else f"{len(found.uses):,} of the"
    return (
        f"{sorted_uses} {found.total_uses:,} uses of “{literal(found.word)}” were sorted by the "
        "words that they attend to in their sentences; each dot is one. "
        "Clustering splits any word, even one with a single sense, so read the "
        "passages. The separation, one minus the cosine of the two closest senses, is "
        f"**{found.separation:.2f}**. {strength}"
    )


def _show_each_sense(found: Senses) -> None:
    for first in range(0, len(found.senses), 2):
        for number, column in enumerate(pair()[: len(found.senses) - first], first):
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
