"""How a page is divided: columns, panels and folded parts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import streamlit as st

from w2vlab.ui.internals import DeltaGenerator
from w2vlab.ui.state import controls
from w2vlab.ui.widgets.display import numbered, section
from w2vlab.ui.widgets.words import notes_below


def two_columns(widths: int | Sequence[int] = 2) -> Sequence[DeltaGenerator]:
    """Two columns that stack where there is no room for two tables."""
    return st.container(key=numbered("pair")).columns(widths)


def panels(count: int, width: int) -> list[DeltaGenerator]:
    """Like `two_columns`, for any number, stacked where each would be narrower than `width`."""
    grid = st.grid(count, min_column_width=width)
    return [grid.container() for _ in range(count)]


@contextmanager
def toolbar() -> Iterator[None]:
    """A row of controls, which wraps. The notes of its word boxes come under it."""
    with notes_below(), st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        yield


def lazy_expander(label: str, draw: Callable[[], object]) -> None:
    """An expander whose content is worked out only while it is open."""
    if (expander := controls.expander(label)).open:
        with expander, section():
            draw()
