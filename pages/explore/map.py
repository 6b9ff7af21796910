"""Many words on one map, with their true neighbours a click away."""

from typing import Any

import streamlit as st

from w2vlab.analysis.map.layout import (
    MAP_METHODS,
    MOST_WORDS,
    WordMap,
    focus_on,
    map_clusters,
    map_table,
    with_word,
    word_map,
)
from w2vlab.analysis.neighbours import neighbours
from w2vlab.analysis.word_filter import CONTENT_WORDS, describe_filter
from w2vlab.figures.map import map_figure
from w2vlab.openers.words import example_word
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import in_background
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.link import chosen, set_value, setter
from w2vlab.ui.state.model import current_model
from w2vlab.ui.widgets.display import how_to_read, literal, section, table
from w2vlab.ui.widgets.exports import add_to_report
from w2vlab.ui.widgets.layout import lazy_expander, toolbar
from w2vlab.ui.widgets.selection import selectable_chart
from w2vlab.ui.widgets.words import filter_control, known_words, word_box, word_list
from w2vlab.words.lists import parse_words

GESTURES = (
    "Click a word for its neighbours, or draw round some with the toolbar's lasso for a list.",
    "Drag to turn the map, and type a word above for its neighbours.",
)
CAUTIONS = {
    "t-SNE": "t-SNE keeps near words near; the sizes of clumps and the gaps between mean little.",
    "PCA": "PCA keeps the broad directions, but words that overlap in it may be far apart.",
}


def take_outline(selection: Any) -> None:
    rows = {point["customdata"] for point in selection.points if "customdata" in point}
    if rows:
        set_value("lassoed", [layout.words[row] for row in sorted(rows)])


def show_lassoed(layout: WordMap, clusters: list[str]) -> None:
    words = parse_words(controls.text("Lassoed words", "lassoed"))
    places = map_table(layout, clusters)
    lassoed = places[places.word.isin(words)]
    st.markdown(f"**Lassoed: {len(lassoed):,}**")
    table(lassoed[["word", "cluster"]], "lassoed words", height=210, column_order=["word"])
    if len(lassoed) >= 3:
        st.button("Map only these", on_click=setter(words=list(lassoed.word), lassoed=None))


def show_neighbours(word: str) -> None:
    near = cached(neighbours, embedding, word, word_filter=word_filter)
    st.markdown(f"**Nearest to “{literal(word)}”**")
    table(
        near,
        "neighbours",
        column_config={"cosine": st.column_config.NumberColumn(format="%.2f")},
        column_order=["word", "cosine"],
        height="content",
    )
    if not set(near.word) <= set(layout.words):
        st.caption("Not all of these are on the map. The rings mark the nearest that are.")


st.title("How do the words lie together?")
embedding = current_model().embedding
with toolbar():
    word = word_box("Find a word", "word", cached(example_word, embedding), embedding, width=220)
    method = controls.segmented("Layout", "layout", MAP_METHODS)
    solid = controls.segmented("View", "space", ["2-D", "3-D"]) == "3-D"
    zoom = controls.slider(
        "Zoom in on the word", "zoom", 1, 8, 1, format="%d×", disabled=solid, width=150
    )
    with st.popover("Words and clusters", icon=":material/tune:"):
        top = controls.slider("Most frequent words", "size", 100, MOST_WORDS, 1000, step=100)
        words = word_list("Or only these", "words", [], None, placeholder="Any list of words")
        count = controls.slider("Clusters", "clusters", 1, 10, 8)
    word_filter = filter_control(embedding, CONTENT_WORDS)
    if words:
        st.button("Back to all words", on_click=setter(words=None), type="tertiary")

words = known_words(words, embedding)
lay_out: dict[str, Any] = {"words": words} if words else {"top": top, "word_filter": word_filter}
lay_out["dimensions"] = 3 if solid else 2
tsne = in_background("t-SNE", word_map, embedding, **lay_out) if method == "t-SNE" else None
# PCA stands in while t-SNE is at work.
found = tsne or cached(word_map, embedding, method="PCA", **lay_out)
layout, clusters = found, in_background("Finding clusters", map_clusters, found, count)
if clusters is None:
    st.stop()
places = cached(map_table, found, clusters)

focus = None
grid = st.grid(4, min_column_width=200)
left, right = grid.cell(column_span=3), grid.cell()
with right:
    if chosen("lassoed"):
        show_lassoed(layout, clusters)
    with section():
        layout, clusters = cached(with_word, embedding, found, clusters, word)
        focus = cached(focus_on, embedding, layout, word)
        show_neighbours(word)
with left:
    says = (
        f"This {layout.method} of {len(found.words):,} words keeps {layout.kept:.0%} of their true "
        f"neighbours (each word's nearest {layout.compared} among them). "
        + ("" if words else describe_filter(word_filter))
        + f" “{word}” is added where it fits best." * (layout.words != found.words)
    )
    st.markdown(literal(says))
    selectable_chart(
        figure := cached(map_figure, layout, clusters, focus, zoom=zoom),
        "A map of words, coloured by cluster",
        "map",
        on_click=lambda row: set_value("word", layout.words[row]),
        on_outline=take_outline,
    )
    add_to_report(f"A map of {len(found.words):,} words", [places, found], figure, says=says)
how_to_read(
    f"{GESTURES[solid]} Rings mark its true neighbours, however far away they were "
    f"drawn. The colours are clusters found in all {embedding.dim} dimensions. "
    f"{CAUTIONS[layout.method]}"
)
lazy_expander("The numbers", lambda: table(map_table(layout, clusters), "map"))
