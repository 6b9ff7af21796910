"""The three classic pictures, drawn from the model on screen."""

from pathlib import Path

import streamlit as st

from w2vlab.analysis.analogies.answers import check_analogy, describe_answer
from w2vlab.analysis.analogies.offsets import describe_arrows, pair_arrows
from w2vlab.analysis.context.sentences import describe, in_context
from w2vlab.analysis.heatmaps import cosine_table, describe_cosines, describe_ppmi, ppmi_table
from w2vlab.figures.analogies import pairs_figure
from w2vlab.figures.context import context_bars
from w2vlab.figures.parts.heatmap import table_figure
from w2vlab.openers.context import senses_example
from w2vlab.openers.presets import presets_of
from w2vlab.openers.words import (
    example_analogy,
    example_contexts,
    example_pairs,
    example_words,
)
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.model import Model, current_model
from w2vlab.ui.widgets.display import chart, literal, section
from w2vlab.ui.widgets.layout import two_columns
from w2vlab.ui.widgets.pretrained import show_famous_sums

PAGES = Path(__file__).parent


def heading(title: str, page: str, link: str) -> None:
    with st.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center", gap=None
    ):
        st.markdown(f"**{title}**", width="content")
        st.page_link(PAGES / f"{page}.py", label=f":primary[{link} →]")


def show_arrows(model: Model) -> None:
    arrows = cached(pair_arrows, model.embedding, cached(example_pairs, model.embedding))
    chart(
        cached(pairs_figure, arrows, 330, 540), f"Arrows between pairs. {describe_arrows(arrows)}"
    )
    expression, expected = cached(example_analogy, model.embedding)
    answer = describe_answer(cached(check_analogy, model.embedding, expression, expected, 2))
    if expected is None:
        answer = "No pairs that differ in one way were found, so these are just frequent words."
    st.markdown(f"**{literal(answer)}** {literal(describe_arrows(arrows))}")


def show_senses(model: Model) -> None:
    example, note = cached(senses_example, model.embedding, model.corpus)
    result = cached(in_context, model.embedding, *example)
    chart(cached(context_bars, result, 220), f"The cosine of {result.word} to two senses")
    st.markdown(literal(describe(result)))
    if note:
        st.caption(literal(note))


def show_contexts(model: Model) -> None:
    words = cached(example_words, model.embedding)
    if model.corpus is None or model.run is None:
        values, measure = cached(cosine_table, model.embedding, words), "Cosine"
        sentence = f"{describe_cosines(values)} With the text, this would be its PPMI table."
    else:
        window = model.run.settings.window
        contexts = cached(example_contexts, model.corpus, words, window)
        values = cached(ppmi_table, model.corpus, words, contexts, window)
        measure, sentence = "PPMI", describe_ppmi(values)
    figure = table_figure(values, measure, height=255)
    chart(figure, f"A heatmap of a few words. {sentence}")
    st.markdown(literal(sentence))


st.title("What do word vectors know?")
model = current_model()
picked = (
    ""
    if presets_of(model.embedding).made_up
    else " The examples were picked, so they flatter the model."
)
st.caption(
    f"Here each of {len(model.embedding):,} words is a list of {model.embedding.dim} numbers, "
    f"learned from the words around it.{picked} Change a setting or upload a text, and the "
    "pictures follow."
)
show_famous_sums(PAGES / "explore/analogies.py")
left, right = two_columns([2, 3])
with left.container(border=True, height="stretch", gap="xsmall"):
    heading("Is a difference a direction?", "explore/analogies", "Analogies")
    with section():
        show_arrows(model)
with right.container(border=True, gap="xxsmall"):
    heading("Which words does a word stand near?", "explore/heatmaps", "Heatmaps")
    with section():
        show_contexts(model)
with right.container(border=True, gap="xxsmall"):
    heading("Can context pick a sense?", "explore/context", "Context")
    with section():
        show_senses(model)
with st.container(horizontal=True):
    st.page_link(PAGES / "learn/vectors.py", label="Take the course", icon=":material/school:")
    st.page_link(PAGES / "explore/neighbours.py", label="Look up a word", icon=":material/search:")
    st.page_link(PAGES / "explore/map.py", label="See the map", icon=":material/scatter_plot:")
