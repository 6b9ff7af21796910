"""Arrows with heads between labelled points."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from w2vlab.figures.parts.scatter import (
    AXES_HEIGHT,
    dots_trace,
    frame_around,
    label_trace,
    place_labels,
    plane_axes,
)
from w2vlab.figures.parts.theme import BLUE, label, new_figure

ORIGIN = (0.0, 0.0)


@dataclass(frozen=True)
class Arrow:
    start: ArrayLike
    end: ArrayLike
    start_label: str = ""
    end_label: str = ""
    colour: str = BLUE
    dashed: bool = False
    name: str = ""
    """Its entry in the legend, if it is to have one."""


def arrow_trace(arrow: Arrow, standoff: int = 0) -> dict[str, Any]:
    """One arrow as a trace, which unlike an annotation is cheap and can be animated.

    The head stops `standoff` pixels short, to leave room for a marker.
    """
    x, y = np.array([arrow.start, arrow.end], float).T.tolist()
    head = 14 if x[0] != x[1] or y[0] != y[1] else 0
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "x": x,
        "y": y,
        "line": {"color": arrow.colour, "width": 2.5, "dash": "dot" if arrow.dashed else "solid"},
        "marker": {
            "symbol": "arrow",
            "angleref": "previous",
            "size": [0, head],
            "standoff": standoff,
            "color": arrow.colour,
            "opacity": 1,
            "line": {"width": 0},
        },
        "name": label(arrow.name),
        "showlegend": bool(arrow.name),
        "hoverinfo": "skip",
    }


def arrows_figure(
    arrows: Sequence[Arrow],
    *,
    points: Sequence[tuple[str, ArrayLike, str]] = (),
    x_title: str = "",
    y_title: str = "",
    ticks: bool = True,
    width: int = 420,
    height: int = 400,
) -> go.Figure:
    """Arrows on axes of one scale, with further `points`, each (label, position, colour).

    `width` is the narrowest plot that the labels must suit.
    """
    ends = np.array([(arrow.start, arrow.end) for arrow in arrows], float).reshape(-1, 2, 2)
    named = [
        (text, tuple(place), arrow.colour)
        for arrow, both in zip(arrows, ends.tolist(), strict=True)
        for text, place in zip((arrow.start_label, arrow.end_label), both, strict=True)
    ] + [(text, tuple(np.asarray(place, float).tolist()), tint) for text, place, tint in points]
    tints = {(text, place): tint for text, place, tint in reversed(named) if text}
    words = [text for text, _ in tints]
    places = np.array([place for _, place in tints]).reshape(-1, 2)

    everything = np.vstack([ends.reshape(-1, 2), places])
    frame = frame_around(everything, width, height - AXES_HEIGHT, equal=True)
    shafts = np.linspace(ends[:, 0], ends[:, 1], 40).reshape(-1, 2)
    placed = place_labels(
        frame, places, words, required=min(len(words), 24), obstacles=np.vstack([shafts, places])
    )
    dots = dots_trace(places, words, color=list(tints.values()))
    traces = [arrow_trace(arrow, standoff=4 if arrow.end_label else 0) for arrow in arrows]
    return new_figure(
        [*traces, dots, label_trace(places, words, placed)],
        x_title=x_title,
        y_title=y_title,
        height=height,
        **plane_axes(frame, equal=True, ticks=ticks),
    )
