"""What the lessons share: heading, parts, formulas, questions, and the model that each needs."""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st

from w2vlab.course import LESSONS
from w2vlab.text.corpus import Corpus
from w2vlab.training.methods import METHODS, estimate_seconds, settings_for
from w2vlab.training.run import Run
from w2vlab.training.settings import Settings
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import on_request
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.choice import Choice, change_corpus, current_choice
from w2vlab.ui.state.link import set_value
from w2vlab.ui.state.loading import ARRIVAL_SECONDS, choice_of, request_start
from w2vlab.ui.state.model import current_model, current_run, trained

_CONTINUED = "lesson.continued"
_BACK_TO_THE_TABS = """<script>
(function focusOnceOpen(tries) {
  const tab = document.querySelectorAll("[data-testid=stMain] [role=tab]")[%d];
  if (tab?.getAttribute("aria-selected") !== "true")
    return tries && setTimeout(focusOnceOpen, 50, tries - 1);
  tab.focus({preventScroll: true});
  document.querySelector("h1").scrollIntoView({block: "center"});
})(200);
</script>"""


class Question(NamedTuple):
    text: str
    right: str
    wrong: tuple[str, ...]
    why: str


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
    with controls.expander(label, icon=":material/function:"):
        for line in lines:
            st.latex(line)
        st.markdown("\n".join(f"- ${symbol}$: {meaning}" for symbol, meaning in symbols.items()))


def finish(page: str, *, try_this: str, questions: Sequence[Question]) -> None:
    """Close with something to try, questions that are marked, and the way onwards."""
    st.divider()
    st.subheader("Try this", anchor=False)
    st.markdown(try_this)
    st.subheader("Check yourself", anchor=False)
    for number, question in enumerate(questions, 1):
        _ask(question, f"answer_{number}")
    names = list(LESSONS)
    place = names.index(Path(page).stem)
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        if place > 0:
            _link(page, names[place - 1], "Previous", "left")
        if place + 1 < len(names):
            _link(page, names[place + 1], "Next", "right")


def _ask(question: Question, key: str) -> None:
    choices = dict(enumerate(sorted([question.right, *question.wrong]), 1))
    answer = choices.get(controls.radio(f"**{question.text}**", key, choices, None))
    if answer == question.right:
        st.success(f"**Right.** {question.why}", icon=":material/check:")
    elif answer:
        st.markdown(":red[:material/close: **Not quite.**] Try another answer.")


def _link(page: str, name: str, direction: str, side: Any) -> None:
    st.page_link(
        Path(page).with_stem(name),
        label=f"{direction}: {LESSONS[name]}",
        icon=f":material/chevron_{side}:",
        icon_position=side,
    )


def parts(drawers: Mapping[str, Callable[[], None]]) -> None:
    """A lesson's parts as tabs, each of which leads on to the next."""
    shown = controls.tabs(drawers, "part")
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


def lesson_run(corpus: Corpus, settings: Settings) -> Run | None:
    """The model on screen if it has these settings. Any other trains unasked if that is quick."""
    if (run := current_run()).settings == settings:
        return run
    seconds = estimate_seconds(corpus, settings)
    action = f"Train {METHODS[settings.method].label} for this lesson"
    return on_request(action, seconds * (seconds > ARRIVAL_SECONDS), trained, corpus, settings)


def textbook_run(methods: Sequence[str]) -> tuple[Corpus, Run] | None:
    """The sidebar's model from a random start; if none of `methods` made it, the first of them."""
    if (corpus := text_on_screen()) is None:
        return None
    shown, choice = current_run().settings, choice_of(current_model())
    method, chosen = (
        (shown.method, choice.training) if shown.method in methods else (methods[0], {})
    )
    name = METHODS[method].label
    if hasattr(METHODS[method].settings, "start"):
        name, chosen = f"textbook {name}", {**chosen, "start": "random"}
    settings = cached(settings_for, corpus, method, **chosen)
    said = f"This is {name}, which starts from random numbers."
    if method != shown.method:
        said += f" The sidebar's {METHODS[shown.method].label} does not suit this lesson."
    elif settings != shown:
        said += " The sidebar's model has a head start, so the lesson trains its own."
    st.caption(said)
    run = lesson_run(corpus, settings)
    return (corpus, run) if run else None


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
