"""Heatmaps in which a row or a cell is singled out."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from w2vlab.figures.heatmap import heatmap_figure
from w2vlab.figures.theme import INK, labels
from w2vlab.vectors.embedding import Embedding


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


def strip_figure(values: np.ndarray, rows: Sequence[str], height: int) -> go.Figure:
    """A bare heatmap, for showing the shape of some numbers rather than their values."""
    columns = [str(number + 1) for number in range(values.shape[1])]
    figure = heatmap_figure(values, rows, columns, numbers=False, height=height)
    figure.data[0].showscale = figure.layout.xaxis.visible = False
    return figure
