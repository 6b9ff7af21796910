"""The nudge lesson's update of three vectors, step by step."""

import numpy as np
import streamlit as st

from w2vlab.course.stepping import (
    ROLES,
    flat_path,
    gradient_decimals,
    gradient_table,
    real_pair,
    score_table,
)
from w2vlab.figures.geometry import nudge_figure
from w2vlab.openers.words import example_word
from w2vlab.training.nudge import WORKED_EXAMPLE, Position, descend
from w2vlab.ui.state.cache import cached
from w2vlab.ui.widgets.display import chart, how_to_read, table, word_input
from w2vlab.ui.widgets.layout import in_url, pick, two_columns
from w2vlab.ui.widgets.lesson import formula
from w2vlab.ui.widgets.needs import run_on_screen

MOST_STEPS = 100
_DRAGGED = " Here the pull is the stronger, and drags the centre towards the noise word too."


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
    draw = st.number_input("Draw number", 1, 9999, help="Each picks other words.", **in_url("draw"))
    found = cached(real_pair, *shown, word, draw)
    named = zip(found.words, ROLES, strict=True)
    return tuple(f"{word} ({role})" for word, role in named), found.vectors


def _set_steps(steps: int) -> None:
    st.session_state["steps"] = min(steps, MOST_STEPS)


def step() -> None:
    picture, controls = two_columns()
    with controls:
        sources = {"Made-up vectors": _edited_vectors, "A real pair": _real_vectors}
        buttons, (left, right) = st.container(horizontal=True), st.columns(2)
        steps = left.slider("Steps taken", 1, MOST_STEPS, **in_url("steps"))
        rate = right.slider("Learning rate", 0.01, 1.0, 0.1, 0.01, **in_url("step_size"))
        buttons.button("Step again", type="primary", on_click=_set_steps, args=[steps + 1])
        buttons.button("Back to one step", on_click=_set_steps, args=[1], disabled=steps == 1)
        if (start := sources[pick("Start from", list(sources), "pair")]()) is None:
            return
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
        + (_DRAGGED if after.scores[1] > before.scores[1] else "")
        + ("" if flat else f" This is a flat view; the sums use all {vectors.shape[1]} dimensions.")
    )
    _show_sums(before, after, words)


def _show_sums(before: Position, after: Position, words: tuple[str, ...]) -> None:
    st.markdown(
        "**Score each pair.** The score is the dot product, and the *sigmoid* turns it into a "
        "chance that the pair is real. That should be 1 for the context and 0 for the noise."
    )
    table(score_table(before, after, words).round(3), "Scores and losses")
    st.markdown(
        "**Move each vector against its gradient,** the direction in which the loss rises. As a "
        "check on the calculus, the numerical gradient shifts each number a little and watches "
        f"the loss. The two agree to {gradient_decimals(before)} decimal places."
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
