"""Lesson 1: the angle between two vectors, and a sum as arrows."""

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from w2vlab.figures.parts.arrows import ORIGIN, Arrow, arrows_figure
from w2vlab.figures.parts.theme import (
    GREY,
    ORANGE,
    translucent,
)
from w2vlab.vectors.embedding import Embedding


def _holding(*corners: ArrayLike) -> list[Arrow]:
    """Unseen arrows that keep these corners in view, so the axes stay still under a slider."""
    return [Arrow(corner, corner) for corner in corners]


def angle_figure(a: ArrayLike, b: ArrayLike, limit: float) -> go.Figure:
    """Two arrows from the origin, with the angle between them shaded."""
    arrows = [Arrow(ORIGIN, a, end_label="a"), Arrow(ORIGIN, b, end_label="b", colour=ORANGE)]
    held = _holding((-limit, -limit), (limit, limit))
    figure = arrows_figure(arrows + held, x_title="First number", y_title="Second number")
    first, second = np.array([a, b], float) @ (1, 1j)
    if first and second:
        turns = np.angle(first) + np.linspace(0, np.angle(second / first), 30)
        radius = min(abs(first), abs(second), limit / 2) * 0.6
        figure.add_scatter(
            x=[0, *radius * np.cos(turns), 0],
            y=[0, *radius * np.sin(turns), 0],
            mode="none",
            fill="toself",
            fillcolor=translucent(GREY, 0.28),
            hoverinfo="skip",
            showlegend=False,
        )
    return figure


def addition_figure(
    flat: Embedding, start: str, minus: str, plus: str, total: ArrayLike
) -> go.Figure:
    """The step from `minus` to `plus`, and the same step taken from `start`."""
    places = dict(zip(flat.words, flat.vectors, strict=True))
    arrows = [
        Arrow(places[minus], places[plus], name=f"{plus} − {minus}"),
        Arrow(places[start], total, colour=ORANGE, name=f"the same step from {start}"),
    ]
    points = [(f"{word} ({x:g}, {y:g})", (x, y), GREY) for word, (x, y) in places.items()]
    held = _holding((0, -0.3), (3.5, 1.3))
    return arrows_figure(
        arrows + held, points=points, x_title="Royal", y_title="Female", height=360
    )
