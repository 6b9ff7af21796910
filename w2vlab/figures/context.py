"""A word's senses before and after attention, and the weights that moved it."""

import pandas as pd
import plotly.graph_objects as go

from w2vlab.analysis.context import InContext, Reading
from w2vlab.figures.bars import bars_figure
from w2vlab.figures.heatmap import heatmap_figure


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
