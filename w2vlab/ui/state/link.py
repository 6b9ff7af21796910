"""What the user chose in each control. The session holds it as text, and the link mirrors it.

A control's key is its parameter in the link. It belongs to one page, unless it begins "sidebar.".
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from w2vlab.errors import LabError
from w2vlab.ui.shell.visitor import my_store
from w2vlab.words.lists import join_words
from w2vlab.workspace.calls import start_recording
from w2vlab.workspace.inputs import keep_input, open_input

LONGEST_IN_LINK = 1500
"""A text of more bytes is stored, and the link holds its key."""
_STORED = "stored:"

Place = tuple[str | None, str]
"""A page, or None for the sidebar, and a key."""


@dataclass
class Control:
    """A control as it was last drawn."""

    kind: str
    label: str
    widget: str
    """The key of the Streamlit widget that shows it."""
    shape: object
    """Its range or its options."""
    first: Any
    """The value that the widget was made with."""
    value: Any
    edited: bool = False
    """Whether the user has changed it since."""
    linked: bool = True
    """False where the value is used once, or lives elsewhere."""


@dataclass
class Session:
    page: str = ""
    chosen: dict[Place, str] = field(default_factory=dict)
    lasting: set[Place] = field(default_factory=set)
    """The controls that keep their value when the corpus changes."""
    controls: dict[str, Control] = field(default_factory=dict)
    drawn: dict[str, Control] = field(default_factory=dict)
    """The controls of this drawing of the page, so far."""
    linked: set[tuple[str, str]] = field(default_factory=set)
    """All that the link has held on this visit. A browser that lags sends old links back."""
    counts: dict[str, int] = field(default_factory=dict)
    unstored: dict[Place, str] = field(default_factory=dict)
    """Long texts that the store had no room for."""


def session() -> Session:
    return st.session_state.setdefault("lab.session", Session())


def begin_page(url_path: str) -> None:
    now = session()
    if now.page != url_path:
        now.page, now.linked = url_path, set()
    now.drawn, now.counts = {}, {}
    start_recording()
    for page, key in list(now.chosen):
        if page == url_path:
            _mirror(key)


def place_of(key: str) -> Place:
    return None if key.startswith("sidebar.") else session().page, key


def chosen(key: str) -> str | None:
    """The control's value as text, or None while it follows its default."""
    text = _mirror(key)
    if text == _STORED and place_of(key) in session().unstored:
        return session().unstored[place_of(key)]
    if text and text.startswith(_STORED):
        return open_input(my_store(), text.removeprefix(_STORED))[0][1].decode()
    return text


def set_value(key: str, value: Any) -> None:
    """Change a control of this page, from a callback or before the control is drawn."""
    now = session()
    if key in st.query_params:
        now.linked.add((key, st.query_params[key]))
    text = join_words(value) if isinstance(value, list | tuple) else as_text(value)
    content = text.encode(errors="replace")
    if len(content) > LONGEST_IN_LINK or text.startswith(_STORED):
        # A list is never typed: a page has picked it from the corpus.
        sources = st.query_params.get_all("corpus") if isinstance(value, list | tuple) else []
        try:
            text = _STORED + keep_input(my_store(), [("Typed text", content)], sources)
        except LabError as error:
            now.unstored[place_of(key)], text = text, _STORED
            st.toast(f"A reload would lose this long text. {error}", duration="long")
    now.chosen.pop(place_of(key), None)
    if text:
        now.chosen[place_of(key)] = text
    else:
        st.query_params.pop(key, None)  # The control may not be drawn again to do that.


def setter(**values: Any) -> Callable[[], None]:
    """A callback that sets controls by key. None returns one to its default."""

    def set_all() -> None:
        for key, value in values.items():
            set_value(key, value)

    return set_all


def forget_typed_words() -> None:
    """Return the boxes of every page to their examples, as when the corpus changes."""
    now, linked = session(), st.query_params.to_dict()
    now.chosen = {place: text for place, text in now.chosen.items() if place in now.lasting}
    now.linked.update(linked.items())
    st.query_params.from_dict({key: linked[key] for key in linked if place_of(key) in now.lasting})


def as_text(value: Any) -> str:
    if isinstance(value, tuple | list):
        return " ".join(value)
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def _mirror(key: str) -> str | None:
    """Take a value that is new in the link; otherwise bring the link up to date."""
    now, linked = session(), st.query_params.get(key)
    if linked and (key, linked) not in now.linked:
        now.chosen[place_of(key)] = linked
    if (text := now.chosen.get(place_of(key))) is None:
        st.query_params.pop(key, None)
        return None
    now.linked.add((key, text))
    if text != linked:
        st.query_params[key] = text
    return text
