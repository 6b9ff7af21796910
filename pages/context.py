"""A word in two sentences, and its senses in the whole text."""

from functools import partial
from pathlib import Path

import streamlit as st

from w2vlab.analysis.context import describe, in_context
from w2vlab.analysis.context_examples import context_example
from w2vlab.figures.context import attention_heatmap, context_bars
from w2vlab.ui.cache import cached
from w2vlab.ui.context import example_inputs
from w2vlab.ui.display import chart, how_to_read, literal, table, word_input
from w2vlab.ui.layout import folded, pair, tabs
from w2vlab.ui.model import Model, current_model
from w2vlab.ui.senses import show_senses

LESSON = Path(__file__).with_name("learn") / "senses.py"


def show_sentences(model: Model, word: str) -> None:
    picture = st.container()
    example = example_inputs(model.embedding, word)
    with picture:
        result = cached(in_context, model.embedding, *example)
        chart(cached(context_bars, result), describe(result), key="context-bars")
        st.markdown(literal(describe(result)))
    how_to_read(
        "A word has one vector, whatever it means. One attention step blends it with the other "
        "words of its sentence. Each bar is the cosine to one sense, which is the mean direction "
        "of that sense's probe words."
    )
    st.subheader("Who looks at whom?", anchor=False)
    for column, reading in zip(pair(), result.readings, strict=False):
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
    folded("The numbers", lambda: table(result.cosines.reset_index(), "cosines in context"))


st.title("Which meaning does a word have here?")
model = current_model()
word = word_input("Word", cached(context_example, model.embedding).word, "word", width=260)
views = {"In a sentence": show_sentences, "In the whole text": show_senses}
tabs({name: partial(show, model, word) for name, show in views.items()})
