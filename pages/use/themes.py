"""A map of the documents, in groups that are named by their distinctive words."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from w2vlab.analysis.documents.index import DocumentIndex
from w2vlab.analysis.documents.search import hit_passages, search
from w2vlab.analysis.documents.shares import share_columns
from w2vlab.analysis.documents.themes import (
    FIRM,
    MOST_THEMES,
    Themes,
    describe_themes,
    find_themes,
    texts_within,
    theme_shares,
    theme_table,
    themed_rows,
)
from w2vlab.figures.documents import MOST_DRAWN, theme_bars, themes_figure
from w2vlab.files.spreadsheets import csv_bytes
from w2vlab.prose import counted
from w2vlab.text.concordance import Passage
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import in_background
from w2vlab.ui.state.cache import cached
from w2vlab.ui.widgets.display import chart, how_to_read, literal, section, table
from w2vlab.ui.widgets.documents import current_index, download, show_texts
from w2vlab.ui.widgets.exports import add_to_report
from w2vlab.ui.widgets.layout import lazy_expander, toolbar, two_columns
from w2vlab.ui.widgets.selection import selectable_chart

HITS, HITS_LISTED = 30, 5


def select(themes: Themes, texts: list[int]) -> None:
    if texts:
        st.session_state["themes.selected"] = themes.points.tobytes(), texts


def take_outline(themes: Themes, selection: Any) -> None:
    """An outline takes every text inside it, drawn or not."""
    outline = (selection.lasso or selection.box)[-1]
    xs, ys = outline["x"], outline["y"]
    if not selection.lasso:  # A box has two corners.
        xs, ys = [*xs, *xs[::-1]], [ys[0], ys[0], ys[1], ys[1]]
    select(themes, texts_within(themes, xs, ys).tolist())


def among_themes(themes: Themes, texts: list[int]) -> str:
    sizes = pd.Series([themes.names[row] for row in themes.members[texts]]).value_counts()
    return literal("; ".join(f'{size:,} in "{name}"' for name, size in sizes[:3].items()))


def show_selected(themes: Themes, index: DocumentIndex) -> None:
    points, texts = st.session_state.get("themes.selected", (b"", []))
    if points == themes.points.tobytes():  # A selection belongs to the map that it was made on.
        st.markdown(
            f"**Selected: {counted(len(texts), index.by)}.** {among_themes(themes, texts)}."
        )
        rows = cached(themed_rows, themes, index).loc[texts]
        shown = ["text", "theme", "source"]
        table(rows, "selected", column_order=shown, height=260 if len(texts) > 6 else "content")


def show_hits(themes: Themes, index: DocumentIndex, query: str) -> list[int]:
    found = cached(search, index, query, HITS)
    hits = found.by_keyword if found.by_meaning.empty else found.by_meaning
    if hits.empty:
        st.caption("Nothing matches the search.")
        return []
    texts, first = list(hits.index), hits[:HITS_LISTED]
    st.markdown(f"**The {len(hits)} best matches are ringed.** {among_themes(themes, texts)}.")
    show_texts(index, first.index, hit_passages(index, first, found.words), found.words)
    return texts


def show_theme(themes: Themes, index: DocumentIndex) -> None:
    with toolbar():
        name = controls.select("Look into", "theme", list(themes.table.theme), width=360)
        if columns := cached(share_columns, index.corpus):
            column = controls.select("Share by", "column", columns, width=220)
    theme = themes.table.set_index("theme").loc[name]
    firmness = "firm" if theme.holds >= FIRM else "loose: its edges move from sample to sample"
    st.markdown(
        f"**{counted(theme['size'], index.by)} ({theme.share:.0%})**, marked by "
        f"{literal(theme.words)}. It overlaps {theme.holds:.0%} with its best match under "
        f"resampling, so it is {firmness}."
    )
    left, right = two_columns()
    with left:
        typical = themes.typical[themes.typical.theme == name]
        show_texts(index, typical.index, map(Passage, typical.text, typical.source))
    if columns:
        with right:
            shares = cached(theme_shares, themes, index, column)
            figure = cached(theme_bars, shares, name)
            chart(figure, f"The theme's share by {column}", key="shares")
            add_to_report(f"Themes by {column}", shares, figure)
            lazy_expander("Every theme's share", partial(table, shares, "theme shares"))


def show_themes(themes: Themes, index: DocumentIndex) -> None:
    says = describe_themes(themes, index.by)
    st.markdown(f"**{says}**")
    left, right = two_columns([3, 2])
    with right:
        share = st.column_config.NumberColumn(format="percent", step=0.01)
        table(
            themes.table,
            "themes",
            column_order=["theme", "size", "holds"],
            column_config={"holds": share},
            height="content" if len(themes.table) < 13 else 460,
        )
        rows = partial(theme_table, themes, index)
        download("Every row with its theme", "rows-by-theme.csv", lambda: csv_bytes(rows()))
    ringed: list[int] = []
    with section():
        show_selected(themes, index)
        ringed = show_hits(themes, index, query) if query else []
    with left:
        selectable_chart(
            figure := cached(themes_figure, themes, index, ringed),
            f"A map of the {index.by}s, coloured by theme",
            "themes-map",
            on_click=lambda text: select(themes, [text]),
            on_outline=partial(take_outline, themes),
        )
        add_to_report(f"Themes of {index.corpus.name}", themes, figure, says=says)
    if len(themes.table):
        show_theme(themes, index)
    how_to_read(
        f"Each dot is a {index.by}; at most {MOST_DRAWN:,} are drawn. Click one, or draw round "
        "some. Themes are found in the full vectors, and the map only pictures them, so "
        "its gaps mean little. *Holds* is a theme's overlap with its best match when the "
        f"{index.by}s are drawn again at random. Numbers and function words are left out."
    )


st.title("What are the documents about?")
with toolbar():
    count = controls.slider("Most themes", "themes", 2, MOST_THEMES, 10, width=200)
    query = controls.text("Search the map", "query", width=260)
    index = current_index()
if index and (themes := in_background("Finding themes", find_themes, index, count)):
    show_themes(themes, index)
