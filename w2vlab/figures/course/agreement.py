"""Lesson 6: what a model learned against what was counted, pair by pair."""

import plotly.graph_objects as go

from w2vlab.course.agreement import Fit
from w2vlab.figures.parts.scatter import dots_trace
from w2vlab.figures.parts.theme import BLUE, GREY, new_figure, translucent


def fit_figure(fit: Fit, x_title: str, y_title: str, height: int = 440) -> go.Figure:
    """A dot for each pair, and the line on which the two would be equal."""
    sample = fit.sample
    span = [sample["counted"].min(), sample["counted"].max()]
    names = list(sample["word"] + " · " + sample["context"])
    points, hover = sample[["counted", "learned"]].to_numpy(), "counted %{x:.2f}, learned %{y:.2f}"
    dots = dots_trace(points, names, hover, color=translucent(BLUE, 0.45), size=6)
    line = {
        "type": "scatter",
        "mode": "lines",
        "x": span,
        "y": span,
        "name": "Exact agreement",
        "line": {"color": GREY, "dash": "dash"},
        "hoverinfo": "skip",
    }
    return new_figure([dots, line], x_title=x_title, y_title=y_title, height=height)
