"""How results print, and what a notebook shows for them."""

from collections.abc import Sized
from dataclasses import fields
from html import escape
from typing import Any

import w2vlab
from w2vlab.prose import shortened


class Result:
    """Base of a dataclass that a public call returns.

    It prints on one short line. A notebook shows its first table, or the figure that is named as
    in `class WordMap(Result, figure="map_figure")`, which must be a public call on the result.
    """

    _figure = ""

    def __init_subclass__(cls, figure: str = "") -> None:
        cls._figure = figure
        if "__repr__" not in vars(cls):  # or else the dataclass decorator would write its own
            cls.__repr__ = Result.__repr__  # type: ignore[method-assign]

    def __repr__(self) -> str:
        parts = ", ".join(f"{name}={_brief(value)}" for name, value in self._fields().items())
        return f"{type(self).__name__}({shortened(parts, 160)})"

    def _fields(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}  # type: ignore[arg-type]

    def _table(self) -> Any:
        """The data frame that a notebook shows: by default the first, or else the fields."""
        import pandas as pd

        values = self._fields()
        tables = (value for value in values.values() if isinstance(value, pd.DataFrame))
        return next(tables, pd.Series(values, name="value").map(_brief).to_frame())

    def _repr_html_(self) -> str:
        return f"<p>{escape(str(self))}</p>{self._table().to_html(max_rows=30, max_cols=20)}"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        if not self._figure:
            return {}
        return getattr(w2vlab, self._figure)(self)._repr_mimebundle_(**options)


def _brief(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3g}"
    if shape := getattr(value, "shape", ()):
        return f"<{' x '.join(map(str, shape))} {type(value).__name__}>"
    if isinstance(value, Sized) and not isinstance(value, str) and len(value) > 3:
        return f"<{len(value):,} items>"
    return shortened(repr(value), 60)
