"""Lesson 3: training as a film that plays in the browser."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from w2vlab.course.watch import Replay
from w2vlab.figures.parts.arrows import Arrow, arrow_trace
from w2vlab.figures.parts.labels import frame_around, place_labels
from w2vlab.figures.parts.scatter import dots_trace, label_trace, plane_axes
from w2vlab.figures.parts.theme import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    colour,
    label,
    new_figure,
    translucent,
)

HEIGHT = 600
FRAME_MILLISECONDS = 400
_PANELS = {2: (0.74, 1.0), 3: (0.39, 0.63), 4: (0.04, 0.28)}
"""For each small chart's axis number, the heights between which it lies."""


def replay_figure(found: Replay, opening: int) -> go.Figure:
    """Opens on that frame; Play starts from the first."""
    words = [word for pair in found.pairs for word in pair]
    places = found.places.reshape(len(found.epochs), -1, 2)
    view = frame_around(np.vstack([*places, (0, 0)]), 290, HEIGHT - 160, equal=True)
    last = len(found.epochs) - 1
    curves = _curves(found)

    def moving(frame: int) -> list[dict[str, Any]]:
        arrows = [Arrow(a, b, colour=colour(i)) for i, (a, b) in enumerate(found.places[frame])]
        dots = dots_trace(places[frame], words, color=[colour(i // 2) for i in range(len(words))])
        now = found.epochs[frame]
        markers = [
            _on(
                axis, [now], [np.interp(now, x, y)], "markers", marker={"color": ORANGE, "size": 11}
            )
            for axis, (_, x, y) in curves.items()
        ]
        # While the words lie in a heap, only those with room are named.
        shafts = np.linspace(found.places[frame, :, 0], found.places[frame, :, 1], 30)
        required = len(words) if frame == last else 0
        placed = place_labels(
            view, places[frame], words, required=required, obstacles=shafts.reshape(-1, 2)
        )
        names = label_trace(places[frame], words, placed)
        return [*(arrow_trace(arrow, 4) for arrow in arrows), dots, names, *markers]

    still = [_on(axis, x, y, "lines", line={"color": BLUE}) for axis, (_, x, y) in curves.items()]
    axes = plane_axes(view, equal=True, ticks=True)
    axes["xaxis"]["domain"] = [0, 0.6]
    figure = new_figure(
        still + moving(opening),
        x_title="Along the mean arrow",
        y_title="Across it",
        height=HEIGHT,
        showlegend=False,
        margin={"l": 8, "r": 8, "t": 56, "b": 8},
        annotations=_titles(found, opening),
        **axes,
        **_small_axes(found),
        **_player(found, opening),
    )
    changing = list(range(len(still), len(figure.data)))
    figure.frames = [
        {
            "name": str(frame),
            "data": [_positions(trace) for trace in moving(frame)],
            "traces": changing,
            "layout": {"annotations": _titles(found, frame)},
        }
        for frame in range(last + 1)
    ]
    return figure


def _curves(found: Replay) -> dict[int, tuple[str, np.ndarray, np.ndarray]]:
    # An epoch's loss is its mean, so it belongs at the middle; the line runs level to both ends.
    middles = np.r_[0, np.arange(len(found.losses)) + 0.5, len(found.losses)]
    return {
        2: ("Loss", middles, np.pad(found.losses, 1, "edge")),
        3: ("How parallel", found.epochs, found.parallel),
        4: (f"Rank of {found.expected}", found.epochs, found.ranks),
    }


def _on(axis: int, x: Any, y: Any, mode: str, **style: Any) -> dict[str, Any]:
    place = {"x": x, "y": y, "xaxis": f"x{axis}", "yaxis": f"y{axis}", "cliponaxis": False}
    hover = "epoch %{x:.2~f}: %{y:.3~f}<extra></extra>"
    return {"type": "scatter", "mode": mode, "hovertemplate": hover, **place, **style}


def _positions(trace: dict[str, Any]) -> dict[str, Any]:
    """A frame need only say what moves, which keeps the figure quick to build and send."""
    places = {name: np.round(np.asarray(trace[name], float), 4).tolist() for name in "xy"}
    return places | {name: trace[name] for name in ("text", "textposition") if name in trace}


def _titles(found: Replay, frame: int) -> list[dict[str, Any]]:
    now = found.epochs[frame]
    formats = {2: ".2f", 3: ".2f", 4: ",.0f"}
    texts = [
        (0.0, 1.0, f"Epoch <b>{now:.3g}</b> · best answer: <b>{label(found.answers[frame])}</b>")
    ]
    for axis, (name, x, y) in _curves(found).items():
        value = format(np.interp(now, x, y), formats[axis])
        texts.append((0.7, _PANELS[axis][1], f"{label(name)}: <b>{value}</b>"))
    style = {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
    return [
        {
            "x": x,
            "y": y,
            "text": text,
            "showarrow": False,
            "font": {"color": INK, "size": 14},
            **style,
        }
        for x, y, text in texts
    ]


def _small_axes(found: Replay) -> dict[str, Any]:
    axes: dict[str, Any] = {}
    for axis, heights in _PANELS.items():
        span = {"range": [0, len(found.losses)], "domain": [0.7, 1], "fixedrange": True}
        axes[f"xaxis{axis}"] = {"anchor": f"y{axis}", **span}
        axes[f"yaxis{axis}"] = {"anchor": f"x{axis}", "domain": heights, "fixedrange": True}
    axes["xaxis4"]["title"] = {"text": "Epoch", "standoff": 4, "font": {"size": 13}}
    axes["yaxis3"]["range"] = [min(0, found.parallel.min()) - 0.05, 1.05]
    worst = np.log10(max(found.ranks.max(), 10))
    axes["yaxis4"] |= {"type": "log", "range": [1.05 * worst, -0.08 * worst], "dtick": 1}
    return axes


def _player(found: Replay, opening: int) -> dict[str, Any]:
    def animate(frames: Any, duration: int) -> dict[str, Any]:
        timing = {"frame": {"duration": duration, "redraw": True}, "transition": {"duration": 0}}
        return {"method": "animate", "args": [frames, {"mode": "immediate", **timing}]}

    below = {"y": -0.13, "yanchor": "top", "x": 0, "xanchor": "left"}
    buttons = [
        {"label": "▶ Play", **animate(None, FRAME_MILLISECONDS)},
        {"label": "Pause", **animate([None], 0)},
    ]
    steps = [
        {"label": f"{epoch:.2g}" if epoch < 10 else f"{epoch:.0f}", **animate([str(frame)], 0)}
        for frame, epoch in enumerate(found.epochs)
    ]
    menu = {"type": "buttons", "direction": "right", "showactive": False, "buttons": buttons}
    slider = {"steps": steps, "active": opening, "currentvalue": {"visible": False}}
    rail = {"bgcolor": translucent(GREY, 0.5), "activebgcolor": BLUE, "tickcolor": GREY}
    return {
        "updatemenus": [menu | below | {"font": {"color": BLUE, "size": 14}, "bordercolor": BLUE}],
        "sliders": [slider | below | rail | {"pad": {"l": 160, "t": 6}, "font": {"color": INK}}],
    }
