"""One quantity against another, as lines."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from w2vlab.figures.parts.theme import GREY, colour, label, new_figure


def curves_figure(
    curves: Mapping[str, tuple[ArrayLike, ArrayLike]],
    *,
    x_title: str = "",
    y_title: str = "",
    log_x: bool = False,
    log_y: bool = False,
    dashed: Collection[str] = (),
    marker_at: float | None = None,
    y_range: tuple[float, float] | None = None,
    height: int = 340,
) -> go.Figure:
    """Each curve is (x, y). Those named in `dashed` are references, drawn in grey.

    `marker_at` draws an upright line at that x.
    """
    traces = []
    for index, (name, (x, y)) in enumerate(curves.items()):
        style = {"color": GREY, "dash": "dash"} if name in dashed else {"color": colour(index)}
        traces.append(
            {
                "type": "scatter",
                "mode": "lines+markers" if np.size(x) <= 30 and name not in dashed else "lines",
                "x": np.asarray(x, float),
                "y": np.asarray(y, float),
                "name": label(name),
                "line": {"width": 2.5, **style},
                "hovertemplate": "%{x:,.4~g}, %{y:,.4~g}<extra>%{fullData.name}</extra>",
            }
        )
    upright = {"type": "line", "x0": marker_at, "x1": marker_at, "yref": "paper", "y0": 0, "y1": 1}
    return new_figure(
        traces,
        x_title=x_title,
        y_title=y_title,
        height=height,
        showlegend=len(curves) > 1,
        shapes=[] if marker_at is None else [upright | {"line": {"color": GREY, "width": 1.5}}],
        xaxis=_number_axis([x for x, _ in curves.values()], log_x),
        yaxis=_number_axis([y for _, y in curves.values()], log_y) | {"range": y_range},
    )


def log_axis(wide: bool) -> dict[str, Any]:
    """Ticks written out in full, at each power of ten and, unless it is `wide`, at 2 and 5."""
    ticks = {"dtick": 1 if wide else "D2", "minorloglabels": "complete", "tickformat": ",~r"}
    return {"type": "log", **ticks}


def _number_axis(series: list[ArrayLike], logarithmic: bool) -> dict[str, Any]:
    """An axis with no tick at epoch 1.5, and none between the decades of a long log scale."""
    values = np.concatenate([np.empty(0), *(np.asarray(each, float) for each in series)])
    if logarithmic:
        values = values[values > 0]
        wide = len(values) and values.max() > 100 * values.min()
        return log_axis(wide=bool(wide))
    few_whole = len(values) and np.ptp(values) <= 8 and (values == values.round()).all()
    return {"dtick": 1} if few_whole else {}
