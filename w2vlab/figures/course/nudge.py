"""Lesson 2: a window's examples, one update, and the noise distribution."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from w2vlab.figures.corpus import log_ranks
from w2vlab.figures.parts.arrows import ORIGIN, Arrow, arrow_trace, arrows_figure
from w2vlab.figures.parts.curves import curves_figure
from w2vlab.figures.parts.theme import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    label,
    new_figure,
    translucent,
)

ROLE_COLOURS = (BLUE, GREEN, ORANGE)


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


def noise_figure(shares: pd.DataFrame) -> go.Figure:
    """The result of `noise_shares`."""
    many = len(shares) > 100
    shown = shares.iloc[log_ranks(len(shares))] if many else shares
    return curves_figure(
        {f"Share of the {name}": (shown.index + 1, shown[name]) for name in ("noise", "text")},
        x_title="Words, from the commonest to the rarest",
        y_title="Share",
        log_x=many,
        log_y=many,
        dashed=["Share of the text"],
        height=360,
    )
