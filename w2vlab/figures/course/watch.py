"""Lesson 3: one frame of training. The axes are the same in every frame."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from w2vlab.course.watch import Replay
from w2vlab.figures.parts.arrows import ORIGIN, Arrow, arrow_trace
from w2vlab.figures.parts.scatter import (
    AXES_HEIGHT,
    dots_trace,
    frame_around,
    label_trace,
    place_labels,
    plane_axes,
)
from w2vlab.figures.parts.theme import BLUE, INK, ORANGE, colour, label, new_figure

HEIGHT = 420


def pairs_at(found: Replay, frame: int) -> go.Figure:
    words = [word for pair in found.pairs for word in pair]
    ends, places = found.places[frame], found.places[frame].reshape(-1, 2)
    everywhere = np.vstack([found.places.reshape(-1, 2), ORIGIN])
    view = frame_around(everywhere, 290, HEIGHT - AXES_HEIGHT, equal=True)
    # While the words lie in a heap, only those with room are named.
    required = len(words) if frame == len(found.epochs) - 1 else 0
    shafts = np.linspace(ends[:, 0], ends[:, 1], 30).reshape(-1, 2)
    placed = place_labels(view, places, words, required=required, obstacles=shafts)
    traces = [
        *(arrow_trace(Arrow(a, b, colour=colour(i)), 4) for i, (a, b) in enumerate(ends)),
        dots_trace(places, words, color=[colour(i // 2) for i in range(len(words))]),
        label_trace(places, words, placed),
    ]
    axes = plane_axes(view, equal=True, ticks=True)
    return new_figure(
        traces, x_title="Along the mean arrow", y_title="Across it", height=HEIGHT, **axes
    )


def curves_at(found: Replay, frame: int) -> go.Figure:
    """One chart above another over the whole training, each with a dot at this frame."""
    curves: list[tuple[str, np.ndarray, str, dict[str, Any]]] = [
        ("Loss", found.losses, ".2f", {}),
        (
            "How parallel",
            found.parallel,
            ".2f",
            {"range": [min(0, found.parallel.min()) - 0.05, 1.05]},
        ),
    ]
    if found.expected:
        worst = np.log10(max(found.ranks.max(), 10))
        scale = {"type": "log", "range": [1.05 * worst, -0.08 * worst], "dtick": 1}
        curves.append((f"Rank of {found.expected}", found.ranks, ",d", scale))
    traces, titles = [], []
    axes: dict[str, Any] = {}
    for place, (name, values, digits, scale) in enumerate(reversed(curves)):
        axis, bottom, top = (
            f"{place + 1}" * (place > 0),
            place / len(curves),
            (place + 0.76) / len(curves),
        )
        axes[f"yaxis{axis}"] = {"domain": [bottom, top], "fixedrange": True, **scale}
        hover = f"epoch %{{x:.2~f}}: %{{y:{digits}}}<extra></extra>"
        on = {"type": "scatter", "yaxis": f"y{axis}", "hovertemplate": hover, "cliponaxis": False}
        now = {"x": found.epochs[[frame]], "y": values[[frame]]}
        traces += [
            on | {"x": found.epochs, "y": values, "mode": "lines", "line": {"color": BLUE}},
            on | now | {"mode": "markers", "marker": {"color": ORANGE, "size": 11}},
        ]
        title = {"text": f"{label(name)}: <b>{values[frame]:{digits}}</b>", "x": 0, "y": top}
        style = {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
        titles.append(title | style | {"showarrow": False, "font": {"color": INK, "size": 14}})
    epochs = {"range": [0, found.epochs[-1]], "fixedrange": True}
    return new_figure(
        traces,
        x_title="Epoch",
        height=HEIGHT,
        showlegend=False,
        annotations=titles,
        xaxis=epochs,
        **axes,
    )
