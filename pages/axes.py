"""Words on axes that the user defines, and a test of whether a lean is more than chance."""

import streamlit as st

from w2vlab.analysis.analogies.offsets import describe_arrows, pair_arrows
from w2vlab.analysis.axes import axis_ends, place_on_axes
from w2vlab.analysis.weat import describe_weat, weat
from w2vlab.figures.axes import axes_figure, weat_figure
from w2vlab.openers.axes import example_axes, example_weat
from w2vlab.ui.state import controls
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.model import current_model
from w2vlab.ui.widgets.display import chart, how_to_read, literal, table
from w2vlab.ui.widgets.layout import folded, two_columns
from w2vlab.ui.widgets.words import pair_list, word_list

SETS = {"X": "Targets X", "Y": "Targets Y", "A": "Attributes A", "B": "Attributes B"}
number = st.column_config.NumberColumn


def show_axes() -> None:
    embedding = current_model().embedding
    across, up, usual = cached(example_axes, embedding)
    left, right = st.columns(2)
    with left:
        axes = [pair_list("Left to right", "across", across, embedding)]
    with right:
        axes.append(pair_list("Bottom to top", "up", up, embedding))
    words = word_list("Words to place", "words", usual, embedding)
    placed = cached(place_on_axes, embedding, words, *axes)
    chart(cached(axes_figure, placed), "The words, placed on the two axes")
    how_to_read(
        "An axis is the mean direction from each pair's first word to its second, and a word's "
        "place is its cosine to that direction. It shows how this text uses the word, not what the "
        "word means. Several pairs make a steadier axis than one."
    )
    for column, pairs, name in zip(two_columns(), axes, placed.columns, strict=True):
        with column:
            st.markdown(f"**The two ends of {literal(name)}**, among frequent words")
            ends = cached(axis_ends, embedding, pairs, 5).dropna(axis="columns", how="all")
            table(
                ends,
                "ends of the axis",
                column_config={"cosine": number(format="%.2f")},
                height="content",
            )
            if (arrows := cached(pair_arrows, embedding, pairs)).parallelism is not None:
                st.caption(literal(describe_arrows(arrows)))
    folded("The numbers", lambda: table(placed, "places on the axes"))


def show_test() -> None:
    embedding = current_model().embedding
    usual, origin = cached(example_weat, embedding)
    sets = []
    for place, (name, label), words in zip(
        [*st.columns(2), *st.columns(2)], SETS.items(), usual, strict=True
    ):
        with place:
            sets.append(word_list(label, f"set_{name.lower()}", words, None))
    if sets == [list(words) for words in usual]:
        st.caption(origin)
    result = cached(weat, embedding, *sets)
    lost = [f"{name}: {', '.join(words)}" for name, words in result.missing.items() if words]
    left, right = two_columns([3, 2])
    with left:
        chart(cached(weat_figure, result), "How far each target word leans to A or to B")
    with right:
        with st.container(horizontal=True):
            st.metric("Effect size", f"{result.effect_size:.2f}")
            st.metric("p-value", f"{result.p_value:.2g}")
            st.metric("Words missing", sum(map(len, result.missing.values())))
        st.markdown(describe_weat(result))
        tried = "all" if result.exact else "a random"
        st.caption(f"One-sided, from {tried} {result.splits:,} splits of the target words.")
        if lost:
            st.warning(literal(f"Left out, having no vector. {'. '.join(lost)}."))
        if result.guessed:
            st.info(literal(f"Never seen, and built from subwords: {', '.join(result.guessed)}."))
        table(
            result.table,
            "associations",
            column_config={"association": number(format="%.3f")},
            height=250,
        )
    how_to_read(
        "A bar is a word's mean cosine to A, less its mean cosine to B. "
        "The effect size is the gap between X and Y in standard deviations; about 2 is the most "
        "that two equal sets can reach. The p-value is the share of ways to deal the same words "
        "into two sets that give at least that gap. It covers the choice of words, not the luck of "
        "training, so try another seed. Choose the lists before looking at the result."
    )


st.title("Which way does a word lean?")
controls.tabs({"Axes": show_axes, "Association test (WEAT)": show_test})
