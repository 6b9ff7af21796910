"""What the sidebar asks for. The URL holds it, so a refresh or a link reproduces it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import streamlit as st

from w2vlab.errors import LabError
from w2vlab.options import Option, options_of
from w2vlab.text.settings import ReadSettings
from w2vlab.training.methods import METHODS
from w2vlab.training.settings import COMMON_SETTINGS
from w2vlab.ui.state.link import as_text, forget_typed_words
from w2vlab.words.lists import single_words

DEFAULT_SOURCE, DEFAULT_METHOD = "toy", "sgns"
_CLASSES: tuple[type, ...] = (ReadSettings, *(method.settings for method in METHODS.values()))
PARAMETERS = {"corpus", "run", "method"} | {
    option.name for settings in _CLASSES for option in options_of(settings)
}


@dataclass(frozen=True)
class Choice:
    source: str = DEFAULT_SOURCE
    """An example's name, or the key of a stored text or run."""
    method: str = DEFAULT_METHOD
    reading: Mapping[str, Any] = field(default_factory=dict)
    training: Mapping[str, Any] = field(default_factory=dict)
    """Only what the user set; the rest adapts to the corpus."""


def current_choice() -> Choice:
    return st.session_state.get("lab.choice", Choice())


def choose(choice: Choice) -> None:
    """Make this the sidebar's state."""
    st.session_state["lab.choice"] = choice
    st.session_state["lab.notices"] = []
    _write_url(choice)


def change_corpus(choice: Choice) -> None:
    """Like `choose`, and the pages open on examples from the new corpus."""
    forget_typed_words()
    choose(choice)


def change_training(**changes: Any) -> None:
    """Change the method or its settings; None returns a setting to automatic."""
    choice = current_choice()
    method = changes.pop("method", choice.method)
    kept = {
        name: value
        for name, value in choice.training.items()
        if method == choice.method or name in COMMON_SETTINGS
    }
    training = {name: value for name, value in (kept | changes).items() if value is not None}
    choose(replace(choice, method=method, training=training))


def change_reading(**changes: Any) -> None:
    choice, defaults = current_choice(), asdict(ReadSettings())
    merged = {**choice.reading, **changes}
    reading = {name: value for name, value in merged.items() if value != defaults[name]}
    choose(replace(choice, reading=reading))


def notify(message: object) -> None:
    """Say something above the page, until the next choice or the next notice."""
    if st.session_state.pop("lab.notices_shown", False):
        notices().clear()
    if str(message) not in notices():
        notices().append(str(message))


def notices() -> list[str]:
    return st.session_state.setdefault("lab.notices", [])


def follow_url() -> Choice:
    """Take the choice from the URL, or put it back there after a page switch has emptied it."""
    linked = {name: value for name, value in st.query_params.items() if name in PARAMETERS}
    choice = current_choice()
    if linked and linked != _parameters(choice):
        choice = st.session_state["lab.choice"] = _parsed(linked)
    if linked or choice != Choice():
        _write_url(choice)
    return choice


def in_words(values: Mapping[str, Any], settings: type) -> str:
    """Such as "epochs 20, keep case"."""
    labels = {option.name: option.label.lower() for option in options_of(settings)}
    return ", ".join(
        labels.get(name, name) + ("" if value is True else f" {short_text(value)[:40]}")
        for name, value in values.items()
    )


def short_text(value: Any) -> str:
    return f"{value:g}" if isinstance(value, float) else as_text(value)


def from_text(option: Option, text: str) -> Any:
    """The option's value as a URL or a text box spells it."""
    if option.kind is tuple:
        return single_words(text)
    if not text.strip():
        return option.default
    try:
        value = {"true": True, "false": False}[text] if option.kind is bool else option.kind(text)
    except (KeyError, ValueError):
        value = text
    return replace(option, name=option.label).checked(value)


def _parsed(linked: Mapping[str, str]) -> Choice:
    method = linked.get("method", DEFAULT_METHOD)
    if method not in METHODS:
        notify(f'The link asks for the method "{method}", which does not exist.')
        method = DEFAULT_METHOD
    source = linked.get("run") or linked.get("corpus") or DEFAULT_SOURCE
    training = _values(METHODS[method].settings, linked)
    return Choice(source, method, _values(ReadSettings, linked), training)


def _values(settings: type, linked: Mapping[str, str]) -> dict[str, Any]:
    values = {}
    for option in options_of(settings):
        try:
            if linked.get(option.name, "").strip():
                values[option.name] = from_text(option, linked[option.name])
        except LabError as error:
            notify(f"A setting in the link was left out: {error}")
    return values


def _parameters(choice: Choice) -> dict[str, str]:
    method = {} if choice.method == DEFAULT_METHOD else {"method": choice.method}
    values = {"corpus": choice.source, **method, **choice.reading, **choice.training}
    return {name: as_text(value) for name, value in values.items()}


def _write_url(choice: Choice) -> None:
    wanted, present = _parameters(choice), st.query_params.to_dict()
    for name in present.keys() & PARAMETERS - wanted.keys():
        del st.query_params[name]
    if any(present.get(name) != value for name, value in wanted.items()):
        st.query_params.update(wanted)
