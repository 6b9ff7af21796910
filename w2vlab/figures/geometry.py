"""The course's drawings with arrows: an angle, a sum, a window's examples and one nudge."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from w2vlab.figures.parts.arrows import Arrow, arrow_trace, arrows_figure
from w2vlab.figures.parts.theme import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    colour,
    label,
    new_figure,
    translucent,
)
from w2vlab.vectors.embedding import Embedding

ORIGIN = (0.0, 0.0)
ROLE_COLOURS = (BLUE, GREEN, ORANGE)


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


def fan_figure(centre: str, context: Sequence[str], outwards: bool) -> go.Figure:
    """The centre pointing at each context word or, if not `outwards`, all of them at it."""
    heights = (len(context) - 1) / 2 - np.arange(len(context))
    hub, rim = (0, 1) if outwards else (1, 0)
    ends = [((0, 0), (1, y)) if outwards else ((0, y), (1, 0)) for y in heights]
    arrows = [Arrow(start, end, colour=GREY) for start, end in ends]
    sides = ["middle left", "middle right"]
    dots = {
        "type": "scatter",
        "mode": "markers+text",
        "x": [hub] + [rim] * len(context),
        "y": [0, *heights],
        "text": [label(word) for word in (centre, *context)],
        "textposition": [sides[hub]] + [sides[rim]] * len(context),
        "textfont": {"color": INK, "size": 15},
        "marker": {"size": 14, "color": [BLUE] + [GREEN] * len(context), "opacity": 1},
        "hoverinfo": "skip",
        "cliponaxis": False,
    }
    return new_figure(
        [*(arrow_trace(arrow, standoff=9) for arrow in arrows), dots],
        height=max(200, 40 + 28 * len(context)),
        showlegend=False,
        xaxis={"visible": False, "range": [-0.8, 1.8], "fixedrange": True},
        yaxis={
            "visible": False,
            "range": [heights[-1] - 0.5, heights[0] + 0.5],
            "fixedrange": True,
        },
    )


def nudge_figure(path: np.ndarray, words: Sequence[str], flat: bool) -> go.Figure:
    """Each vector at the start (dotted) and now, with a dot where each step left its tip.

    `path` is (steps + 1, 3, 2); `flat` says whether those are the vectors' only two numbers.
    """
    arrows = [
        Arrow(ORIGIN, start, colour=translucent(tint, 0.55), dashed=True)
        for start, tint in zip(path[0], ROLE_COLOURS, strict=True)
    ] + [
        Arrow(ORIGIN, end, end_label=word, colour=tint)
        for end, word, tint in zip(path[-1], words, ROLE_COLOURS, strict=True)
    ]
    titles = ("First number", "Second number") if flat else ("Along the centre word", "Across it")
    figure = arrows_figure(arrows, x_title=titles[0], y_title=titles[1], width=340, height=470)
    trails = [
        {"x": x, "y": y, "marker": {"color": tint, "size": 4}, "line": {"width": 1}}
        for (x, y), tint in zip(path.transpose(1, 2, 0), ROLE_COLOURS, strict=True)
    ]
    style = {"type": "scatter", "mode": "lines+markers", "hoverinfo": "skip", "showlegend": False}
    return figure.add_traces([trail | style for trail in trails])


def walks_figure(walks: Sequence[tuple[Sequence[str], np.ndarray]]) -> go.Figure:
    """Sentences as their words' arrows, head to tail. Each is (words, corners (words + 1, 2))."""
    arrows, names = [], []
    for number, (words, corners) in enumerate(walks):
        for place, (word, (start, end)) in enumerate(zip(words, pairwise(corners), strict=True)):
            name = "" if place else " ".join(words)
            arrows.append(Arrow(start, end, colour=colour(number), dashed=number > 0, name=name))
            names.append((word, (start + end) / 2, "rgba(0,0,0,0)"))
    ends = [
        ("start", ORIGIN, GREY),
        *(("sum", corners[-1].round(5), GREEN) for _, corners in walks),
    ]
    return arrows_figure(
        arrows, points=ends + names, x_title="Along the first sum", y_title="Across it", ticks=False
    )
