"""Every input of the lab. A control is declared once: label, key, range and default.

Its value survives a change of tab or page, a reload and a copied link, and falls back into range.
Other keyword arguments go to the Streamlit widget, but for these:

- `on_change`: called without arguments after the user's edit;
- `write`: the value lives elsewhere. The default is always shown, and edits go to `write(value)`.
"""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any, TypeVar

import streamlit as st
from streamlit.typing import UploadedFile

from w2vlab.errors import LabError
from w2vlab.ui.internals import free_upload
from w2vlab.ui.shell.visitor import my_store
from w2vlab.ui.state.choice import PARAMETERS, notify
from w2vlab.ui.state.link import Control, as_text, chosen, place_of, session, set_value
from w2vlab.ui.widgets.display import literal, numbered, section
from w2vlab.workspace.inputs import keep_input, open_input

T = TypeVar("T")
N = TypeVar("N", int, float)
Options = Mapping[T, str] | Iterable[T]
"""Values, or a label for each value. The link holds the value, so use a stored thing's key."""

FIRST: Any = object()
_serials = count(1)


def text(label: str, key: str, default: str = "", lasting: bool = False, **options: Any) -> str:
    """One line. It returns to `default` when emptied and, unless `lasting`, on a new corpus."""
    return _declare("text_input", label, key, default, str.strip, lasting=lasting, **options)


def text_area(label: str, key: str, default: str = "", **options: Any) -> str:
    return _declare("text_area", label, key, default, str, **options)


def number(label: str, key: str, low: N, high: N, default: N | None, **options: Any) -> Any:
    return _ranged("number_input", label, key, low, high, default, **options)


def slider(label: str, key: str, low: N, high: N, default: N, **options: Any) -> N:
    return _ranged("slider", label, key, low, high, default, **options) if low < high else low


def select(label: str, key: str, choices: Options[T], default: Any = FIRST, **options: Any) -> T:
    """A list to pick from. With `default=None`, or with no choices, it may return None."""
    return _one_of("selectbox", label, key, choices, default, **options)


def segmented(label: str, key: str, choices: Options[T], default: Any = FIRST, **options: Any) -> T:
    options |= {"required": True, "wrap": True}
    return _one_of("segmented_control", label, key, choices, default, **options)


def radio(label: str, key: str, choices: Options[T], default: Any = FIRST, **options: Any) -> T:
    """Like `select`, with every choice in view."""
    return _one_of("radio", label, key, choices, default, **options)


def steps(label: str, key: str, choices: Options[T], default: Any = FIRST, **options: Any) -> T:
    """A slider over the given values."""
    return _one_of("select_slider", label, key, choices, default, **options)


def toggle(label: str, key: str, default: bool = False, **options: Any) -> bool:
    return _declare("toggle", label, key, default, _boolean, **options)


def tabs(views: Mapping[str, Callable[[], object]], key: str = "view") -> str:
    """Draw the open tab alone, and return its name."""
    names = list(views)
    name = _value("Tab", key, names[0], partial(_among, dict(zip(names, names, strict=True))))
    control, arguments = _widget("tabs", "Tab", key, name, names)
    with st.tabs(names, default=control.first, **arguments)[names.index(name)], section():
        views[name]()
    return name


def expander(label: str, key: str = "", default: bool = False, **options: Any) -> Any:
    """A container that folds; its `open` says whether it is. The key defaults to the label."""
    key = key or numbered(re.sub(r"\W+", "-", label.lower()).strip("-")[:30]).removesuffix("-1")
    is_open = _value(label, key, default, _boolean)
    write = partial(_write_unless, key, default)
    control, arguments = _widget("expander", label, key, is_open, (label, options), write)
    return st.expander(label, control.first, **arguments, **options)


def upload(label: str, key: str, **options: Any) -> list[tuple[str, bytes]]:
    """The name and content of each small file that was last uploaded. The link holds their key."""
    with section():
        if files := dropped(key):
            empty(key)
            set_value(key, keep_input(my_store(), [(each.name, each.getvalue()) for each in files]))
    dropzone(label, key, **{"max_upload_size": 20, **options})
    kept: list[tuple[str, bytes]] = _value(label, key, [], partial(open_input, my_store()))
    if kept:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(literal(", ".join(name for name, _ in kept)), width="content")
            st.button("Remove", f"remove-{key}", on_click=_remove, args=[key], type="tertiary")
    return kept


def _remove(key: str) -> None:
    my_store().inputs.delete(chosen(key) or "")
    set_value(key, None)


def dropzone(label: str, key: str, **options: Any) -> None:
    """An uploader for files that the caller stores: see `dropped` and `empty`."""
    st.file_uploader(label, key=_one_off("file_uploader", label, key).widget, **options)


def dropped(key: str) -> list[UploadedFile]:
    control = session().controls.get(key)
    files = st.session_state.get(control.widget) if control else None
    return [files] if isinstance(files, UploadedFile) else files or []


def empty(key: str) -> None:
    """Empty a dropzone, and free the memory of its files."""
    for file in dropped(key):
        free_upload(file)
    session().controls[key].widget = f"{key}.{next(_serials)}"


