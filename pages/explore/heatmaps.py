"""From counts to vectors, in four tables for the same few words."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from w2vlab.analysis.heatmaps import (
    cosine_table,
    count_table,
    describe_cosines,
    describe_ppmi,
    ppmi_table,
    vector_table,
)
from w2vlab.figures.parts.heatmap import table_figure
from w2vlab.openers.words import example_contexts, example_words
from w2vlab.prose import shortened
from w2vlab.ui.state import controls
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.link import chosen
from w2vlab.ui.state.model import current_corpus, current_model, current_run
from w2vlab.ui.widgets.display import chart, how_to_read, literal, table
from w2vlab.ui.widgets.exports import add_to_report
from w2vlab.ui.widgets.layout import lazy_expander
from w2vlab.ui.widgets.lesson import formula
from w2vlab.ui.widgets.words import known_words, word_list


def show(values: pd.DataFrame, view: str, reading: str, **options: Any) -> None:
    chart(figure := table_figure(values, **options), f"{view} of the chosen words, as a heatmap")
    how_to_read(reading)
    add_to_report(f"{view} of {shortened(', '.join(values.index), 50)}", values, figure)
    lazy_expander("The numbers", lambda: table(values, view))


def show_counts(view: str, words: list[str]) -> None:
    corpus, window = current_corpus(), current_run().settings.window
    words = known_words(words, corpus)
    typical = cached(example_contexts, corpus, words, window)
    contexts = word_list(
        "Contexts", "contexts", typical, corpus, help="Empty: the most telling ones."
    )
    if view == "PPMI":
        values = cached(ppmi_table, corpus, words, contexts, window)
        reading = (
            "A cell is the log of how much more often two words meet than chance would have it, "
            f"or 0 if less often. {literal(describe_ppmi(values))} Words whose rows look alike "
            "get vectors that are alike."
        )
        show(values, view, reading, measure="PPMI", x_title="Context")
        formula(
            r"\mathrm{PPMI}(w, c) = \max\left(0,\ \log \frac{P(w, c)}{P(w)\,P(c)}\right)",
            symbols={
                "w, c": "the row's word and the column's",
                "P": f"a share of all the pairs within {window} places of each other in a sentence",
            },
        )
    else:
        reading = (
            f"A cell counts the times that the context stands within {window} places of the word, "
            "in the same sentence. Frequent words meet everything often; PPMI corrects for that."
        )
        values = cached(count_table, corpus, words, contexts, window)
        show(values, view, reading, measure="Times", x_title="Context", number_format=",d")


def with_vectors(words: list[str]) -> list[str]:
    return known_words(words, model.embedding, flag_rare=bool(chosen("words")))


def show_cosines(view: str, words: list[str]) -> None:
    values = cached(cosine_table, model.embedding, with_vectors(words))
    reading = f"1 is the same direction and 0 unrelated. {literal(describe_cosines(values))}"
    show(values, view, reading, measure="Cosine", limit=1)


def show_vectors(view: str, words: list[str]) -> None:
    reading = (
        f"Each row is all that the model holds of a word: {model.embedding.dim} numbers. Compare "
        "rows, not columns: turning the whole space would change every number and no cosine."
    )
    values = cached(vector_table, model.embedding, with_vectors(words))
    show(values, view, reading, measure="Value", x_title="Dimension")


st.title("Which words does a word stand near?")
model = current_model()
words = word_list("Words", "words", cached(example_words, model.embedding), None)
counted = dict.fromkeys(["PPMI", "Co-occurrence"], show_counts)
learned = {"Cosine similarity": show_cosines, "Raw vectors": show_vectors}
views = learned | counted if model.corpus is None else counted | learned
controls.tabs({view: partial(draw, view, words) for view, draw in views.items()})
