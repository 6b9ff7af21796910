"""Pictures of doubt: how far cosines range, where two models disagree, what chance can do."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from w2vlab.analysis.comparison import AlignedMap
from w2vlab.analysis.projection import component_titles
from w2vlab.figures.parts import theme
from w2vlab.figures.parts.labels import frame_around, place_labels
from w2vlab.figures.parts.scatter import AXES_HEIGHT, label_trace, plane_axes
from w2vlab.figures.parts.theme import label, labels, new_figure, translucent, word_axis

_MARKS = {
    "reliable": (theme.BLUE, "circle"),
    "borderline": (theme.GREY, "diamond"),
    "unreliable": (theme.RED, "x"),
}


def reliability_figure(table: pd.DataFrame, runs: int) -> go.Figure:
    """Each neighbour's cosine in the model, over its range in the resampled runs."""
    names = np.array(labels(table.word), object)
    traces = []
    for mark, (colour, symbol) in _MARKS.items():
        if not (chosen := (table.reliability == mark).to_numpy()).any():
            continue
        rows = table[chosen]
        ranges = _links([rows.lowest, rows.highest], [names[chosen]] * 2, colour, 9)
        dots = _dots(rows.cosine, names[chosen], mark, colour, symbol)
        traces += [ranges | {"legendgroup": dots["legendgroup"]}, dots]
    tally = {
        "overlaying": "y",
        "side": "right",
        "range": [len(names) - 0.5, -0.5],
        "tickvals": list(range(len(names))),
        "ticktext": [f"{times} of {runs} runs" for times in table.resamples],
        "tickfont": {"color": theme.INK},
        "showgrid": False,
        "zeroline": False,
        "automargin": True,
    }
    anchor = {"type": "scatter", "x": [], "y": [], "yaxis": "y2", "showlegend": False}
    return _rows_figure(
        [*traces, anchor], names, "Cosine, and its range over the runs", yaxis2=tally
    )


def change_figure(table: pd.DataFrame) -> go.Figure:
    """Each word's distance between the two sides, beside the most that shuffling gives it."""
    names = np.array(labels(table.word), object)
    chance = {
        "type": "bar",
        "orientation": "h",
        "x": table.control.to_numpy(),
        "y": names,
        "width": 0.55,
        "name": "within reach of a shuffled split",
        "marker": {"color": translucent(theme.GREY, 0.35), "cornerradius": 3},
        "hovertemplate": "%{y}<br>%{x:.2f}<extra>shuffled</extra>",
    }
    real = table.changed.to_numpy()
    traces = [
        chance,
        _links([table.control[real], table.distance[real]], [names[real]] * 2, theme.RED, 3),
        _dots(table.distance[real], names[real], "changed", theme.RED, "circle"),
        _dots(table.distance[~real], names[~real], "could be chance", theme.GREY, "circle-open"),
    ]
    return _rows_figure(traces, names, "Distance between the two sides (about 1 − cosine)")


def aligned_figure(aligned: AlignedMap, names: Sequence[str], height: int = 460) -> go.Figure:
    """Each word twice, once for each model, joined by a line."""
    first, second = aligned.points
    dots = [
        _dots(points[:, 0], points[:, 1], name, theme.colour(side), ("circle", "diamond")[side])
        | {"text": labels(aligned.words), "hovertemplate": "%{text}<extra></extra>"}
        for side, (points, name) in enumerate(zip(aligned.points, names, strict=True))
    ]
    frame = frame_around(np.vstack([first, second]), 460, height - AXES_HEIGHT, equal=False)
    placed = place_labels(frame, first, aligned.words, obstacles=np.vstack([first, second]))
    links = _links(aligned.points[..., 0], aligned.points[..., 1], theme.GREY, 1.5)
    x_title, y_title = component_titles(aligned.projection)
    return new_figure(
        [links, *dots, label_trace(first, aligned.words, placed)],
        x_title=x_title,
        y_title=y_title,
        height=height,
        **plane_axes(frame, equal=False, ticks=False),
    )


def _rows_figure(traces: list[Any], names: np.ndarray, x_title: str, **layout: Any) -> go.Figure:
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


def _dots(x: Any, y: Any, name: str, colour: str, symbol: str) -> dict[str, Any]:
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


def _links(xs: Any, ys: Any, colour: str, width: float) -> dict[str, Any]:
    """Separate lines from (xs[0], ys[0]) to (xs[1], ys[1]), as one trace."""
    x, y = (
        [value for ends in zip(*(np.asarray(end).tolist() for end in each), strict=True)
         for value in (*ends, None)]
        for each in (xs, ys)
    )  # fmt: skip
    line = {"color": translucent(colour, 0.35 if width > 2 else 0.7), "width": width}
    trace = {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": line}
    return trace | {"showlegend": False, "hoverinfo": "skip"}