def form(
    label: str, key: str, button: str, use: Callable[[str], object], default: str = "", **box: Any
) -> bool:
    """Text that is used once, at a button, and is not linked. Returns whether it just was.

    A `height` makes it a text area. If `use` raises a LabError, that is shown and the text stays.
    """
    kind = "text_area" if "height" in box else "text_input"
    control = _one_off(kind, label, key)

    def submit() -> None:
        try:
            use(st.session_state[control.widget])
            control.value, control.widget = True, f"{key}.{next(_serials)}"
        except LabError as error:
            control.value = str(error)

    outcome, control.value = control.value, None
    with st.form(f"form-{key}", border=False):
        getattr(st, kind)(label, default, key=control.widget, **box)
        st.form_submit_button(button, on_click=submit)
    if isinstance(outcome, str):
        st.warning(literal(outcome), icon=":material/info:")
    return outcome is True


def _one_off(kind: str, label: str, key: str) -> Control:
    now = session()
    now.drawn[key] = now.controls.setdefault(
        key, Control(kind, label, key, None, None, None, linked=False)
    )
    return now.drawn[key]


def _ranged(kind: str, label: str, key: str, low: N, high: N, default: Any, **options: Any) -> Any:
    def within(value: Any) -> N:
        if not math.isfinite(value := float(value)):
            raise ValueError(value)
        return type(low)(min(max(value, low), high))

    default = None if default is None else within(default)
    options |= {"min_value": low, "max_value": high}
    return _declare(kind, label, key, default, within, (low, high), **options)


def _one_of(
    kind: str, label: str, key: str, choices: Options[T], default: Any, **options: Any
) -> Any:
    labels = dict(choices) if isinstance(choices, Mapping) else {v: str(v) for v in choices}
    if default is FIRST or (default is not None and default not in labels):
        default = next(iter(labels), None)
    read = partial(_among, labels)
    if options.get("accept_new_options"):
        read, options["lasting"] = str.strip, False  # type: ignore[assignment]
    return _declare(kind, label, key, default, read, labels, **options)


def _among(labels: Mapping[T, str], linked: str) -> T:
    return ({label: v for v, label in labels.items()} | {as_text(v): v for v in labels})[linked]


def _boolean(linked: str) -> bool:
    return {"true": True, "false": False}[linked.lower()]


def _write_unless(key: str, default: Any, value: Any) -> None:
    set_value(key, None if value == default else value)


def _declare(
    kind: str,
    label: str,
    key: str,
    default: Any,
    read: Callable[[str], Any],
    shape: Any = None,
    *,
    lasting: bool = True,
    write: Callable[[Any], object] | None = None,
    on_change: Callable[[], object] | None = None,
    **options: Any,
) -> Any:
    value = default if write else _value(label, key, default, read, lasting)
    if isinstance(shape, dict):
        labels = shape if value is None or value in shape else {**shape, value: value}
        options |= {"options": list(labels), "format_func": lambda each: labels.get(each, each)}
    control, arguments = _widget(kind, label, key, value, shape, write, on_change)
    control.linked = write is None
    if kind in ("selectbox", "radio"):
        # Only a list that starts empty can be emptied again.
        if default is None and value is not None and arguments["key"] not in st.session_state:
            st.session_state[arguments["key"]] = value
        options["index"] = None if default is None else options["options"].index(value)
    else:
        options["default" if kind == "segmented_control" else "value"] = value
    getattr(st, kind)(label, **arguments, **options)
    return value


def _value(label: str, key: str, default: T, read: Callable[[str], T], lasting: bool = True) -> T:
    if key in PARAMETERS:
        raise ValueError(f'"{key}" is a setting of the sidebar. Give "{label}" another key.')
    now = session()
    is_new = place_of(key) not in now.chosen
    if lasting:
        now.lasting.add(place_of(key))
    try:
        linked = chosen(key)
        return default if linked is None or not linked.strip() else read(linked)
    except (KeyError, ValueError, LabError):
        if is_new:
            st.toast(literal(f"{label}: what the link asks for is not available here."))
        return default


def _widget(
    kind: str,
    label: str,
    key: str,
    value: Any,
    shape: Sequence[Any] | Mapping[Any, str] | None,
    write: Callable[[Any], object] | None = None,
    on_change: Callable[[], object] | None = None,
) -> tuple[Control, dict[str, Any]]:
    """The control, and the arguments of a widget that shows `value`.

    A value that changes by itself gets a new widget. A browser that is a step behind would send
    the old value back, and that would count as an edit.
    """
    now, state = session(), st.session_state
    last, shape = now.controls.get(key), (place_of(key), shape)
    control = Control(kind, label, f"{key}.{next(_serials)}" if last else key, shape, value, value)
    if last and (last.kind, last.shape) == (kind, shape) and last.widget in state:
        if state[last.widget] != value and last.edited:
            state[last.widget] = value
        if state[last.widget] == value:
            control.widget, control.first = last.widget, last.first
    now.controls[key] = now.drawn[key] = control

    def changed() -> None:
        # Streamlit also calls back for a widget that has been replaced or has left the page.
        if now.controls[key] is control and (edit := state[control.widget]) != control.value:
            control.value, control.edited = edit, True
            try:
                (write or partial(set_value, key))(edit)
            except LabError as error:
                notify(error)
            if on_change:
                on_change()

    return control, {"key": control.widget, "on_change": changed}
