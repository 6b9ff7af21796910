"""What a model learned against what was counted, pair by pair."""

import plotly.graph_objects as go

from w2vlab.course.agreement import Fit
from w2vlab.figures.parts.theme import BLUE, GREY, label, new_figure, translucent


def fit_figure(fit: Fit, x_title: str, y_title: str, height: int = 440) -> go.Figure:
    """A dot for each pair, and the line on which the two would be equal."""
    sample = fit.sample
    span = [sample["counted"].min(), sample["counted"].max()]
    names = zip(sample["word"], sample["context"], strict=True)
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": sample["counted"].to_numpy(),
        "y": sample["learned"].to_numpy(),
        "text": [f"{label(word)} · {label(context)}" for word, context in names],
        "name": "A pair of words",
        "marker": {"color": translucent(BLUE, 0.45), "size": 6},
        "hovertemplate": "%{text}<br>counted %{x:.2f}, learned %{y:.2f}<extra></extra>",
    }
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
