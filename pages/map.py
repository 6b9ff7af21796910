"""Many words on one map, with their true neighbours a click away."""

import streamlit as st

from w2vlab.analysis.neighbours import neighbours
from w2vlab.analysis.suggestions import example_word
from w2vlab.analysis.wordmap import (
    METHODS,
    MOST_WORDS,
    WordMap,
    focus_on,
    map_clusters,
    map_table,
    word_map,
)
from w2vlab.figures.wordmap import map_figure
from w2vlab.ui.background import in_background
from w2vlab.ui.cache import cached
from w2vlab.ui.display import chart, how_to_read, literal, section, table, word_input, words_input
from w2vlab.ui.model import current_model

LINKED = {"bind": "query-params"}


def take_selection(layout: WordMap) -> None:
    """A click looks a word up; a lasso or a box makes a list."""
    selection = st.session_state["map"].selection
    rows = sorted(point["customdata"] for point in selection.points if "customdata" in point)
    words = [layout.words[row] for row in rows]
    if selection.lasso or selection.box:
        st.session_state["map.lassoed"] = words
    elif words:
        st.session_state["word"] = words[0]


def map_only(words: list[str]) -> None:
    st.session_state["words"] = " ".join(words)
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


st.title("How do the words lie together?")
embedding = current_model().embedding
with st.container(horizontal=True, vertical_alignment="bottom"):
    word = word_input("Find a word", cached(example_word, embedding), "word", width=220)
    method = st.segmented_control(
        "Layout", METHODS, default="t-SNE", required=True, key="layout", **LINKED
    )
    solid = (
        st.segmented_control(
            "View", ["2-D", "3-D"], default="2-D", required=True, key="space", **LINKED
        )
        == "3-D"
    )
    zoom = st.slider(
        "Zoom in on it", 1, 8, 1, format="%d×", disabled=solid, key="zoom", width=150, **LINKED
    )
    with st.popover("Words and clusters", icon=":material/tune:"):
        top = st.slider("Most frequent words", 100, MOST_WORDS, 1000, 100, key="size", **LINKED)
        chosen = words_input("Or only these", [], "words", placeholder="Any list of words")
        count = st.slider("Clusters", 1, 10, 6, key="clusters", **LINKED)

options = {"top": top, "dimensions": 3 if solid else 2}
layout = None
if method == "t-SNE":
    layout = in_background("t-SNE", word_map, embedding, chosen or None, **options)
if layout is None:
    layout = cached(word_map, embedding, chosen or None, method="PCA", **options)
clusters = cached(map_clusters, layout, count)

focus = None
left, right = st.columns([3, 1])
with right:
    show_lassoed(layout, clusters)
    with section():
        near = cached(neighbours, embedding, word)
        focus = cached(focus_on, embedding, layout, word)
        st.markdown(f"**Nearest to {literal(word)}**")
        cosine = st.column_config.NumberColumn(format="%.2f")
        table(
            near,
            "neighbours",
            column_config={"cosine": cosine},
            column_order=["word", "cosine"],
            height="content",
        )
        if focus.row is None:
            st.caption("It is not on the map. The rings mark the nearest words that are.")
with left:
    drawn = layout.titles[0].startswith("t-SNE")
    st.markdown(
        f"This {'t-SNE' if drawn else 'PCA'} of {len(layout.words):,} words keeps "
        f"**{layout.kept:.0%}** of each word's {layout.compared} true neighbours among them."
    )
    chart(
        cached(map_figure, layout, clusters, focus, zoom=zoom),
        "A map of words, coloured by cluster",
        key="map",
        on_select=lambda: take_selection(layout),
        config={"displayModeBar": True},
    )
how_to_read(
    (
        "Drag to turn the map. "
        if solid
        else "Click a word for its neighbours, or take the lasso from the toolbar and draw round some for a list. "
    )
    + "Rings mark true neighbours, wherever they were drawn, and the colours are clusters found in "
    f"all {embedding.dim} dimensions. "
    + (
        "t-SNE keeps near words near; the sizes of clumps and the gaps between them mean little."
        if drawn
        else "PCA keeps the broad directions, but words that overlap in it may be far apart."
    )
)
if (numbers := st.expander("Every word's place and cluster", key="places", on_change="rerun")).open:
    with numbers:
        table(map_table(layout, clusters), "map")
