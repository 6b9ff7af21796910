"""Figures of a corpus's documents: their themes, and how well their labels are predicted."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from w2vlab.analysis.documents.classification import COMMONEST, Accuracy
from w2vlab.analysis.documents.index import DocumentIndex
from w2vlab.analysis.documents.themes import Themes
from w2vlab.arguments import explains_arguments
from w2vlab.figures.parts.bars import bars_figure
from w2vlab.figures.parts.curves import curves_figure
from w2vlab.figures.parts.scatter import frame_around, label_trace, place_labels, plane_axes
from w2vlab.figures.parts.theme import GREY, INK, colour, label, new_figure, safe
from w2vlab.prose import shortened

HEIGHT = 640
MOST_DRAWN = 3_000


@explains_arguments
def themes_figure(themes: Themes, index: DocumentIndex, ringed: Sequence[int] = ()) -> go.Figure:
    """Up to 3,000 texts drawn at random, and the `ringed` ones. A customdata is a text's number."""
    placed = np.flatnonzero(np.isfinite(themes.points[:, 0]))
    drawn = np.random.default_rng(0).permutation(placed)[:MOST_DRAWN]

    def dots(texts: np.ndarray, name: str, **marker: Any) -> dict[str, Any]:
        openings = index.corpus.passages.take(index.starts[texts]).to_pylist()
        return {
            "type": "scatter",
            "mode": "markers",
            "name": label(name),
            **dict(zip("xy", themes.points[texts].T, strict=True)),
            "text": np.array([safe(shortened(" ".join(o[:200].split()), 80)) for o in openings]),
            "customdata": texts.tolist(),
            "marker": {"size": 5 if len(drawn) > 500 else 8, "opacity": 0.55, **marker},
            "hovertemplate": "%{text}<br><i>%{fullData.name}</i><extra></extra>",
        }

    names = list(themes.table.theme)
    traces = [dots(drawn[themes.members[drawn] < 0], themes.names[-1], color=GREY, opacity=0.25)]
    traces += [
        dots(drawn[themes.members[drawn] == row], name, color=colour(row))
        for row, name in enumerate(names)
    ]
    ring = {"symbol": "circle-open", "size": 12, "color": INK, "opacity": 1, "line": {"width": 2}}
    traces.append(dots(np.intersect1d(ringed, placed).astype(int), "Search results", **ring))
    centres = np.array(
        [_densest(themes.points[themes.members == row]) for row in range(len(names))]
    )
    centres = centres.reshape(-1, 2)
    frame = frame_around(themes.points[placed], 480, HEIGHT - 180, equal=False)
    tags = [name.partition(", ")[0] for name in names]
    text = label_trace(centres, tags, place_labels(frame, centres, tags))
    text["textfont"] |= {"weight": 700, "shadow": "auto"}
    axes = plane_axes(frame, equal=False, ticks=False)
    return new_figure(
        [*traces, text],
        y_title="t-SNE",
        height=HEIGHT,
        legend={"orientation": "h", "yref": "container", "y": 0, "itemsizing": "constant"},
        dragmode="lasso",
        **axes,
    )


def _densest(points: np.ndarray) -> np.ndarray:
    """A point within the largest clump; the mean of two clumps would lie in neither."""
    some = points[:: len(points) // 300 + 1]
    distances = np.linalg.norm(some[:, None] - some, axis=2)
    return some[np.quantile(distances, 0.15, axis=1).argmin()]


def theme_bars(shares: pd.DataFrame, name: str) -> go.Figure:
    """One theme's column of the table that `theme_shares` gives."""
    return bars_figure(
        [f"{group} ({size:,})" for group, size in shares.iloc[:, -1].items()],
        {name: shares[name]},
        value_title=f"Share of the {shares.columns[-1]} in each {shares.index.name}",
        horizontal=True,
        number_format=".1%",
        colours=[colour(list(shares).index(name))],
    )


def accuracy_figure(result: Accuracy) -> go.Figure:
    return bars_figure(
        list(result.table.method),
        {"Accuracy": result.table.accuracy},
        value_title="Held-out accuracy",
        horizontal=True,
        value_range=(0, 1.08),
        number_format=".1%",
        height=220,
    )


@explains_arguments
def learning_figure(curve: pd.DataFrame) -> go.Figure:
    """The table that `learning_curve` gives, with a line for each method."""
    lines = curve.groupby("method", sort=False)
    return curves_figure(
        {str(method): (points.labelled, points.accuracy) for method, points in lines},
        x_title="Labelled rows",
        y_title="Held-out accuracy",
        log_x=True,
        dashed=[COMMONEST],
        height=420,
    )
