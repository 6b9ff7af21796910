"""Lesson 3: a training run, played back."""

import math
import time
from functools import partial

import streamlit as st

from w2vlab.course.watch import Replay, describe_replay, followed_words, replay
from w2vlab.figures.course.watch import curves_at, pairs_at
from w2vlab.openers.presets import picked_note
from w2vlab.openers.words import example_analogy, example_pairs
from w2vlab.training.methods import METHODS
from w2vlab.ui.state import controls
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.link import session, set_value
from w2vlab.ui.widgets.display import chart, how_to_read, literal, section
from w2vlab.ui.widgets.layout import panels, toolbar
from w2vlab.ui.widgets.lesson import (
    Question,
    begin,
    finish,
    formula,
    textbook_run,
)
from w2vlab.ui.widgets.words import pair_list

STEPWISE = [name for name, method in METHODS.items() if "epochs" in dir(method.settings)]
FRAME_SECONDS = 0.5
PLAYING = "watch.playing"
"""While the film plays, the session holds here the time of its last frame."""
# Each frame makes the slider anew, which would end a drag. So reaching for it pauses the film.
_PAUSE_AT_THE_SLIDER = """<script>
window.pauseFilm ??= ({target}) => {
  const button = document.querySelector(".st-key-play button");
  if (!target.closest?.(".st-key-scrubber") || !button?.innerText.includes("Pause")) return;
  if (Date.now() - window.filmPausedAt < 1500) return;  // A second click would land on Play.
  window.filmPausedAt = Date.now();
  button.click();
};
for (const kind of ["pointermove", "pointerdown"]) addEventListener(kind, window.pauseFilm, true);
</script>"""


def _play(frames: int) -> None:
    st.session_state[PLAYING] = time.monotonic()
    if session().controls["frame"].value == frames:
        set_value("frame", 1)


def _show_frame(found: Replay, frame: int) -> None:
    """A chart blinks when it changes, so the next frame is drawn unseen; style.css swaps them."""
    st.container(key=f"showing-{frame % 2}").markdown(
        f"Epoch **{found.epochs[frame]:.3g}** · best answer: **{literal(found.answers[frame])}**"
    )
    with st.container(key="film"):
        for layer in (0, 1):
            drawn = min(frame + (frame + layer) % 2, len(found.epochs) - 1)
            with st.container(key=f"layer-{layer}"):
                arrows, curves = panels(2, 340)
            with arrows:
                alt = "An arrow between each pair of words, at this stage of training."
                chart(cached(pairs_at, found, drawn), alt, key=f"film-arrows-{layer}")
            with curves:
                alt = "The loss, how parallel the arrows are, and the expected answer's rank."
                chart(cached(curves_at, found, drawn), alt, key=f"film-curves-{layer}")


def player(found: Replay) -> None:
    """Playing just moves the Frame slider on, so the link always holds the frame on screen."""
    frames, playing = len(found.epochs), PLAYING in st.session_state

    @st.fragment(run_every=FRAME_SECONDS if playing else None)
    def show() -> None:
        if time.monotonic() - st.session_state.get(PLAYING, math.inf) > FRAME_SECONDS / 2:
            st.session_state[PLAYING] = time.monotonic()
            set_value("frame", min(session().controls["frame"].value + 1, frames))
        with toolbar():
            if playing:
                st.button("Pause", "play", icon=":material/pause:", on_click=_pause, width=110)
            else:
                start = partial(_play, frames)
                st.button("Play", "play", icon=":material/play_arrow:", on_click=start, width=110)
            with st.container(key="scrubber"):
                frame = controls.slider("Frame", "frame", 1, frames, frames, on_change=_pause) - 1
        if frame == frames - 1:
            _pause()
        if playing != (PLAYING in st.session_state):
            st.rerun()  # to start or stop the timer
        _show_frame(found, frame)

    show()
    st.html(_PAUSE_AT_THE_SLIDER, unsafe_allow_javascript=True)


def _pause() -> None:
    st.session_state.pop(PLAYING, None)


def film() -> None:
    if not (shown := textbook_run(STEPWISE)):
        return
    run = shown[1]
    followed = cached(followed_words, run)
    example, answer = cached(example_analogy, followed)
    usual, picture = cached(example_pairs, followed), st.container()
    with toolbar():
        pairs = pair_list("Pairs", "pairs", usual, followed, width=340)
        expression = controls.text("Analogy", "sum", example, width=240)
        answer = answer if answer and expression == example else ""
        expected = controls.text("Expected answer", "expected", answer, width=150)
    found = cached(replay, run, pairs, expression, expected or None)
    with picture:
        player(found)
    st.markdown(literal(describe_replay(found)))
    if (expression == example or pairs == usual) and (note := picked_note(followed)):
        st.caption(note)
    how_to_read(
        "Press **Play**, or move the slider; an *epoch* is one pass through the text. Every word "
        "starts as random numbers, and the nudges carry it to its place. The view is fixed along "
        "the finished arrows, which flatters them, so *how parallel* measures them in all "
        f"{followed.dim} dimensions. Ranks are among {len(followed):,} frequent words."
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
    questions=[
        Question(
            "In the toy, why do the arrows from king to queen and from man to woman agree?",
            right="Both pairs differ in the same context words",
            wrong=("The model is told each word's sex", "The four words are equally frequent"),
            why="King and queen have the same contexts, except that one meets *he* and *his* and "
            "the other *she* and *her*. Man and woman differ in just that way too, so the "
            "same nudges part them.",
        ),
        Question(
            "Why does skip-gram's loss level off above zero?",
            right="The same pair can be real one time and noise the next",
            wrong=("The vectors stop growing at length 1", "Training always stops too early"),
            why="A word has many possible neighbours, and a noise word is sometimes one of them. "
            "No model can be sure which it has been shown.",
        ),
    ],
)
