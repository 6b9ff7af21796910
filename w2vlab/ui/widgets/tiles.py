"""A sentence as tiles, which wrap as text does in any script."""

from collections.abc import Sequence
from html import escape

import streamlit as st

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
