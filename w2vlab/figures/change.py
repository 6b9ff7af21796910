"""A word over time and between groups, each number with its band."""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from w2vlab.arguments import explains_arguments
from w2vlab.figures.parts.arrows import Arrow, arrow_trace
from w2vlab.figures.parts.rows import dots, links, rows_figure
from w2vlab.figures.parts.scatter import (
    AXES_HEIGHT,
    dots_trace,
    frame_around,
    label_trace,
    place_labels,
    plane_axes,
)
from w2vlab.figures.parts.theme import (
    BLUE,
    GREY,
    INK,
    RED,
    colour,
    label,
    labels,
    new_figure,
    translucent,
)
from w2vlab.prose import p_text
from w2vlab.trust.change.difference import Difference
from w2vlab.trust.change.inference import LEVEL
from w2vlab.trust.change.sense_trajectory import SenseTrajectory
from w2vlab.trust.change.trajectory import Trajectory

MOST_ROWS = 30


@explains_arguments
def trajectory_figure(found: Trajectory) -> go.Figure:
    """A line with its 95% band for each target; for categories, dots with bars."""
    return _bands_figure(found, "toward", "cosine", ".2f", "Mean cosine of a use to the target")


@explains_arguments
def sense_trajectory_figure(found: SenseTrajectory) -> go.Figure:
    """A line with its 95% band for each sense's share."""
    axis = {"tickformat": ".0%", "range": (-0.02, 1.02)}
    return _bands_figure(found, "sense", "share", ".0%", "Share of the uses", yaxis=axis)


