"""Lesson 2: where training pairs come from, and what one of them does to three vectors."""

import numpy as np
import streamlit as st

from w2vlab.analysis.suggestions import example_word
from w2vlab.course.stepping import (
    ROLES,
    flat_path,
    gradient_gap,
    gradient_table,
    real_pair,
    score_table,
)
from w2vlab.course.windows import cbow_contexts, context_places, example_sentence, skipgram_pairs
from w2vlab.errors import LabError
from w2vlab.figures.geometry import fan_figure, nudge_figure
from w2vlab.text.words import split_words
from w2vlab.training.nudge import WORKED_EXAMPLE, descend
from w2vlab.ui.cache import cached
from w2vlab.ui.display import chart, how_to_read, table, word_input
from w2vlab.ui.lesson import begin, finish, formula, in_url, panels, parts
from w2vlab.ui.lessons.draws import noise, subsampling
from w2vlab.ui.model import current_model
from w2vlab.ui.needs import run_on_screen
from w2vlab.ui.tiles import show_words

MOST_WORDS, MOST_STEPS = 60, 100


def _sentence() -> list[str]:
    model = current_model()
    example = "the young queen walks from the castle to the market"
    if model.corpus and model.example != "toy":
        example = " ".join(cached(example_sentence, model.corpus))
    typed = word_input("Any sentence", example, "sentence")
    words = split_words(typed, model.corpus.settings if model.corpus else None)
    if not 2 <= len(words) <= MOST_WORDS:
        raise LabError(f"Type a sentence of 2 to {MOST_WORDS} words; this one has {len(words)}.")
    return words


def window() -> None:
    words = _sentence()
    left, right = st.columns(2)
    place = left.slider("Slide the window", 1, len(words), min(3, len(words)), **in_url("place"))
    reach = right.slider("Words on each side", 1, 5, 2, **in_url("reach"))
    centre = place - 1
    near = context_places(len(words), centre, reach)
    roles = dict.fromkeys(near, "context") | {centre: "centre"}
    show_words(words, [roles.get(each, "plain") for each in range(len(words))])
    context = [words[each] for each in near]
    skipgram, cbow = panels(2, 280)
    with skipgram:
        st.markdown("**Skip-gram:** the centre guesses each context word")
        chart(fan_figure(words[centre], context, True), alt="Arrows from the centre to each word.")
    with cbow:
        st.markdown("**CBOW:** the context, averaged, guesses the centre")
        chart(fan_figure(words[centre], context, False), alt="Arrows from each word to the centre.")
    pairs = skipgram_pairs(words, reach)
    how_to_read(
        "Nobody labels the text: the words around a word are the right answers. Sliding over this "
        f"sentence gives skip-gram {len(pairs)} pairs, and CBOW (the continuous bag of words) "
        f"{len(words)} examples. Near words weigh more, as word2vec shrinks the window at random."
    )
    with st.expander("Every example in this sentence"):
        skipgram, cbow = panels(2, 280)
        with skipgram:
            table(pairs.round(2), "Skip-gram pairs")
        with cbow:
            table(cbow_contexts(words, reach), "CBOW contexts")


def _edited_vectors() -> tuple[tuple[str, ...], np.ndarray]:
    rows = []
    for role, start in zip(ROLES, WORKED_EXAMPLE.tolist(), strict=True):
        names = f"{role.title()}, first", f"{role.title()}, second"
        boxes = zip(st.columns(2), names, start, (f"{role}1", f"{role}2"), strict=True)
        rows.append(
            [
                box.number_input(name, -5.0, 5.0, x, 0.1, **in_url(key))
                for box, name, x, key in boxes
            ]
        )
    return ROLES, np.array(rows)


def _real_vectors() -> tuple[tuple[str, ...], np.ndarray] | None:
    if not (shown := run_on_screen(["sgns", "fasttext"], "A real pair needs skip-gram's vectors.")):
        return None
    word = word_input("Centre word", cached(example_word, shown[1].embedding), "word")
    draw = st.number_input("Draw", 1, 9999, help="Each draws other words.", **in_url("draw"))
    pair = cached(real_pair, *shown, word, draw)
    named = zip(pair.words, ROLES, strict=True)
    return tuple(f"{word} ({role})" for word, role in named), pair.vectors


