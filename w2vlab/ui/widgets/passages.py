"""Passages of the user's text, literal, with words highlighted and the source named."""

from collections.abc import Iterable
from html import escape

import streamlit as st

from w2vlab.text.concordance import Passage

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
