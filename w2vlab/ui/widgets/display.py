"""How every page shows charts, tables, passages and messages."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from w2vlab.errors import LabError
from w2vlab.files.spreadsheets import csv_bytes
from w2vlab.text.concordance import Passage
from w2vlab.ui.state.link import chosen, session

_LETTERS = r"[^\x00-/:-@\[-`{-\x7f]+"  # anything but ASCII's punctuation and controls
_WORD = rf"(?!.*www\.){_LETTERS}(['./-]{_LETTERS})*"
_NUMBER = r"-?\d+([.,]\d+)*%?"
_HARMLESS = re.compile(rf"""["(]*({_WORD}|{_NUMBER})[")]*[.,;:?]?[")]*""", re.IGNORECASE)
_HARMLESS_BETWEEN_WORDS = ("-", "+", "=", "<", ">")
_LIST_MARKER = re.compile(r"\d+[.)]")


class NotReadyError(LabError):
    """The page has nothing to show yet, and the banner above it already says why."""


def literal(text: object) -> str:
    """Markdown that shows this text as it is: what could be taken for markup is set as code."""

    def shown(place: int, token: str) -> str:
        plain = _HARMLESS.fullmatch(token) or (place and token in _HARMLESS_BETWEEN_WORDS)
        if plain and (place or not _LIST_MARKER.fullmatch(token)):
            return token
        if "`" in token:
            fence = "`" * (max(map(len, re.findall("`+", token))) + 1)
            return f"{fence} {token} {fence}"
        return re.sub(r"^(.+?)([.,]?)$", r"`\1`\2", token)

    return " ".join(shown(place, token) for place, token in enumerate(str(text).split()))


@contextmanager
def section() -> Iterator[None]:
    """Show a LabError in place of this part of the page, and go on to the next part."""
    try:
        yield
    except NotReadyError as error:
        st.caption(literal(error))
    except LabError as error:
        from w2vlab.ui.widgets.offers import show_offers  # it needs the model, which needs this

        st.warning(literal(error), icon=":material/info:")
        show_offers(error)


def chart(figure: Any, alt: str, key: str | None = None, **options: Any) -> Any:
    """Draw a Plotly figure with a text alternative; its toolbar saves it as SVG or PNG."""
    image = {
        "format": "png" if chosen("sidebar.figures") == "PNG" else "svg",
        "filename": file_name(key or alt),
        "scale": 2,
    }
    config = {
        # Listed in full: client.disableDataExport takes the camera off the usual toolbar.
        "modeBarButtons": [["toImage"], _tools(figure, selectable="on_select" in options)],
        "toImageButtonOptions": image,
        **options.pop("config", {}),
    }
    key = key or numbered("chart")
    return st.plotly_chart(figure, alt=alt, key=key, config=config, **options)


def _tools(figure: Any, selectable: bool) -> list[str]:
    if any(trace.type.endswith("3d") for trace in figure.data):
        return ["orbitRotation", "pan3d", "zoom3d", "resetCameraDefault3d"]
    return ["zoom2d", "pan2d", *(["lasso2d", "select2d"] if selectable else []), "resetScale2d"]


def table(
    frame: pd.DataFrame, name: str, whole: Callable[[], pd.DataFrame] | None = None, **options: Any
) -> Any:
    """Draw a table, with a button that downloads it as `name`.csv, or `whole()` if it was cut."""
    labelled = any(frame.index.names) or frame.index.dtype.kind not in "iu"
    usual: dict[str, Any] = {"hide_index": not labelled, "alt": name, "placeholder": ""}
    event = st.dataframe(frame, **usual | options)
    st.download_button(
        "CSV",
        lambda: csv_bytes(whole() if whole else frame),
        file_name=f"{file_name(name)}.csv",
        mime="text/csv",
        key=numbered("table"),
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )
    return event


def how_to_read(markdown: str) -> None:
    with st.container(key=numbered("how-to-read")):
        st.markdown(f"**How to read this.** {markdown}")


def numbered(kind: str) -> str:
    """A key for the next element of this kind, the same each time that the page is drawn."""
    counts = session().counts
    counts[kind] = counts.get(kind, 0) + 1
    return f"{kind}-{counts[kind]}"


def file_name(name: str) -> str:
    return re.sub(r"\W+", "-", name.removesuffix(".csv")).strip("-")[:60] or "w2vlab"


# Translucent, so that they work on a light and on a dark page. Later words also get an underline.
_HIGHLIGHTS = (
    "background:rgba(86,160,233,.32)",
    "background:rgba(230,159,0,.36);border-bottom:2px solid rgb(230,159,0)",
    "background:rgba(0,158,115,.28);border-bottom:2px dotted rgb(0,158,115)",
)
_MARK = "color:inherit;font-weight:600;border-radius:3px;padding:0 2px"
_FIGURE = "margin:0 0 .8rem;padding-left:.75rem;border-left:3px solid rgba(128,128,128,.35)"


def show_passages(passages: Iterable[Passage]) -> None:
    if markup := "".join(map(passage_html, passages)):
        st.html(markup)


def passage_html(passage: Passage) -> str:
    parts, done = [], 0
    for start, end, word in passage.marks:
        style = f"{_MARK};{_HIGHLIGHTS[min(word, len(_HIGHLIGHTS) - 1)]}"
        parts.append(escape(passage.text[done:start]))
        parts.append(f'<mark style="{style}">{escape(passage.text[start:end])}</mark>')
        done = end
    return (
        f'<figure style="{_FIGURE};overflow-wrap:anywhere">'
        f'<div dir="auto" style="font-size:.93rem">{"".join(parts)}{escape(passage.text[done:])}'
        f'</div><figcaption style="font-size:.8rem;opacity:.7">{escape(passage.source)}'
        "</figcaption></figure>"
    )