def _set_steps(steps: int) -> None:
    st.session_state["steps"] = min(steps, MOST_STEPS)


def step() -> None:
    picture, controls = panels(2)
    with controls:
        sources = {"Made-up vectors": _edited_vectors, "A real pair": _real_vectors}
        source = st.radio("Start from", list(sources), horizontal=True, **in_url("pair"))
        if (start := sources[source]()) is None:
            return
        left, right = st.columns(2)
        rate = left.slider("Learning rate", 0.01, 1.0, 0.1, 0.01, **in_url("step_size"))
        steps = right.slider("Steps taken", 1, MOST_STEPS, **in_url("steps"))
        with st.container(horizontal=True):
            st.button("Step again", type="primary", on_click=_set_steps, args=[steps + 1])
            st.button("Back to one step", on_click=_set_steps, args=[1], disabled=steps == 1)
    words, vectors = start
    path = descend(vectors, rate, steps)
    before, after = path[-2:]
    flat = vectors.shape[1] == 2
    with picture:
        st.markdown(f"#### Step {steps}: loss {before.loss:.3f} → {after.loss:.3f}")
        chart(
            nudge_figure(flat_path(path), words, flat),
            alt="The centre, context and noise vectors at the start and after the steps.",
        )
    how_to_read(
        "Dotted arrows are the start and solid ones are now. The *context* word really stood near "
        "the centre, so the two are pulled together. The *noise* word was drawn at random, so it "
        "is pushed away. The *loss* says how wrong the model still is."
        + ("" if flat else f" This is a flat view; the sums use all {vectors.shape[1]} dimensions.")
    )
    st.markdown("**Score each pair.** The sigmoid turns a dot product into a chance of being real.")
    table(score_table(before, after, words).round(3), "Scores and losses")
    st.markdown(
        "**Move each vector against its gradient,** the direction in which the loss rises. As a "
        "check on the calculus, the numerical gradient shifts each number a little and watches "
        f"the loss. The two differ by at most {gradient_gap(before):.0e}."
    )
    table(gradient_table(before, after, words), "Gradients")
    formula(
        r"L = -\log\sigma(v \cdot u) - \log\sigma(-v \cdot n)",
        r"\frac{\partial L}{\partial v} = (\sigma(v \cdot u) - 1)\,u + \sigma(v \cdot n)\,n",
        r"\frac{\partial L}{\partial u} = (\sigma(v \cdot u) - 1)\,v \qquad "
        r"\frac{\partial L}{\partial n} = \sigma(v \cdot n)\,v",
        r"v \leftarrow v - \eta\,\frac{\partial L}{\partial v}",
        symbols={
            "v": "the centre word's vector",
            "u, n": "the context and noise words' vectors, from a second table kept for that role",
            r"\sigma(x)": "the sigmoid, $1 / (1 + e^{-x})$",
            "L": "the loss. Real training adds a term for each of several noise words",
            r"\eta": "the learning rate; $u$ and $n$ move in the same way",
        },
    )


begin(
    __file__,
    "How does a vector learn from a sentence?",
    "word2vec plays one game over and over: did these two words really stand near each other, or "
    "was one drawn at random? Each answer nudges a few vectors a little.",
)
parts(
    {"Make pairs": window, "Take a step": step, "Draw noise": noise, "Thin the text": subsampling}
)
finish(
    __file__,
    try_this="Under *Take a step*, step until the loss is below 0.2, and watch the steps "
    "shorten as the model grows sure. Then give the noise word the context's vector, so that "
    "the centre cannot tell them apart. Which arrows still move at the first step?",
    questions={
        "Why are noise words needed at all?": "With only real pairs, the easy way to win is to "
        "make every vector long and the same, so that all pairs score high. Noise punishes that.",
        "Why does the loss start at 1.386?": "Both dot products are 0, so the model gives each "
        "pair a chance of one half. Each costs −log 0.5 = 0.693, and there are two.",
    },
)