def _bands_figure(
    found: Trajectory | SenseTrajectory,
    kind: str,
    measure: str,
    style: str,
    y_title: str,
    **layout: Any,
) -> go.Figure:
    series = list(found.table.groupby(kind, sort=False))
    periods = series[0][1]
    places, bands, lines = np.arange(len(periods)), [], []
    for number, (name, rows) in enumerate(series):
        tint, shared = colour(number), {"name": label(str(name)), "legendgroup": str(number)}
        values, low, high = (rows[column].to_numpy() for column in (measure, "low", "high"))
        banded = ~np.isnan(low)
        # A band needs two periods side by side. One that stands alone gets a bar.
        joined = found.ordered & banded & (np.convolve(banded, (1, 0, 1))[1:-1] > 0)
        for run in np.split(places[joined], np.flatnonzero(np.diff(places[joined]) > 1) + 1):
            outline = {"x": np.append(run, run[::-1]), "y": np.append(high[run], low[run][::-1])}
            fill = {"fill": "toself", "fillcolor": translucent(tint, 0.16), "line": {"width": 0}}
            quiet = {"mode": "lines", "hoverinfo": "skip", "showlegend": False}
            bands.append({"type": "scatter", **outline, **fill, **quiet, **shared})
        aside = 0 if found.ordered else 0.5 * (number + 0.5) / len(series) - 0.25
        bars = [np.where(banded & ~joined, each, np.nan) for each in (high - values, values - low)]
        hovers = [
            f"{label(row.group)}<br>{value:{style}}"
            + (f", {row.note}" if row.note else f" ({row.low:{style}} to {row.high:{style}})")
            + f"<br>{row.uses:,} uses"
            for value, row in zip(values, rows.itertuples(), strict=True)
        ]
        lines.append(
            {
                "type": "scatter",
                "mode": "lines+markers" if found.ordered else "markers",
                "x": places + aside,
                "y": values,
                "error_y": {"array": bars[0], "arrayminus": bars[1], "color": tint, "width": 0},
                "line": {"color": tint, "width": 2.5},
                "marker": {"size": 8, "symbol": np.where(banded, 0, 100) + number % 5},
                "text": hovers,
                "hovertemplate": "%{text}<extra>%{fullData.name}</extra>",
                **shared,
            }
        )
    gap = {"text": "too few uses", "textangle": -90, "showarrow": False, "font": {"color": GREY}}
    empty = places[periods[measure].isna()].tolist()
    every = -(-len(places) // 50)
    ticks = {"tickvals": places[::every], "ticktext": labels(periods.group)[::every]}
    return new_figure(
        [*bands, *lines],
        x_title=found.by,
        y_title=y_title,
        height=440,
        showlegend=True,
        annotations=[gap | {"x": place, "yref": "paper", "y": 0.5} for place in empty],
        xaxis={"range": (-0.5, len(places) - 0.5), "zeroline": False, "showgrid": False, **ticks},
        **layout,
    )


@explains_arguments
def path_figure(found: Trajectory, height: int = 480) -> go.Figure:
    """The word's place in each period, among the words that it is nearest to in any of them."""
    points, names = found.path[["x", "y"]].to_numpy(), list(found.path.label)
    periods = int(np.sum(found.path.kind == "period"))
    steps = pairwise(points[:periods]) if found.ordered else ()
    arrows = [arrow_trace(Arrow(start, end, colour=BLUE), standoff=4) for start, end in steps]
    frame = frame_around(points, 640, height - AXES_HEIGHT, equal=False)
    # The two ends of the path are labelled first, and always.
    order = list(dict.fromkeys([0, max(periods - 1, 0), *range(len(points))]))[: len(points)]
    ranked = [names[i] for i in order]
    placed = place_labels(frame, points[order], ranked, required=2, obstacles=points)
    texts = label_trace(points[order], ranked, placed)
    texts["textfont"] |= {"color": [BLUE if order[i] < periods else INK for i in placed]}
    return new_figure(
        [
            *arrows,
            dots_trace(points[periods:], names[periods:], "", color=GREY, size=7),
            dots_trace(points[:periods], names[:periods], "", color=BLUE, size=10),
            texts,
        ],
        x_title="Component 1",
        y_title="Component 2",
        height=height,
        **plane_axes(frame, equal=False, ticks=False),
    )


@explains_arguments
def difference_figure(found: Difference) -> go.Figure:
    """Each word's size with its 95% interval, the clearest first."""
    table = found.table.dropna(subset="size").head(MOST_ROWS)
    names, real = np.array(labels(table.word), object), (table.p_value <= LEVEL).to_numpy()
    traces = []
    for rows, name, tint, symbol in (
        (real, "differs", RED, "circle"),
        (~real, "could be chance", GREY, "circle-open"),
    ):
        some = table[rows]
        hovers = {
            "text": [label(p_text(p_value)) for p_value in some.p_value],
            "hovertemplate": "%{y}<br>%{x:.3f}, %{text}<extra></extra>",
        }
        traces.append(links([some.low, some.high], [names[rows]] * 2, tint, 3))
        traces.append(dots(some["size"], names[rows], name, tint, symbol) | hovers)
    zero = {"type": "line", "x0": 0, "x1": 0, "yref": "paper", "y0": 0, "y1": 1}
    shapes = [zero | {"line": {"color": GREY, "width": 1.5}}]
    return rows_figure(traces, names, "Squared distance between groups, less noise", shapes=shapes)


@explains_arguments
def change_figure(table: pd.DataFrame) -> go.Figure:
    """Each word's distance between the two sides, beside the most that is unremarkable."""
    names = np.array(labels(table.word), object)
    chance = {
        "type": "bar",
        "orientation": "h",
        "x": table.control.to_numpy(),
        "y": names,
        "width": 0.55,
        "name": "within reach of chance, or of like words",
        "marker": {"color": translucent(GREY, 0.35), "cornerradius": 3},
        "hovertemplate": "%{y}<br>%{x:.2f}<extra>control</extra>",
    }
    real = table.changed.to_numpy()
    traces = [
        chance,
        links([table.control[real], table.distance[real]], [names[real]] * 2, RED, 3),
        dots(table.distance[real], names[real], "changed", RED, "circle"),
        dots(table.distance[~real], names[~real], "does not stand out", GREY, "circle-open"),
    ]
    return rows_figure(traces, names, "Distance between the two sides (about 1 − cosine)")
