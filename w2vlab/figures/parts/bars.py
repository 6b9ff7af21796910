"""Bars, side by side for each category."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from w2vlab.figures.parts.theme import COLOURS, INK, label, labels, new_figure, word_axis


def bars_figure(
    categories: Sequence[str],
    series: Mapping[str, ArrayLike],
    *,
    value_title: str = "",
    horizontal: bool = False,
    value_range: tuple[float, float] | None = None,
    number_format: str = ".2f",
    colours: Sequence[str] = COLOURS,
    height: int | None = None,
) -> go.Figure:
    """Each series has one value for each category, and with several, an entry in the legend."""
    along, across = ("x", "y") if horizontal else ("y", "x")
    number = f"%{{{along}:{number_format}}}"
    bars = len(categories) * len(series)
    traces = [
        {
            "type": "bar",
            "orientation": "h" if horizontal else "v",
            across: labels(categories),
            along: np.asarray(values, float),
            "name": label(name),
            "marker": {"color": colours[index % len(colours)], "cornerradius": 3},
            "texttemplate": number if horizontal or bars <= 24 else "",
            "textposition": "outside",
            "textfont": {"color": INK},
            "cliponaxis": False,
            "hovertemplate": f"%{{{across}}}<br>{number}<extra>%{{fullData.name}}</extra>",
        }
        for index, (name, values) in enumerate(series.items())
    ]
    value_range = _with_room_for_numbers(np.array([each[along] for each in traces]), value_range)
    values_axis: dict[str, Any] = {"range": value_range, "showgrid": True, "zeroline": True}
    if number_format.endswith("%"):
        values_axis["tickformat"] = ".0%"
    axes: dict[str, Any] = {
        f"{along}_title": value_title,
        f"{along}axis": values_axis,
        f"{across}axis": word_axis(len(categories), autorange="reversed" if horizontal else True),
    }
    return new_figure(
        traces,
        height=height or (100 + 26 * bars if horizontal else 360),
        barmode="group",
        uniformtext={"minsize": 9, "mode": "hide"},
        bargap=0.25,
        bargroupgap=0.06,
        showlegend=len(series) > 1,
        **axes,
    )


def ranking_figure(
    words: Iterable[str], values: ArrayLike, measure: str, **options: Any
) -> go.Figure:
    """A level bar for each word, the first on top."""
    return bars_figure(
        list(words), {measure: values}, value_title=measure, horizontal=True, **options
    )


def _with_room_for_numbers(
    values: np.ndarray, asked: tuple[float, float] | None
) -> tuple[float, float]:
    """The range asked for, widened wherever a bar's number would stick out of the plot."""
    finite = values[np.isfinite(values)]
    low, high = finite.min(initial=0), finite.max(initial=0)
    start, end = asked or (low, high)
    room = 0.16 * (end - start) or 1
    return min(start, low - room if low < 0 else start), max(end, high + room)
