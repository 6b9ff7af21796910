"""Words as points, with as many labels as can be read."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from w2vlab.figures.parts.labels import FONT_SIZE, Frame, frame_around, place_labels
from w2vlab.figures.parts.theme import BLUE, INK, label, new_figure

AXES_HEIGHT = 80
"""The pixels of a figure's height that go to its legend, ticks and axis title."""


def dots_trace(
    points: np.ndarray, words: Sequence[str], hover: str = "%{x:.3g}, %{y:.3g}", **marker: Any
) -> dict[str, Any]:
    """A dot at each of the points (words, 2), which shows its word and `hover` when pointed at."""
    return {
        "type": "scatter",
        "mode": "markers",
        "x": points[:, 0],
        "y": points[:, 1],
        "text": [label(word) for word in words],
        "marker": {"color": BLUE, "size": 8} | marker,
        "hovertemplate": f"%{{text}}<br>{hover}<extra></extra>",
        "showlegend": False,
    }


def label_trace(points: np.ndarray, words: Sequence[str], placed: dict[int, str]) -> dict[str, Any]:
    """The labels that `place_labels` found room for, as one trace."""
    rows = list(placed)
    return {
        "type": "scatter",
        # Unseen markers keep each label as far from its point as the placement assumed.
        "mode": "markers+text",
        "marker": {"size": 8, "opacity": 0},
        "x": points[rows, 0],
        "y": points[rows, 1],
        "text": [label(words[row]) for row in rows],
        "textposition": list(placed.values()),
        "textfont": {"color": INK, "size": FONT_SIZE},
        "unselected": {"textfont": {"color": INK}},
        "hoverinfo": "skip",
        "showlegend": False,
        "cliponaxis": False,
    }


def plane_axes(frame: Frame, equal: bool, ticks: bool) -> dict[str, Any]:
    """The layout's two axes, showing the frame."""
    common: dict[str, Any] = {"showticklabels": ticks, "showgrid": True, "zeroline": ticks}
    if equal:
        # Otherwise Plotly widens a range at each resize, and the picture shrinks under its labels.
        common["constrain"] = "domain"
    x_range, y_range = np.stack([frame.low, frame.high], axis=1).tolist()
    return {
        "xaxis": {"range": x_range, **common},
        "yaxis": {"range": y_range, **common, **({"scaleanchor": "x"} if equal else {})},
    }


def scatter_figure(
    points: ArrayLike, words: Sequence[str], *, x_title: str, y_title: str, height: int = 440
) -> go.Figure:
    """Points (words, 2). Earlier words get their labels first; all have hovers."""
    points = np.asarray(points, float).reshape(-1, 2)
    dots = dots_trace(points, words, size=9 if len(words) < 200 else 5)
    frame = frame_around(points, 460, height - AXES_HEIGHT, equal=False)
    placed = place_labels(frame, points, words, obstacles=points[:200])
    return new_figure(
        [dots, label_trace(points, words, placed)],
        x_title=x_title,
        y_title=y_title,
        height=height,
        **plane_axes(frame, equal=False, ticks=True),
    )
