"""Two models on one map, and the scores of several."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from w2vlab.analysis.comparison import AlignedMap
from w2vlab.analysis.projection import component_titles
from w2vlab.arguments import explains_arguments
from w2vlab.figures.parts import theme
from w2vlab.figures.parts.bars import ranking_figure
from w2vlab.figures.parts.curves import curves_figure
from w2vlab.figures.parts.rows import dots, links
from w2vlab.figures.parts.scatter import (
    AXES_HEIGHT,
    frame_around,
    label_trace,
    place_labels,
    plane_axes,
)
from w2vlab.figures.parts.theme import labels, new_figure
from w2vlab.trust.sweeps import Trials, trial_name


@explains_arguments
def aligned_figure(aligned: AlignedMap, names: Sequence[str], height: int = 460) -> go.Figure:
    """Each word twice, once for each model, joined by a line."""
    first, second = aligned.points
    marks = [
        dots(points[:, 0], points[:, 1], name, theme.colour(side), ("circle", "diamond")[side])
        | {"text": labels(aligned.words), "hovertemplate": "%{text}<extra></extra>"}
        for side, (points, name) in enumerate(zip(aligned.points, names, strict=True))
    ]
    frame = frame_around(np.vstack([first, second]), 460, height - AXES_HEIGHT, equal=False)
    placed = place_labels(frame, first, aligned.words, obstacles=np.vstack([first, second]))
    lines = links(aligned.points[..., 0], aligned.points[..., 1], theme.GREY, 1.5)
    x_title, y_title = component_titles(aligned.projection)
    return new_figure(
        [lines, *marks, label_trace(first, aligned.words, placed)],
        x_title=x_title,
        y_title=y_title,
        height=height,
        **plane_axes(frame, equal=False, ticks=False),
    )


def trials_figure(trials: Trials, series: pd.Series, title: str) -> go.Figure:
    """One column of the trials' scores: bars for methods, a curve for a setting's values."""
    name, values = str(series.name), list(trials.runs)
    if trials.varied == "method":
        return ranking_figure(
            [trial_name(trials, value) for value in values],
            series,
            name.capitalize(),
            colours=[theme.ORANGE if name == "seconds" else theme.BLUE],
        )
    return curves_figure(
        {name: (values, series)},
        x_title=title,
        y_title=name.capitalize(),
        log_x=0 < 20 * min(values) < max(values),
        y_range=(0, 1.1 * series.max()) if name == "seconds" else None,
        height=280,
    )
