"""CSV in which a word such as =1+1 stays a word."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

# Text that already looks defused gains one more apostrophe, so that the step can be undone.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")
_NUMBER = re.compile(r" *[-+]?(\d[\d,.]*|\.\d+)([eE][-+]?\d+)?%? *")


def escape_formula(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula; -5 is none."""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def unescape_formula(text: str) -> str:
    """Undo `escape_formula`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """The table as UTF-8 that Excel recognises. An index is written if it holds labels."""

    def cell(value: object) -> object:
        return escape_formula(value) if isinstance(value, str) else value

    labelled = any(frame.index.names) or frame.index.dtype.kind not in "iu"
    safe = frame.rename(index=cell, columns=cell)
    safe = safe.rename_axis(index=[cell(name) for name in frame.index.names])
    for position, dtype in enumerate(frame.dtypes):
        if dtype.kind not in "biuf":
            safe.isetitem(position, safe.iloc[:, position].astype(object).map(cell))
    # With both characters as the line end, a cell that holds either one is quoted.
    text = safe.to_csv(index=labelled, lineterminator="\r\n")
    return text.encode("utf-8-sig", errors="backslashreplace")
