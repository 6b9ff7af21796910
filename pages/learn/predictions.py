"""Lesson 4: two networks that score every word, and why word2vec stopped doing that."""

from dataclasses import replace
from pathlib import Path

import streamlit as st

from w2vlab.course.predictions import (
    PASSAGE,
    PASSAGE_NAME,
    Prediction,
    Predictor,
    measure_costs,
    passage_corpus,
    predict,
    train_predictor,
)
from w2vlab.figures.parts.bars import ranking_figure
from w2vlab.figures.parts.curves import curves_figure
from w2vlab.figures.parts.heatmap import strip_figure, vectors_figure
from w2vlab.figures.training import loss_figure
from w2vlab.openers.lessons import example_prompt
from w2vlab.text.corpus import Corpus
from w2vlab.training.methods import settings_for
from w2vlab.training.softmax.settings import HIDDEN_UNITS, SoftmaxSettings
from w2vlab.ui.shell.visitor import my_store
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import in_background
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.choice import Choice
from w2vlab.ui.state.loading import choice_of
from w2vlab.ui.state.model import current_model
from w2vlab.ui.widgets.display import (
    chart,
    how_to_read,
    literal,
    section,
    table,
)
from w2vlab.ui.widgets.layout import panels, toolbar, two_columns
from w2vlab.ui.widgets.lesson import (
    Question,
    begin,
    finish,
    formula,
    parts,
    take_detour,
    text_on_screen,
)
from w2vlab.ui.widgets.words import word_list
from w2vlab.vectors.embedding import row_of
from w2vlab.workspace.texts import add_text

NEIGHBOURS = Path(__file__).parents[1] / "explore/neighbours.py"
SOFTMAX = r"P(w \mid \text{context}) = \frac{e^{z_w}}{\sum_x e^{z_x}}"
SYMBOLS = {
    "z_w": "word $w$'s score. The softmax turns all the scores into chances that sum to 1",
    "W, b": "the output layer's weights and biases: a row and a number for every word",
    "L": "the loss, which is lowest when the true word was given the highest chance",
}


def _training(method: str, window_label: str) -> tuple[Corpus, Predictor, str | None] | None:
    """The text, the network trained on it and, if the text is the passage, that as typed."""
    sources, passage = ["A short passage", "The current corpus"], None
    with toolbar():
        source = controls.segmented("Learn from", "text", sources)
        window = controls.slider(window_label, "sees", 1, 6, 2, width=220)
        if source == sources[0]:
            with st.popover("Read or change the passage", icon=":material/edit:"):
                passage = controls.text_area(
                    "Passage", "passage", PASSAGE, height=260, max_chars=3000, width=520
                )
    corpus = text_on_screen() if passage is None else cached(passage_corpus, passage)
    if corpus is None:
        return None
    every_word = None if passage is None else 1
    settings = cached(settings_for, corpus, method, window=window, min_count=every_word)
    assert isinstance(settings, SoftmaxSettings)
    if passage is None:
        st.caption(
            f"A full softmax is slow, so this is capped at the {settings.max_vocabulary:,} "
            f"commonest words and {settings.max_words:,} words of text in each epoch. "
            f"This text has {len(corpus.words):,} different words, and {len(corpus.ids):,} in all."
        )
    predictor = in_background("Training the network", train_predictor, corpus, settings)
    return (corpus, predictor, passage) if predictor else None


def _show_layers(found: Prediction, middle: str, summary_rows: list[str]) -> None:
    lookup, hidden, output = panels(3, 240)
    with lookup:
        st.markdown("**1. Look up each word** →")
        chart(strip_figure(found.vectors, found.context, 280), alt="The context words' vectors.")
    with hidden:
        st.markdown(f"**2. {middle}** →")
        summary = found.summary.reshape(len(summary_rows), -1)
        height = 280 if len(summary) > 1 else 160
        chart(strip_figure(summary, summary_rows, height), alt=f"{middle}: the numbers it gives.")
    with output:
        st.markdown("**3. Score every word, then softmax**")
        words, chances = found.guesses.word, found.guesses.probability
        figure = ranking_figure(words, chances, "Chance", number_format=".0%", height=280)
        chart(figure, alt="The likeliest words, with their chances.")
    if found.unknown:
        st.caption(f"Not in its vocabulary, so passed over: {literal(' '.join(found.unknown))}")


def _show_learning(predictor: Predictor, found: Prediction, passage: str | None) -> None:
    embedding, losses = predictor.embedding, predictor.history.losses
    curve, vectors = two_columns()
    with curve:
        st.markdown(f"**The loss went from {losses[0]:.2f} to {losses[-1]:.2f}**")
        chart(cached(loss_figure, predictor.history), alt="The loss in each epoch.")
        if predictor.history.held_out_losses:
            st.caption(
                "If the loss on held-out sentences climbs, it is learning the text by heart."
            )
    with vectors, section():
        st.markdown("**The vectors are a by-product**")
        words = word_list("Words", "words", list(found.guesses["word"][:6]), embedding)[:20]
        if rows := [row_of(embedding, word) for word in words]:
            chart(vectors_figure(embedding, rows), alt="The chosen words' vectors.")
    hint = "Puts this network in the sidebar, and opens Neighbours."
    if st.button("Explore these vectors", icon=":material/explore:", help=hint):
        _put_in_sidebar(predictor.settings, passage)
        st.switch_page(NEIGHBOURS)


