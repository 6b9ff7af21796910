"""Lesson 3: a training run, played back."""

import streamlit as st

from w2vlab.analysis.analogies.answers import analogy
from w2vlab.course.watch import first_for_good, followed_words, replay
from w2vlab.figures.course.watch import replay_figure
from w2vlab.openers.words import example_analogy, example_pairs
from w2vlab.training.methods import METHODS
from w2vlab.ui.state.cache import cached
from w2vlab.ui.widgets.display import chart, how_to_read, literal, section, word_input
from w2vlab.ui.widgets.layout import in_url, toolbar
from w2vlab.ui.widgets.lesson import begin, finish, formula, run_on_screen
from w2vlab.ui.widgets.pairs import pairs_input

STEPWISE = [name for name, method in METHODS.items() if "epochs" in dir(method.settings)]


def film() -> None:
    if not (shown := run_on_screen(STEPWISE, "Only a method that learns in steps can be watched.")):
        return
    run = shown[1]
    followed = cached(followed_words, run)
    example, answer = cached(example_analogy, followed)
    picture = st.container()
    with toolbar():
        pairs = pairs_input("Pairs", cached(example_pairs, followed), "pairs", width=340)
        expression = word_input("Analogy", example, "sum", width=240)
        if expression != example or answer is None:
            answer = next(iter(cached(analogy, followed, expression, 1).word), "")
        expected = word_input("Expected answer", answer, "expected", width=150)
        frames = len(run.history.snapshot_times)
        hint = "Holds the film at one frame, which a link then keeps."
        frame = st.number_input("Frame", 1, frames, frames, help=hint, width=140, **in_url("frame"))
    found = cached(replay, run, pairs, expression, expected)
    with picture:
        chart(
            cached(replay_figure, found, frame - 1),
            alt="Arrows between pairs of words at each stage of training, beside the loss, how "
            "parallel the arrows are, and the expected answer's rank.",
        )
    name, since = literal(found.expected), first_for_good(found)
    outcome = (
        f"is the best answer from epoch {round(since, 2):.3g} on"
        if since is not None
        else f"ends at rank {found.ranks[-1]:,}, behind “{literal(found.answers[-1])}”"
    )
    st.markdown(
        f"*How parallel* goes from {found.parallel[0]:.2f} to **{found.parallel[-1]:.2f}**, where "
        f"1 is exactly parallel. Among {len(followed):,} words, “{name}” starts at rank "
        f"{found.ranks[0]:,} and {outcome}."
    )
    how_to_read(
        "Press **Play**, or drag the slider; an *epoch* is one pass through the text. Every word "
        "starts as small random numbers, in a heap at the origin, and the nudges carry it "
        "outwards. The view is fixed along the finished arrows, which flatters them, so *how "
        f"parallel* measures them in all {followed.dim} dimensions."
    )
    formula(
        r"\text{how parallel} = \operatorname*{mean}_{i \ne j} \; \cos(b_i - a_i,\; b_j - a_j)",
        symbols={"a_i, b_i": "pair $i$'s two vectors, at length 1", "b_i - a_i": "its arrow"},
    )


begin(
    __file__,
    "What do thousands of nudges add up to?",
    "No nudge knows anything about analogies. Yet where pairs of words differ in the same way in "
    "the text, their arrows come to point the same way.",
)
with section():
    film()
finish(
    __file__,
    try_this="Change the seed, under *More training settings* in the sidebar, and play it again: "
    "the start is different, but is the ending? Then cut the epochs to 1, and see what there was "
    "no time to learn.",
    questions={
        "Why should the arrows from king to queen and from man to woman agree?": "In the toy text, "
        "king and queen keep the same company, except that one meets *he* and *his* and the other "
        "*she* and *her*. Man and woman differ in just that way too, so the same nudges part them.",
        "Why does the loss level off above zero?": "A word has many possible neighbours, and a "
        "noise word is sometimes one of them. No model can be sure which it has been shown.",
    },
)
