"""Many words on one map, with their true neighbours a click away."""

from typing import Any

import streamlit as st

from w2vlab.analysis.map.layout import (
    METHODS,
    MOST_WORDS,
    Focus,
    WordMap,
    focus_on,
    map_clusters,
    map_table,
    word_map,
)
from w2vlab.analysis.neighbours import neighbours
from w2vlab.figures.map import map_figure
from w2vlab.openers.words import example_word
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import in_background
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.link import set_value
from w2vlab.ui.state.model import current_model
from w2vlab.ui.widgets.display import (
    chart,
    how_to_read,
    literal,
    section,
    table,
)
from w2vlab.ui.widgets.layout import folded, toolbar
from w2vlab.ui.widgets.words import known_words, word_box, word_list

GESTURES = (
    "Click a word for its neighbours, or draw round some with the toolbar's lasso for a list.",
    "Drag to turn the map, and type a word above for its neighbours.",
)
CAUTIONS = {
    "t-SNE": "t-SNE keeps near words near; the sizes of clumps and the gaps between mean little.",
    "PCA": "PCA keeps the broad directions, but words that overlap in it may be far apart.",
}


def take_selection(layout: WordMap) -> None:
    """A click looks a word up; a lasso or a box makes a list."""
    selection = st.session_state["map"].selection
    rows = sorted(point["customdata"] for point in selection.points if "customdata" in point)
    words = [layout.words[row] for row in rows]
    if selection.lasso or selection.box:
        st.session_state["map.lassoed"] = words
    elif words:
        set_value("word", words[0])


def map_only(words: list[str]) -> None:
    set_value("words", words)
    st.session_state["map.lassoed"] = []


def show_lassoed(layout: WordMap, clusters: list[str]) -> None:
    places = map_table(layout, clusters)
    lassoed = places[places.word.isin(st.session_state.get("map.lassoed", []))]
    if lassoed.empty:
        return
    st.markdown(f"**Lassoed: {len(lassoed):,}**")
    table(lassoed[["word", "cluster"]], "lassoed words", height=210, column_order=["word"])
    if len(lassoed) >= 3:
        st.button("Map only these", on_click=map_only, args=[list(lassoed.word)])


def show_neighbours(layout: WordMap, word: str) -> Focus:
    focus = cached(focus_on, embedding, layout, word)
    st.markdown(f"**Nearest to “{literal(word)}”**")
    table(
        cached(neighbours, embedding, word),
        "neighbours",
        column_config={"cosine": st.column_config.NumberColumn(format="%.2f")},
        column_order=["word", "cosine"],
        height="content",
    )
    if focus.row is None:
        st.caption("It is not on the map. The rings mark the nearest words that are.")
    elif len(layout.words) < len(embedding):
        st.caption("These are from every word. The rings mark the nearest that are on the map.")
    return focus


st.title("How do the words lie together?")
embedding = current_model().embedding
with toolbar():
    word = word_box("Find a word", "word", cached(example_word, embedding), embedding, width=220)
    method = controls.segmented("Layout", "layout", METHODS)
    solid = controls.segmented("View", "space", ["2-D", "3-D"]) == "3-D"
    zoom = controls.slider(
        "Zoom in on the word", "zoom", 1, 8, 1, format="%d×", disabled=solid, width=150
    )
    with st.popover("Words and clusters", icon=":material/tune:"):
        top = controls.slider("Most frequent words", "size", 100, MOST_WORDS, 1000, step=100)
        chosen = word_list("Or only these", "words", [], None, placeholder="Any list of words")
        count = controls.slider("Clusters", "clusters", 1, 10, 8)
    if chosen:
        st.button("Back to all words", on_click=map_only, args=[[]], type="tertiary")

chosen = known_words(chosen, embedding)
lay_out: dict[str, Any] = {"words": chosen or None, "top": top, "dimensions": 3 if solid else 2}
tsne = in_background("t-SNE", word_map, embedding, **lay_out) if method == "t-SNE" else None
# PCA stands in while t-SNE is at work.
layout = tsne or cached(word_map, embedding, method="PCA", **lay_out)
clusters = cached(map_clusters, layout, count)

focus = None
grid = st.grid(4, min_column_width=200)
left, right = grid.cell(column_span=3), grid.cell()
with right:
    show_lassoed(layout, clusters)
    with section():
        focus = show_neighbours(layout, word)
with left:
    st.markdown(
        f"This {layout.method} of {len(layout.words):,} words keeps **{layout.kept:.0%}** of "
        f"their true neighbours (each word's nearest {layout.compared} among them)."
    )
    chart(
        cached(map_figure, layout, clusters, focus, zoom=zoom),
        "A map of words, coloured by cluster",
        key="map",
        on_select=lambda: take_selection(layout),
        config={"displayModeBar": True},
    )
how_to_read(
    f"{GESTURES[solid]} Rings mark its true neighbours, however far away they were "
    f"drawn. The colours are clusters found in all {embedding.dim} dimensions. "
    f"{CAUTIONS[layout.method]}"
)
folded("The numbers", lambda: table(map_table(layout, clusters), "map"))
