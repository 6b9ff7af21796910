"""A widget for any declared setting. The widgets show the choice; they do not hold it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from w2vlab.errors import LabError
from w2vlab.options import Option
from w2vlab.ui.choice import as_text, from_text, notify

_WHOLE_STEPS = (
    *range(11),
    *(12, 15, 16, 20, 25, 30, 32, 40, 50, 64, 75, 100, 128, 150, 200, 256, 300, 400, 500, 750),
    1000,
)


def held(name: str, value: Any, change: Callable[[Any], None]) -> dict[str, Any]:
    """Widget arguments that show `value`, and pass a new one to `change`."""
    key = f"sidebar.{name}"
    st.session_state[key] = value

    def changed() -> None:
        try:
            change(st.session_state[key])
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
        st.checkbox(**bound(value))
    elif option.choices:
        st.selectbox(options=option.choices, **bound(value))
    elif option.kind is int and option.main:
        if value is not None:  # an automatic value is unknown until the text has been read
            st.select_slider(options=_steps(option, value), **bound(value))
    else:
        shown = "" if value is None else f"{value:g}" if option.kind is float else as_text(value)
        st.text_input(**bound(shown, lambda text: from_text(option, text)))


def _steps(option: Option, value: int) -> list[int]:
    """Round values, closer together at the low end; any other can be typed into the link."""
    low, high = int(option.low or 0), int(min(option.high or _WHOLE_STEPS[-1], _WHOLE_STEPS[-1]))
    return sorted({low, high, value, *(step for step in _WHOLE_STEPS if low < step < high)})
