"""A word's senses before and after attention, and the weights that moved it."""

from textwrap import wrap

import pandas as pd
import plotly.graph_objects as go

from w2vlab.analysis.context import InContext, Reading
from w2vlab.course.blend import WORDS, Blend
from w2vlab.figures.arrows import Arrow, arrows_figure
from w2vlab.figures.bars import bars_figure
from w2vlab.figures.heatmap import heatmap_figure
from w2vlab.figures.theme import BLUE, GREEN, GREY, labels, safe


def context_bars(result: InContext | pd.DataFrame, height: int = 360) -> go.Figure:
    """Grouped bars of `in_context`'s result, or of a table like its `cosines`."""
    cosines = result.cosines if isinstance(result, InContext) else result
    lowest = cosines.to_numpy().min()
    figure = bars_figure(
        list(cosines.index),
        {sense: cosines[sense] for sense in cosines},
        value_title="Cosine to the sense",
        value_range=(0 if lowest >= 0 else lowest - 0.12, 1.06),
        height=height,
    )
    # Sentences are wrapped, since tilted ones would squeeze the bars.
    lines = [wrap(each, 16, max_lines=4, placeholder=" …") for each in cosines.index]
    ticks = ["<br>".join(map(safe, each)) for each in lines]
    return figure.update_xaxes(
        tickmode="array", tickvals=labels(cosines.index), ticktext=ticks, tickangle=0
    )


def attention_heatmap(reading: Reading) -> go.Figure:
    return heatmap_figure(
        reading.attention.weights,
        reading.words,
        reading.words,
        measure="Weight",
        limit=min(1, 2 * reading.attention.weights.max()),
        x_title="Key: the word looked at",
        y_title="Query",
    )


def blend_figure(blend: Blend, finished: bool) -> go.Figure:
    """The worked example's vectors and, once `finished`, their weighted sum, tip to tail."""
    origin = (0, 0)
    arrows = [
        Arrow(origin, WORDS["river"], end_label="river, fish", colour=BLUE),
        Arrow(origin, WORDS["bank"], end_label="bank", colour=GREY),
    ]
    if finished:
        share = blend.attention.weights[1, 1] * blend.attention.values[1]
        arrows += [
            Arrow(share, blend.vector, colour=BLUE, dashed=True),
            Arrow(origin, blend.vector, end_label="bank in context", colour=GREEN),
        ]
    return arrows_figure(arrows, x_title="Watery", y_title="Financial", width=300, height=340)
