"""What the lessons share: heading, parts, formulas, questions, and the model that each needs."""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import Any

import streamlit as st

from w2vlab.course import LESSONS
from w2vlab.text.corpus import Corpus
from w2vlab.training.methods import METHODS
from w2vlab.training.run import Run
from w2vlab.ui.state.choice import Choice, change_corpus, current_choice
from w2vlab.ui.state.controls import tabs
from w2vlab.ui.state.link import set_value
from w2vlab.ui.state.loading import request_start
from w2vlab.ui.state.model import apply_settings, current_model

_CONTINUED = "lesson.continued"
_BACK_TO_THE_TABS = """<script>
document.querySelectorAll("[data-testid=stMain] [role=tab]")[%d].focus({preventScroll: true});
document.querySelector("h1").scrollIntoView({block: "center"});
</script>"""


def begin(page: str, question: str, idea: str) -> None:
    """Open the lesson whose `__file__` is `page` with its question and its one idea."""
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
    shown = tabs(drawers, "part")
    if following := dict(pairwise(drawers)).get(shown):

        def onwards() -> None:
            set_value("part", following)
            st.session_state[_CONTINUED] = True

        st.button(f"Continue: {following}", on_click=onwards, icon=":material/arrow_forward:")
    if st.session_state.pop(_CONTINUED, False):
        st.html(_BACK_TO_THE_TABS % list(drawers).index(shown), unsafe_allow_javascript=True)


_DETOUR = "lesson.detour"


def take_detour(choice: Choice) -> None:
    """Put a lesson's own model in the sidebar, and remember the one that the course was on."""
    before, borrowed = st.session_state.get(_DETOUR, (None, None))
    st.session_state[_DETOUR] = before if borrowed == current_choice() else current_choice(), choice
    change_corpus(choice)
    request_start()


def offer_way_back() -> None:
    before, borrowed = st.session_state.get(_DETOUR, (None, None))
    if borrowed == current_choice() != before:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption("The sidebar still holds the network that you explored.", width="content")
            st.button("Back to the model before", on_click=change_corpus, args=[before])


def text_on_screen() -> Corpus | None:
    """The model's corpus; for imported vectors, None and an offer to switch to one."""
    if (corpus := current_model().corpus) is None:
        st.info("This needs a text, and imported vectors come without theirs.")
        st.button("Use the toy corpus", type="primary", on_click=change_corpus, args=[Choice()])
    return corpus


def run_on_screen(methods: Sequence[str], need: str) -> tuple[Corpus, Run] | None:
    """The model's corpus and run if one of `methods` made it; else None and an offer."""
    corpus, run = text_on_screen(), current_model().run
    if corpus is None or run is None:
        return None
    if run.settings.method in methods:
        return corpus, run
    st.info(f"{need} The model on screen is {METHODS[run.settings.method].label}.")
    label = f"Train {METHODS[methods[0]].label} on this text"
    st.button(label, type="primary", on_click=apply_settings, kwargs={"method": methods[0]})
    return None


_TILE = "padding:.35rem .6rem;border-radius:.45rem;white-space:nowrap;border:2px solid transparent"
_ROLES = {
    "centre": "background:rgba(47,127,209,.28);border-color:rgb(47,127,209);font-weight:700",
    "context": "background:rgba(0,160,117,.2);border:2px dashed rgb(0,160,117)",
    "removed": "text-decoration:line-through;opacity:.55;border:2px dotted rgba(128,128,128,.6)",
    "plain": "background:rgba(128,128,128,.14)",
}


def show_words(words: Sequence[str], roles: Sequence[str]) -> None:
    """A sentence as tiles, each word in a role: centre, context, removed or plain."""
    tiles = "".join(
        f'<span style="{_TILE};{_ROLES[role]}" title="{role}">{escape(word)}</span> '
        for word, role in zip(words, roles, strict=True)
    )
    st.html(f'<div dir="auto" style="font-size:1.1rem;line-height:2.7">{tiles}</div>')
