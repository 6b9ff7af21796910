"""How far figures range over the resampled runs."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from w2vlab.arguments import explains_arguments
from w2vlab.errors import LabError
from w2vlab.figures.parts import theme
from w2vlab.figures.parts.rows import dots, links, rows_figure
from w2vlab.figures.parts.theme import labels
from w2vlab.trust.ranges import Ranges

_MARKS = {
    "reliable": (theme.BLUE, "circle"),
    "borderline": (theme.GREY, "diamond"),
    "unreliable": (theme.RED, "x"),
}


@explains_arguments
def reliability_figure(table: pd.DataFrame, runs: int) -> go.Figure:
    """Each neighbour's cosine in the model, over its range in the resampled runs."""
    names = np.array(labels(table.word), object)
    traces = []
    for mark, (colour, symbol) in _MARKS.items():
        if not (chosen := (table.reliability == mark).to_numpy()).any():
            continue
        rows = table[chosen]
        ranges = links([rows.lowest, rows.highest], [names[chosen]] * 2, colour, 9)
        marks = dots(rows.cosine, names[chosen], mark, colour, symbol)
        traces += [ranges | {"legendgroup": marks["legendgroup"]}, marks]
    tally = {
        "overlaying": "y",
        "side": "right",
        "range": [len(names) - 0.5, -0.5],
        "tickvals": list(range(len(names))),
        "ticktext": [f"{times} of {runs} runs" for times in table.resamples],
        "tickfont": {"color": theme.INK},
        "showgrid": False,
        "zeroline": False,
        "automargin": True,
    }
    anchor = {"type": "scatter", "x": [], "y": [], "yaxis": "y2", "showlegend": False}
    return rows_figure(
        [*traces, anchor], names, "Cosine, and its range over the runs", yaxis2=tally
    )


@explains_arguments
def ranges_figure(ranges: Ranges, axis: str | None = None) -> go.Figure:
    """Each word's range over the resamples, and its value in the model. Of axes, one is drawn."""
    table, title = ranges.table.assign(group="range"), "Range over the resamples"
    colours = {"range": theme.BLUE}
    if "axis" in table:
        title = axis or table.axis[0]
        table = table[table.axis == title]
        if table.empty:
            raise LabError(
                f'There is no axis "{axis}". They are: {", ".join(ranges.table.axis.unique())}.'
            )
        table = table.assign(
            group=("leans to " + table.leans).where(table.leans != "", "too near zero")
        )
        colours = {"too near zero": theme.GREY}
        colours |= {
            row.group: theme.BLUE if row.lowest > 0 else theme.ORANGE
            for row in table[table.leans != ""].itertuples()
        }
        title += " (cosine)"
    elif "set" in table:
        table, title = table.assign(group=table["set"]), "← Nearer to B · Nearer to A →"
        colours = {"X": theme.BLUE, "Y": theme.ORANGE}
    table = table.sort_values("median", ascending=False, kind="stable")
    names, traces = np.array(labels(table.word), object), []
    for group, colour in colours.items():
        if (chosen := (table.group == group).to_numpy()).any():
            rows = table[chosen]
            band = links([rows.lowest, rows.highest], [names[chosen]] * 2, colour, 9)
            median = dots(rows["median"], names[chosen], group, colour, "square")
            traces += [band | {"legendgroup": median["legendgroup"]}, median]
    traces.append(dots(table.value, names, "this model", theme.INK, "circle-open"))
    figure = rows_figure(traces, names, title)
    return figure.update_xaxes(zeroline=True, zerolinecolor=theme.GREY, zerolinewidth=1.5)
