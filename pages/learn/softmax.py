"""Lesson 4: two networks that score every word, and why word2vec stopped doing that."""

from functools import partial
from pathlib import Path

import streamlit as st

from w2vlab.course.predictions import measure_costs
from w2vlab.figures.parts.curves import curves_figure
from w2vlab.ui.lessons.networks import fill_the_gap, next_word
from w2vlab.ui.state.background import in_background
from w2vlab.ui.widgets.display import chart, how_to_read, table
from w2vlab.ui.widgets.lesson import begin, finish, formula, parts

NEIGHBOURS = Path(__file__).parents[1] / "neighbours.py"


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
    with st.expander("The numbers"):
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
        "Guess the next word": partial(next_word, NEIGHBOURS),
        "Fill the gap": partial(fill_the_gap, NEIGHBOURS),
        "Count the cost": cost,
    }
)
finish(
    __file__,
    try_this="On the short passage, begin a sentence with *a cat runs to the market and*. Does "
    "the model know that cats steal and children buy? Now type *a child runs to the market and*. "
    "How far back would it have to see?",
    questions={
        "Does swapping two context words change the guess?": "For the n-gram model, yes: each "
        "place has its own weights. For CBOW, no: an average is the same in any order.",
        "Why average over the words, and not over the dimensions?": "Averaging each word's own "
        "numbers would squash its vector into one number. Averaging over the words keeps every "
        "dimension, and gives the same shape however many words there are.",
    },
)
