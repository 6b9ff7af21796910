"""What every lesson is furnished with: its heading, formulas on demand, and its ending."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import streamlit as st

LESSONS = {
    "vectors": "Words as vectors",
    "nudge": "One nudge",
    "watch": "Watch it learn",
    "softmax": "Before word2vec",
    "counting": "Counting",
    "agreement": "Counting and predicting agree",
    "senses": "One word, two senses",
    "limits": "What breaks, and what to choose",
}
"""In teaching order, by the name of the page's file."""

_CONTINUED = "lesson.continued"
_BACK_TO_THE_TABS = """<script>
document.querySelectorAll("[data-testid=stMain] [role=tab]")[%d].focus({preventScroll: true});
document.querySelector("h1").scrollIntoView({block: "center"});
</script>"""


def begin(page: str, question: str, idea: str) -> None:
    """Open the lesson whose `__file__` is `page` with its question and its one idea."""
    from w2vlab.ui.widgets.needs import offer_way_back  # as in `parts`

    name = Path(page).stem
    st.container(key="lesson-number").caption(
        f"Lesson {list(LESSONS).index(name) + 1} of {len(LESSONS)} · {LESSONS[name]}"
    )
    st.title(question)
    st.markdown(idea)
    offer_way_back()


def formula(*lines: str, symbols: Mapping[str, str], label: str = "The formula") -> None:
    """Fold away lines of LaTeX, with what each symbol (LaTeX too) stands for."""
    with st.expander(label, icon=":material/function:"):
        for line in lines:
            st.latex(line)
        st.markdown("\n".join(f"- ${symbol}$: {meaning}" for symbol, meaning in symbols.items()))


def finish(page: str, *, try_this: str, questions: Mapping[str, str]) -> None:
    """Close with something to try, questions whose answers unfold, and the way onwards."""
    st.divider()
    st.subheader("Try this", anchor=False)
    st.markdown(try_this)
    st.subheader("Check yourself", anchor=False)
    for question, answer in questions.items():
        st.expander(question, icon=":material/help:").markdown(answer)
    names = list(LESSONS)
    place = names.index(Path(page).stem)
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        if place > 0:
            _link(page, names[place - 1], "Previous", "left")
        if place + 1 < len(names):
            _link(page, names[place + 1], "Next", "right")


def _link(page: str, name: str, direction: str, side: Any) -> None:
    st.page_link(
        Path(page).with_stem(name),
        label=f"{direction}: {LESSONS[name]}",
        icon=f":material/chevron_{side}:",
        icon_position=side,
    )


def parts(drawers: Mapping[str, Callable[[], None]]) -> None:
    """A lesson's parts as tabs, each of which leads on to the next."""
    from w2vlab.ui.widgets.layout import (
        tabs,  # loads pandas, and the navigation reads LESSONS first
    )

    shown = tabs(drawers, "part")
    if following := dict(pairwise(drawers)).get(shown):
        onwards = partial(st.session_state.update, {"part": following, _CONTINUED: True})
        st.button(f"Continue: {following}", on_click=onwards, icon=":material/arrow_forward:")
    if st.session_state.pop(_CONTINUED, False):
        st.html(_BACK_TO_THE_TABS % list(drawers).index(shown), unsafe_allow_javascript=True)
