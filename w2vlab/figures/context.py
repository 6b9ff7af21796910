"""A word's senses before and after attention, and the weights that moved it."""

import pandas as pd
import plotly.graph_objects as go

from w2vlab.analysis.context import InContext, Reading
from w2vlab.course.blend import WORDS, Blend
from w2vlab.figures.arrows import Arrow, arrows_figure
from w2vlab.figures.bars import bars_figure
from w2vlab.figures.heatmap import heatmap_figure
from w2vlab.figures.theme import BLUE, GREEN, GREY


def context_bars(result: InContext | pd.DataFrame, height: int = 360) -> go.Figure:
    """Grouped bars of `in_context`'s result, or of a table like its `cosines`."""
    cosines = result.cosines if isinstance(result, InContext) else result
    lowest = cosines.to_numpy().min()
    return bars_figure(
        list(cosines.index),
        {sense: cosines[sense] for sense in cosines},
        value_title="cosine to the sense",
        value_range=(0 if lowest >= 0 else lowest - 0.12, 1.06),
        height=height,
    )


def attention_heatmap(reading: Reading, step: str = "weights") -> go.Figure:
    """One of attention's square tables: "scores", "scaled" or "weights"."""
    return heatmap_figure(
        getattr(reading.attention, step),
        reading.words,
        reading.words,
        measure={"scores": "score", "scaled": "scaled score", "weights": "weight"}[step],
        x_title="key: the word looked at",
        y_title="query: the word that looks",
        limit=1 if step != "scaled" and len(reading.words) < 6 else None,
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
    return arrows_figure(arrows, x_title="watery", y_title="financial", width=300, height=340)
