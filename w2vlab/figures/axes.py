"""Words along axes of meaning, and the words of an association test."""

import pandas as pd
import plotly.graph_objects as go

from w2vlab.analysis.weat import Weat
from w2vlab.arguments import explains_arguments
from w2vlab.figures.parts.bars import bars_figure, ranking_figure
from w2vlab.figures.parts.scatter import scatter_figure
from w2vlab.figures.parts.theme import BLUE, ORANGE


@explains_arguments
def axes_figure(placed: pd.DataFrame) -> go.Figure:
    """The result of `place_on_axes`: bars for one axis, a plane for the first two of more."""
    titles = [f"{name} (cosine)" for name in placed.columns]
    if len(titles) == 1:
        ordered = placed.iloc[:, 0].sort_values(ascending=False)
        return ranking_figure(ordered.index, ordered, titles[0])
    return scatter_figure(
        placed.iloc[:, :2], list(placed.index), x_title=titles[0], y_title=titles[1], height=500
    )


@explains_arguments
def weat_figure(result: Weat) -> go.Figure:
    """Each target word's lean, coloured by its set. A real effect sorts the colours."""
    ordered = result.table.sort_values("association", ascending=False)
    figure = bars_figure(
        list(ordered.word),
        {name: ordered.association.where(ordered["set"] == name) for name in "XY"},
        value_title="← Nearer to B · Nearer to A →",
        horizontal=True,
        colours=(BLUE, ORANGE),
        height=110 + 22 * len(ordered),
    )
    return figure.update_layout(barmode="overlay")
