"""Lesson 6: skip-gram's dot products against shifted PMI."""

import streamlit as st

from w2vlab.course.agreement import (
    THRESHOLDS,
    PmiTables,
    agreement,
    commonest_contexts,
    compare_tables,
    describe_agreement,
)
from w2vlab.figures.course.agreement import fit_figure
from w2vlab.figures.parts.bars import bars_figure
from w2vlab.figures.parts.theme import BLUE, GREY
from w2vlab.openers.presets import presets_of
from w2vlab.openers.words import example_word
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import in_background
from w2vlab.ui.state.cache import cached
from w2vlab.ui.widgets.display import chart, how_to_read, section, table
from w2vlab.ui.widgets.layout import lazy_expander, toolbar, two_columns
from w2vlab.ui.widgets.lesson import Question, begin, finish, formula, textbook_run
from w2vlab.vectors.embedding import Embedding, row_of

COUNTED, LEARNED = "Shifted PMI, counted", "Dot product, learned"


def one_word(tables: PmiTables, embedding: Embedding, textbook: bool) -> None:
    example = presets_of(embedding).context_word or cached(example_word, embedding)
    typed = controls.text("One word, against its commonest contexts", "word", example)
    found = commonest_contexts(tables, embedding.words[row_of(embedding, typed)], textbook, 10)
    figure = bars_figure(
        list(found["context"]),
        {COUNTED: found["counted"], LEARNED: found["learned"]},
        colours=(GREY, BLUE),
        number_format=".2f",
        horizontal=True,
        height=440,
    )
    chart(figure, alt="Shifted PMI beside the dot product, for each of the word's contexts.")


def comparison() -> None:
    if not (shown := textbook_run(["sgns", "fasttext"])):
        return
    if not (tables := in_background("Counting the pairs", compare_tables, *shown)):
        return
    embedding = shown[1].embedding
    ways = ["As training saw them", "By the textbook"]
    with toolbar():
        textbook = controls.segmented("Count the pairs", "counted", ways) == ways[1]
        least = controls.steps("Pairs met more often than", "least", THRESHOLDS, width=240)
    fit = cached(agreement, tables, textbook, least)
    every, one = two_columns()
    with every:
        st.metric("Correlation", f"{fit.correlation:.2f}")
        figure = cached(fit_figure, fit, COUNTED, LEARNED)
        chart(figure, alt="Dot products against shifted PMI, with a dot for each pair.")
    with one, section():
        one_word(tables, embedding, textbook)
    size = len(tables.words)
    among = "all the words" if size == len(embedding) else f"the {size:,} commonest words"
    how_to_read(
        "Each dot is a word and a context. Across is what counting says, and up is what skip-gram "
        f"learned without ever counting, for {among}. "
        f"{cached(describe_agreement, tables, textbook, least)} "
        + (
            "The textbook count leaves out the shrinking window, subsampling and the noise power."
            if textbook
            else "These counts have the window weights, subsampling and noise that training used."
        )
    )
    lazy_expander("The numbers", lambda: table(fit.sample.round(3), "Shifted PMI and dot products"))
    formula(
        r"v_w \cdot u_c \approx \log \frac{\#(w, c)}{\#(w) \; P(c)} - \log k"
        r" = \text{PMI}(w, c) - \log k",
        symbols={
            "v_w, u_c": "the word's vector, and the context's vector from the second table",
            r"\#(w, c)": "how often training meets the two as a real pair",
            r"k \, \#(w) \, P(c)": "how often it meets them as noise, with $k$ noise words for "
            "each real pair, drawn with chance $P$. The pulls and pushes balance when the dot "
            "product is the logarithm of real over noise",
        },
    )


begin(
    __file__,
    "Are counting and predicting really different?",
    "Less than they look. Levy and Goldberg (2014) showed that skip-gram's nudges push each dot "
    "product towards the pair's PMI, less a constant: its *shifted PMI*. So it squeezes the last "
    "lesson's table without ever building it.",
)
with section():
    comparison()
finish(
    __file__,
    try_this="In the sidebar, raise the negatives from 5 to 20, and watch the cloud slide down the "
    "line. Then cut the dimensions to 2, and see what happens to the correlation.",
    questions=[
        Question(
            "Why is the PMI shifted?",
            right="Each real pair comes with several noise pairs",
            wrong=("PMI cannot be negative", "The window shrinks at random"),
            why="With *k* noise pairs, the odds of a pair being real are 1 to *k* before the "
            "words are even looked at. That takes log *k* off every score: 1.61 for five "
            "negatives.",
        ),
        Question(
            "Why are pairs that never met left out?",
            right="Their PMI is minus infinity",
            wrong=("Skip-gram never touches them", "Their dot product is always 0"),
            why="Skip-gram only ever pushes them apart, more and more weakly, so their scores "
            "have no value to settle on.",
        ),
    ],
)
