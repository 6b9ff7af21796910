"""A table of numbers as colours."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from w2vlab.figures.theme import DIVERGING, INK, SEQUENTIAL, labels, new_figure, safe, word_axis


def heatmap_figure(
    values: ArrayLike,
    rows: Sequence[str],
    columns: Sequence[str],
    *,
    measure: str = "",
    x_title: str = "",
    y_title: str = "",
    limit: float | None = None,
    numbers: bool | None = None,
    number_format: str = ".2f",
    height: int | None = None,
) -> go.Figure:
    """Blue above zero and red below, at full strength at `limit` (by default the largest value).

    A cell that is not finite is left blank. `numbers` prints each cell's value; by default
    they are printed while they fit.
    """
    values = np.asarray(values, float)
    finite = np.isfinite(values)
    signed = bool((values[finite] < 0).any())
    limit = limit or float(np.abs(values[finite]).max(initial=0)) or 1
    if numbers is None:
        numbers = len(columns) <= 12 and len(rows) <= 30
    cell = f"%{{z:{number_format}}}"
    trace = {
        "type": "heatmap",
        "z": np.where(finite, values, np.nan),
        "x": labels(columns),
        "y": labels(rows),
        "zmin": -limit if signed else 0,
        "zmax": limit,
        "colorscale": DIVERGING if signed else SEQUENTIAL,
        "colorbar": {
            "title": {"text": safe(measure), "side": "right"},
            "thickness": 10,
            "outlinewidth": 0,
        },
        "xgap": 2 if len(columns) <= 60 else 0,
        "ygap": 2 if len(rows) <= 60 else 0,
        "texttemplate": cell if numbers else "",
        "textfont": {"color": INK, "size": 12},
        "hovertemplate": f"%{{y}} · %{{x}}<br>{cell}<extra></extra>",
        "hoverongaps": False,
    }
    return new_figure(
        [trace],
        x_title=x_title,
        y_title=y_title,
        height=height or min(130 + max(22 * len(rows), min(40 * len(rows), 280)), 1100),
        xaxis=word_axis(len(columns), autotickangles=[0, -45, -90]),
        yaxis=word_axis(len(rows), autorange="reversed"),
    )


def table_figure(table: pd.DataFrame, measure: str = "", **options: Any) -> go.Figure:
    """A heatmap of a table whose index and columns are its labels."""
    rows, columns = list(map(str, table.index)), list(map(str, table.columns))
    return heatmap_figure(table, rows, columns, measure=measure, **options)
