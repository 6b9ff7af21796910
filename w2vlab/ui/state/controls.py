"""A widget for any declared setting. The widgets show the choice; they do not hold it."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from w2vlab.errors import LabError
from w2vlab.options import Option, options_of
from w2vlab.ui.state.choice import as_text, from_text, notify

_WHOLE_STEPS = (
    *range(11),
    *(12, 15, 16, 20, 25, 30, 32, 40, 50, 64, 75, 100, 128, 150, 200, 256, 300, 400, 500, 750),
    1000,
)


def held(name: str, value: Any, change: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments for a widget that starts at `value`, and passes the user's edits to `change`.

    A value that changes by itself gets a new widget. A browser that is a step behind would send
    the old value back, and that would count as an edit.
    """
    versions = st.session_state.setdefault("lab.versions", Counter())
    if st.session_state.get(f"held.{name}.{versions[name]}") != value:
        versions[name] += 1
    version = versions[name]
    key = f"held.{name}.{version}"

    def changed() -> None:
        nonlocal value
        try:
            # Streamlit also calls back for a widget that has been replaced or has left the page.
            if version == versions[name] and st.session_state[key] != value:
                value = st.session_state[key]
                change(value)
        except LabError as error:
            notify(error)

    return {"key": key, "on_change": changed}


def control(option: Option, value: Any, change: Callable[..., None], automatic: bool) -> None:
    """Draw the widget that suits the option; it calls `change(name=new value)`."""
    label = f"{option.label} :gray[· auto]" if automatic else option.label

    def bound(shown: Any, parse: Callable[[Any], Any] = option.checked) -> dict[str, Any]:
        arguments = held(option.name, shown, lambda new: change(**{option.name: parse(new)}))
        return {"label": label, "help": option.help, **arguments}

    if option.kind is bool:
        st.checkbox(value=value, **bound(value))
    elif option.choices:
        st.selectbox(options=option.choices, index=option.choices.index(value), **bound(value))
    elif option.kind is int and option.main:
        if value is not None:  # an automatic value is unknown until the text has been read
            st.select_slider(options=_steps(option, value), value=value, **bound(value))
    else:
        shown = _shown(value)
        st.text_input(value=shown, **bound(shown, lambda text: from_text(option, text)))


def in_words(values: Mapping[str, Any], settings: type) -> str:
    """Such as "epochs 20, keep case"."""
    labels = {option.name: option.label.lower() for option in options_of(settings)}
    return ", ".join(
        labels.get(name, name) + ("" if value is True else f" {_shown(value)[:40]}")
        for name, value in values.items()
    )


def _shown(value: Any) -> str:
    return "" if value is None else f"{value:g}" if isinstance(value, float) else as_text(value)


def _steps(option: Option, value: int) -> list[int]:
    """Round values, closer together at the low end; any other can be typed into the link."""
    low, high = int(option.low or 0), int(min(option.high or _WHOLE_STEPS[-1], _WHOLE_STEPS[-1]))
    return sorted({low, high, value, *(step for step in _WHOLE_STEPS if low < step < high)})
