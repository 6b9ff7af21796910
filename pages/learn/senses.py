"""Lesson 7: one step of attention, by hand, on the model and beside a transformer."""

import streamlit as st

from w2vlab.analysis.context.sentences import describe, in_context, largest_gap
from w2vlab.analysis.context.transformer import (
    INSTALL,
    MODELS,
    fetch_transformer,
    is_installed,
    transformer_in_context,
)
from w2vlab.course.senses import worked_blend
from w2vlab.figures.context import context_bars
from w2vlab.figures.course.senses import blend_figure
from w2vlab.openers.context import SensesExample
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import in_background
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.model import current_model
from w2vlab.ui.widgets.context import example_inputs, usual_word
from w2vlab.ui.widgets.display import chart, how_to_read, literal, table
from w2vlab.ui.widgets.layout import toolbar, two_columns
from w2vlab.ui.widgets.lesson import (
    Question,
    begin,
    finish,
    formula,
    parts,
)
from w2vlab.ui.widgets.words import word_box

STEPS = {
    "1. Three roles": ["query", "key", "value"],
    "2. Scores": ["query", "key", "score", "scaled"],
    "3. Weights": ["score", "scaled", "weight"],
    "4. Blend": ["value", "weight", "contribution"],
}


def _sharpness() -> float:
    hint = "Multiplies the scores. 1 is the textbook scale; 0 gives every word the same weight."
    return controls.slider(
        "Sharpness", "sharpness", 0.0, 20.0, 1.0, step=0.5, format="%g", help=hint, width=300
    )


def _example() -> tuple[SensesExample, str]:
    model = current_model()
    with controls.expander(
        "Change the word, the sentences or the probes", "edit", icon=":material/edit:"
    ):
        word = word_box("Word", "word", usual_word(model), model.embedding, width=260)
        return example_inputs(model, word)


def by_hand() -> None:
    with toolbar():
        step, sharpness = controls.segmented("Step", "step", list(STEPS)), _sharpness()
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
    picture, working = two_columns()
    with picture:
        alt = f"Bank at (1, 1) and river and fish at (1, 0); the blend is ({x:.2f}, {y:.2f})"
        chart(cached(blend_figure, blend, place == 3), alt, key="blend")
    with working:
        st.markdown(prose[place])
        number = st.column_config.NumberColumn(format="%.2f", alignment="left")
        formats = dict.fromkeys(("score", "scaled", "weight"), number)
        table(blend.steps[["word", *STEPS[step]]], "attention steps", column_config=formats)
    formula(
        r"\text{weights} = \operatorname{softmax}\!\left(s\,\frac{QK^\top}{\sqrt{d}}\right)",
        r"\text{blend} = \text{weights} \cdot V",
        symbols={
            "Q, K, V": "the queries, keys and values, with one row for each word of the sentence",
            "d": "the number of dimensions",
            "s": "the sharpness; the textbook has none, which is the same as 1",
        },
    )


def on_the_model() -> None:
    embedding, sharpness = current_model().embedding, _sharpness()
    pictures, (example, note) = st.container(), _example()
    attended = cached(in_context, embedding, *example, sharpness)
    averaged = cached(in_context, embedding, *example, 0.0)
    titles = (f"Attention, at sharpness {sharpness:g}", "A plain average of the sentence")
    with pictures:
        for column, title, result in zip(two_columns(), titles, (attended, averaged), strict=True):
            with column:
                st.markdown(f"**{title}**")
                chart(cached(context_bars, result), f"{title}. {describe(result)}")
        st.markdown(literal(f"{describe(attended)} {note}"))
        how_to_read(
            "Each bar is the word's cosine to one sense, which the *probe* words in the legend "
            "stand for. No bar on the left differs from the plain average's by more than "
            f"**{largest_gap(attended, averaged):.3f}**. In the first sentence the word gives "
            f"itself a weight of {attended.readings[0].own_weight:.2f}."
        )


def _ask_transformer(example: SensesExample) -> None:
    if not is_installed():
        st.info("This needs the optional `bert` extra. In w2vlab's folder, run:")
        st.code(INSTALL, language="bash")
        return
    picture = st.container()
    name = controls.select("Transformer", "transformer", MODELS)
    button = st.empty()
    asked = st.session_state.get("ask-transformer", False)
    if not in_background("Fetching the transformer", fetch_transformer, name, start=asked):
        button.button("Ask the transformer", key="ask-transformer", type="primary")
        st.caption(
            "It is downloaded from Hugging Face once, and only when you ask. Your words never "
            "leave this server."
        )
        return
    cosines = in_background("Asking the transformer", transformer_in_context, *example, name)
    if cosines is not None:
        with picture:
            chart(cached(context_bars, cosines), "The transformer's cosine to each sense")


def beside_a_transformer() -> None:
    (ours, theirs), reading, (example, note) = two_columns(), st.container(), _example()
    with ours:
        st.markdown("**One step, on your vectors**")
        result = cached(in_context, current_model().embedding, *example)
        chart(cached(context_bars, result), describe(result))
    with theirs:
        st.markdown("**A real transformer**")
        _ask_transformer(example)
    with reading:
        st.markdown(literal(f"{describe(result)} {note}"))
        how_to_read(
            "BERT stacks this step in layers, *learns* its queries, keys and values from billions "
            "of words, and knows the order of the words. Compare which bar is higher within each "
            "group, not the heights between the charts: a transformer's vectors all point roughly "
            "one way. It has no vector without a context, so it reads the probes as a short text."
        )


begin(
    __file__,
    "How can one word have two senses?",
    "A table has one row for “bank”, so its vector is a compromise between rivers and money. "
    "*Attention* makes a new vector for each sentence, by blending in the words nearby.",
)
parts(
    {
        "By hand": by_hand,
        "On your vectors": on_the_model,
        "Beside a transformer": beside_a_transformer,
    }
)
finish(
    __file__,
    try_this="Under *By hand*, go to step 4 and drag the sharpness from 0 to 20, watching the "
    "green arrow. Then, under *On your vectors*, write a sentence that has one word from each "
    "sense. Which sense wins?",
    questions=[
        Question(
            "Why does very sharp attention undo the effect of the context?",
            right="The word matches itself best, and gets all the weight",
            wrong=("Every word gets the same weight", "The scores become too large to add"),
            why="Here queries and keys are the same vectors. A transformer learns different ones, "
            "which lets a word look for something other than itself.",
        ),
        Question(
            "In this step, do “river bank fish” and “fish bank river” give “bank” different "
            "vectors?",
            right="No, the same vector",
            wrong=("Only when the sharpness is high", "Yes, the word before counts more"),
            why="A weighted sum ignores order. A transformer adds each word's position to its "
            "vector first.",
        ),
    ],
)
