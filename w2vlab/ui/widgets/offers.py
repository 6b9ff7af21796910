"""What is offered under an error, on every page. Offers for a missing word go in `_remedies`."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from w2vlab.errors import LabError, UnknownWordError
from w2vlab.options import options_of
from w2vlab.text.settings import ReadSettings
from w2vlab.training.settings import Settings
from w2vlab.ui.state.link import place_of, session, setter
from w2vlab.ui.state.model import apply_settings, current_model
from w2vlab.ui.widgets.display import literal, numbered
from w2vlab.ui.widgets.pretrained import offer_pretrained


def show_offers(error: LabError) -> None:
    boxes = _boxes_at_fault(error)
    if not boxes and not isinstance(error, UnknownWordError):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if isinstance(error, UnknownWordError):
            _remedies(error, boxes)
        for key in boxes:
            named = f": {literal(session().drawn[key].label)}" if len(boxes) > 1 else ""
            st.button(
                f"Back to the example{named}", numbered("undo"), on_click=setter(**{key: None})
            )
    if isinstance(error, UnknownWordError):
        offer_pretrained(error.word)


def _remedies(error: UnknownWordError, boxes: dict[str, str]) -> None:
    pattern = _whole(error.word)
    for spelling in error.suggestions if any(map(pattern.search, boxes.values())) else ():
        mended = {key: spelling.join(pattern.split(text)) for key, text in boxes.items()}
        st.button(literal(spelling), numbered("spelling"), on_click=setter(**mended))
    model = current_model()
    if model.corpus and error.setting:
        st.button(
            f"Train with {_setting_in_words(error.setting)}",
            numbered("setting"),
            on_click=partial(apply_settings, **error.setting),
            icon=":material/tune:",
        )
    typo_or_rare = (error.suggestions or error.setting) and set(error.setting) <= {"min_count"}
    if model.corpus and not model.embedding.subwords and typo_or_rare:
        st.button(
            "Train with subwords, which give typos and rare words a vector",
            numbered("subwords"),
            on_click=partial(apply_settings, method="fasttext"),
            type="tertiary",
            icon=":material/spellcheck:",
        )


def _setting_in_words(setting: Mapping[str, Any]) -> str:
    labels = {each.name: each.label for each in (*options_of(ReadSettings), *options_of(Settings))}

    def in_words(label: str, value: Any) -> str:
        if isinstance(value, tuple):
            return f"it taken out of “{label}”"
        return f"“{label}” " + (
            ("on" if value else "off") if isinstance(value, bool) else f"at {value}"
        )

    return " and ".join(in_words(labels[name], value) for name, value in setting.items())


def _boxes_at_fault(error: LabError) -> dict[str, str]:
    """The text of the edited boxes that hold what the error quotes, or else of all on screen."""
    now = session()
    edited = {
        key: control.value
        for key, control in now.drawn.items()
        if place_of(key) in now.chosen and place_of(key) not in now.lasting and control.value
    }
    quoted = [_whole(each) for each in re.findall('"([^"]+)"', str(error))[:1]]
    return {
        key: text for key, text in edited.items() if any(each.search(text) for each in quoted)
    } or edited


def _whole(word: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(word)}(?!\w)", re.IGNORECASE)
