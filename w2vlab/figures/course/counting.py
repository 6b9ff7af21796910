"""Lesson 5: a table whose cells can be picked, and its SVD's vectors."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from w2vlab.figures.parts.heatmap import heatmap_figure
from w2vlab.figures.parts.theme import (
    labels,
)


def patterns_figure(vectors: np.ndarray, words: Sequence[str], most: int) -> go.Figure:
    """Each word's first few numbers, with room left for all `most`, so that columns stay put."""
    padded = np.pad(vectors, ((0, 0), (0, most - vectors.shape[1])), constant_values=np.nan)
    columns = [str(number + 1) for number in range(most)]
    return heatmap_figure(
        padded, words, columns, x_title="Pattern", height=min(100 + 26 * len(words), 1100)
    )


def clickable(figure: go.Figure, rows: Sequence[str], columns: Sequence[str]) -> go.Figure:
    """Lay unseen points over a heatmap, whose own cells cannot be selected.

    A point's index is row * columns + column.
    """
    return figure.add_scatter(
        x=np.tile(labels(columns), len(rows)),
        y=np.repeat(labels(rows), len(columns)),
        mode="markers",
        marker={"size": 22, "symbol": "square", "color": "rgba(0,0,0,0)"},
        hovertemplate="%{y} · %{x}<extra></extra>",
        showlegend=False,
    ).update_layout(
        xaxis_range=[-0.5, len(columns) - 0.5],
        yaxis={"range": [len(rows) - 0.5, -0.5], "autorange": False},
        dragmode=False,
    )