def _put_in_sidebar(settings: SoftmaxSettings, passage: str | None) -> None:
    training = {"window": settings.window}
    if passage is None:
        choice = choice_of(current_model())
    else:
        choice = Choice(add_text(my_store(), [(PASSAGE_NAME, passage.encode(errors="replace"))]))
        training["min_count"] = settings.min_count
    take_detour(replace(choice, method=settings.method, training=training))


def _best(found: Prediction) -> str:
    word, chance = found.guesses.loc[0, ["word", "probability"]]
    return f"Its best guess here is “{literal(word)}”, at {chance:.0%}."


def next_word() -> None:
    if not (trained := _training("ngram-lm", "Previous words it sees")):
        return
    corpus, predictor, passage = trained
    example = (
        "the baker walks to the market and sells the"
        if passage == PASSAGE
        else cached(example_prompt, corpus, False)
    )
    found = predict(predictor, controls.text("Begin a sentence", "prompt", example))
    units = [f"units {first + 1}–{first + 16}" for first in range(0, HIDDEN_UNITS, 16)]
    _show_layers(found, f"Join them, then {HIDDEN_UNITS} ReLU units", units)
    how_to_read(
        "An *n-gram language model* guesses the next word from the last few. It joins their "
        "vectors end to end, so order counts. Each hidden unit takes a weighted sum of those "
        "numbers and keeps it only if positive, which is all that *ReLU* means. Then each of the "
        f"{len(predictor.embedding):,} words gets a score, and the *softmax* turns the scores into "
        f"chances. {_best(found)}"
    )
    _show_learning(predictor, found, passage)
    formula(
        r"h = \max(0,\; H\,[v_{t-n}; \dots; v_{t-1}] + d) \qquad z = W h + b",
        SOFTMAX + r"\qquad L = -\log P(w_t \mid \text{context})",
        symbols={
            r"[v_{t-n}; \dots; v_{t-1}]": "the vectors of the $n$ words before word $w_t$, joined",
            "H, d": "the hidden layer's weights and biases",
            **SYMBOLS,
        },
    )


def fill_the_gap() -> None:
    if not (trained := _training("softmax-cbow", "Words it sees on each side")):
        return
    corpus, predictor, passage = trained
    example = "at noon the _ walks to the market"
    example = example if passage == PASSAGE else cached(example_prompt, corpus, True)
    found = predict(
        predictor, controls.text("A sentence with _ for the missing word", "gap", example)
    )
    _show_layers(found, "Average down each column", ["mean"])
    how_to_read(
        "*CBOW* drops the hidden layer and looks both ways. It averages the vectors of the words "
        f"around the gap into one vector, still of {predictor.embedding.dim} numbers, so their "
        f"order is lost. One linear layer then scores every word. {_best(found)}"
    )
    _show_learning(predictor, found, passage)
    formula(
        r"h = \frac{1}{|C|} \sum_{c \in C} v_c \qquad z = W h + b",
        SOFTMAX + r"\qquad L = -\log P(w_t \mid \text{context})",
        symbols={"C": "the words around the gap, whose true word is $w_t$", **SYMBOLS},
    )


def cost() -> None:
    if (costs := in_background("Timing both steps", measure_costs)) is None:
        return
    chart(
        curves_figure(
            {name: (costs.index, costs[name]) for name in costs},
            x_title="Words in the vocabulary",
            y_title="Milliseconds for one step",
            height=380,
        ),
        alt="The time for one training step against the size of the vocabulary, for both losses.",
    )
    full, sampled = costs.iloc[-1]
    how_to_read(
        "Both lines are the same CBOW model, timed on this machine. A softmax has to score every "
        "word to guess one, so its cost grows with the vocabulary. Negative sampling, the nudge of "
        "lesson 2, scores the true word and five noise words however many there are. At "
        f"{costs.index[-1]:,} words a step takes **{full:.1f} ms** against **{sampled:.1f} ms**. "
        "That saving is what let word2vec read billions of words."
    )
    with controls.expander("The numbers"):
        table(costs.round(2).reset_index(), "Milliseconds for one step")
    formula(
        r"\text{softmax: } V \times d \qquad \text{negative sampling: } (1 + k) \times d",
        symbols={"V": "the vocabulary's size", "d": "the dimensions", "k": "the noise words"},
        label="The multiplications for one guess",
    )


begin(
    __file__,
    "What came before word2vec?",
    "Small neural networks that guess a word by giving a chance to every word they know, and "
    "learn word vectors along the way. It works well, and it is slow.",
)
parts(
    {
        "Guess the next word": next_word,
        "Fill the gap": fill_the_gap,
        "Count the cost": cost,
    }
)
finish(
    __file__,
    try_this="On the short passage, begin a sentence with *a cat runs to the market and*. Does "
    "the model know that cats steal and children buy? Now type *a child runs to the market and*. "
    "How far back would it have to see?",
    questions=[
        Question(
            "For which model can swapping two context words change the guess?",
            right="The n-gram model",
            wrong=("Both", "CBOW", "Neither"),
            why="In the n-gram model each place has its own weights. CBOW's average is the same "
            "in any order.",
        ),
        Question(
            "CBOW averages four context vectors of 16 numbers each. How many numbers does that "
            "give?",
            right="16",
            wrong=("1", "4", "64"),
            why="It averages over the words, not over the dimensions. That keeps every dimension, "
            "and gives the same shape however many words there are.",
        ),
    ],
)
