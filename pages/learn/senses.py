import pandas as pd
import streamlit as st

from w2vlab.analysis.context import describe, in_context, largest_gap
from w2vlab.analysis.context_examples import Example, context_example
from w2vlab.analysis.transformer import (
    INSTALL,
    MODELS,
    fetch_transformer,
    is_installed,
    transformer_in_context,
)
from w2vlab.course.blend import worked_blend
from w2vlab.figures.context import blend_figure, context_bars
from w2vlab.ui.background import in_background
from w2vlab.ui.cache import cached
from w2vlab.ui.context import example_inputs
from w2vlab.ui.display import chart, how_to_read, literal, section, table, word_input
from w2vlab.ui.lesson import begin, finish, formula, in_url
from w2vlab.ui.model import current_model
from w2vlab.ui.panels import pair

STEPS = {
    "1. Three roles": ["query", "key", "value"],
    "2. Scores": ["query", "key", "score", "scaled"],
    "3. Weights": ["score", "scaled", "weight"],
    "4. Blend": ["value", "weight", "contribution"],
}


def show_worked_example(step: str, sharpness: float) -> None:
    blend = cached(worked_blend, sharpness)
    weights = ", ".join(f"{weight:.2f}" for weight in blend.steps.weight)
    x, y = blend.vector
    prose = (
        "Here “bank” is half watery and half financial, in the sentence “river bank fish”. It "
        "asks with its **query**. Each word, itself included, is matched by its **key** and "
        "hands over its **value**. A transformer learns three versions of each vector; here "
        "one vector plays all three roles.",
        "A **score** is the dot product of the query, (1, 1), with a key. It is scaled by "
        f"sharpness / √2, which is now {blend.attention.scale:.2f}.",
        "The softmax raises *e* to each scaled score and divides by the total. That gives "
        f"**weights** that sum to 1: {weights}.",
        f"Multiply each value by its weight and add. The **blend** is ({x:.2f}, {y:.2f}), and the "
        f"cosine of “bank” to the watery direction goes from **{blend.before:.2f}** to "
        f"**{blend.after:.2f}**.",
    )
    place = list(STEPS).index(step)
    picture, working = pair()
    with picture:
        alt = f"Bank at (1, 1) and river and fish at (1, 0); the blend is ({x:.2f}, {y:.2f})"
        chart(cached(blend_figure, blend, place == 3), alt, key="blend")
    with working:
        st.markdown(prose[place])
        number = st.column_config.NumberColumn(format="%.2f", alignment="left")
        formats = dict.fromkeys(("score", "scaled", "weight"), number)
        table(blend.steps[["word", *STEPS[step]]], "attention steps", column_config=formats)


def show_model(sharpness: float) -> tuple[Example, pd.DataFrame]:
    embedding = current_model().embedding
    pictures = st.container()
    with st.expander("Change the word, the sentences or the probes", icon=":material/edit:"):
        word = word_input("Word", cached(context_example, embedding).word, "word", width=260)
        example = example_inputs(embedding, word)
    attended = cached(in_context, embedding, *example, sharpness)
    averaged = cached(in_context, embedding, *example, 0.0)
    titles = (f"Attention, at sharpness {sharpness:g}", "A plain average of the sentence")
    with pictures:
        for column, title, result in zip(pair(), titles, (attended, averaged), strict=True):
            with column:
                st.markdown(f"**{title}**")
                chart(cached(context_bars, result), f"{title}. {describe(result)}")
        gap = largest_gap(attended, averaged)
        own = attended.readings[0].own_weight
        how_to_read(
            f"{literal(describe(attended))} No bar differs from the plain average's by more than "
            f"**{gap:.2f}**. In the first sentence the word gives itself a weight of {own:.2f}."
        )
    return example, attended.cosines


def show_transformer(example: Example, ours: pd.DataFrame) -> None:
    if not is_installed():
        st.info("This part needs the optional `bert` extra. In w2vlab's folder, run:")
        st.code(INSTALL, language="bash")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Transformer", list(MODELS), format_func=MODELS.__getitem__, width=320)
        asked = st.button("Ask the transformer", help="Downloads it from Hugging Face, once.")
    if not in_background("Fetching the transformer", fetch_transformer, name, start=asked):
        st.caption("Nothing is downloaded until you ask, and your words never leave this server.")
        return
    theirs = in_background("Asking the transformer", transformer_in_context, *example, name)
    if theirs is None:
        return
    titles = ("One step, on your vectors", MODELS[name].partition(" (")[0])
    for column, title, cosines in zip(pair(), titles, (ours, theirs), strict=True):
        with column:
            st.markdown(f"**{title}**")
            chart(cached(context_bars, cosines), f"{title}: the cosine to each sense")
    how_to_read(
        "Compare which bar is higher within each group, not the heights between the charts: a "
        "transformer's vectors all point roughly one way. It has no vector without a context, so "
        "it reads each set of probes as one short text."
    )


begin(
    __file__,
    "How can one word have two senses?",
    "A table has one row for “bank”, so its vector is a compromise between rivers and money. "
    "**Attention** makes a new vector for each sentence, by blending in the words nearby.",
)
with st.container(horizontal=True, gap="medium"):
    step = st.segmented_control(
        "Step", list(STEPS), default=next(iter(STEPS)), required=True, **in_url("step")
    )
    sharpness = st.slider(
        "Sharpness",
        min_value=0.0,
        max_value=20.0,
        value=1.0,
        step=0.5,
        format="%g",
        help="Multiplies the scores. 1 is the textbook scale; 0 gives every word the same weight.",
        width=300,
        **in_url("sharpness"),
    )
show_worked_example(step, sharpness)
formula(
    r"\text{weights} = \operatorname{softmax}\!\left(s\,\frac{QK^\top}{\sqrt{d}}\right)",
    r"\text{blend} = \text{weights} \cdot V",
    symbols={
        "Q, K, V": "the queries, keys and values, with one row for each word of the sentence",
        "d": "the number of dimensions",
        "s": "the sharpness; the textbook has none, which is the same as 1",
    },
)

st.subheader("The same step on your vectors", anchor=False)
with section():
    example, cosines = show_model(sharpness)
    st.subheader("Beside a real transformer", anchor=False)
    st.markdown(
        "BERT stacks this step in layers, with many heads in each, and *learns* its queries, keys "
        "and values from billions of words. It also knows the order of the words."
    )
    show_transformer(example, cosines)

finish(
    __file__,
    try_this="Go to step 4 and drag the sharpness from 0 to 20, watching the green arrow and the "
    "bars. Then write a sentence that has one word from each sense. Which sense wins?",
    questions={
        "Why does very sharp attention undo the effect of the context?": (
            "Here queries and keys are the same vectors, so a word matches itself best. Sharpen "
            "the softmax and it looks only at itself. A transformer learns different queries and "
            "keys, which lets a word look for something other than itself."
        ),
        "Do “river bank fish” and “fish bank river” give “bank” different vectors?": (
            "Not in this step: a weighted sum ignores order. A transformer adds each word's "
            "position to its vector first."
        ),
    },
)
