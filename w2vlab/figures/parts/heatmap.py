"""A table of numbers as colours, in which a row or a cell can be singled out."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from w2vlab.arguments import explains_arguments
from w2vlab.figures.parts.theme import (
    DIVERGING,
    INK,
    SEQUENTIAL,
    labels,
    new_figure,
    safe,
    word_axis,
)
from w2vlab.vectors.embedding import Embedding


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


@explains_arguments
def table_figure(table: pd.DataFrame, measure: str = "", **options: Any) -> go.Figure:
    """A heatmap of a table whose index and columns are its labels."""
    rows, columns = list(map(str, table.index)), list(map(str, table.columns))
    return heatmap_figure(table, rows, columns, measure=measure, **options)


def outlined(figure: go.Figure, row: int, columns: range) -> go.Figure:
    """Draw a box around these cells of a heatmap."""
    return figure.add_shape(
        type="rect",
        x0=columns.start - 0.5,
        x1=columns.stop - 0.5,
        y0=row - 0.5,
        y1=row + 0.5,
        line={"color": INK, "width": 2.5},
    )


def vectors_figure(
    embedding: Embedding, rows: Sequence[int], chosen: int | None = None
) -> go.Figure:
    """These rows of the table, each named by its number from 1 and its word."""
    figure = heatmap_figure(
        embedding.vectors[list(rows)],
        [f"{embedding.words[row]} · row {row + 1:,}" for row in rows],
        [str(number + 1) for number in range(embedding.dim)],
        measure="Value",
        x_title="Dimension",
        numbers=chosen is not None and embedding.dim <= 16,
        number_format=".1f",
    )
    if chosen is None:
        return figure
    figure.data[0].textfont.size = None  # so that the numbers shrink with a narrow page
    return outlined(figure, list(rows).index(chosen), range(embedding.dim))


def strip_figure(values: np.ndarray, rows: Sequence[str], height: int) -> go.Figure:
    """A bare heatmap, for showing the shape of some numbers rather than their values."""
    columns = [str(number + 1) for number in range(values.shape[1])]
    figure = heatmap_figure(values, rows, columns, numbers=False, height=height)
    figure.data[0].showscale = figure.layout.xaxis.visible = False
    return figure
