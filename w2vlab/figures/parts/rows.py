"""A row for each word, with dots and the lines between them."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from w2vlab.figures.parts.theme import label, new_figure, translucent, word_axis


def rows_figure(traces: list[Any], names: np.ndarray, x_title: str, **layout: Any) -> go.Figure:
    order = {"categoryorder": "array", "categoryarray": names, "range": [len(names) - 0.5, -0.5]}
    return new_figure(
        traces,
        x_title=x_title,
        height=110 + 27 * len(names),
        xaxis={"showgrid": True},
        yaxis=word_axis(len(names), **order),
        showlegend=True,
        **layout,
    )


def dots(x: Any, y: Any, name: str, colour: str, symbol: str) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "markers",
        "x": np.asarray(x, float),
        "y": y,
        "name": label(name),
        "legendgroup": label(name),
        "marker": {"color": colour, "size": 10, "symbol": symbol},
        "hovertemplate": "%{y}<br>%{x:.2f}<extra></extra>",
    }


def links(xs: Any, ys: Any, colour: str, width: float) -> dict[str, Any]:
    """Separate lines from (xs[0], ys[0]) to (xs[1], ys[1]), as one trace."""
    x, y = (
        [value for ends in zip(*(np.asarray(end).tolist() for end in each), strict=True)
         for value in (*ends, None)]
        for each in (xs, ys)
    )  # fmt: skip
    line = {"color": translucent(colour, 0.35 if width > 2 else 0.7), "width": width}
    trace = {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": line}
    return trace | {"showlegend": False, "hoverinfo": "skip"}
