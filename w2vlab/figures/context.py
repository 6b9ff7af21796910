"""A word's senses: before and after attention in a sentence, and over all its uses in a text."""

from textwrap import wrap

import pandas as pd
import plotly.graph_objects as go

from w2vlab.analysis.context.senses import Senses
from w2vlab.analysis.context.sentences import AttendedSentence, InContext
from w2vlab.arguments import explains_arguments
from w2vlab.figures.parts.bars import bars_figure
from w2vlab.figures.parts.heatmap import heatmap_figure
from w2vlab.figures.parts.theme import (
    colour,
    label,
    labels,
    new_figure,
    safe,
    word_axis,
)
from w2vlab.text.corpus import Corpus


@explains_arguments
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


@explains_arguments
def attention_heatmap(reading: AttendedSentence) -> go.Figure:
    return heatmap_figure(
        reading.attention.weights,
        reading.words,
        reading.words,
        measure="Weight",
        limit=min(1, 2 * reading.attention.weights.max()),
        x_title="Key: the word looked at",
        y_title="Query",
    )


MOST_DRAWN = 1_000


@explains_arguments
def uses_figure(senses: Senses, corpus: Corpus) -> go.Figure:
    """A dot for each use; its hover shows the words around it."""
    drawn = senses.uses.iloc[:: -(-len(senses.uses) // MOST_DRAWN)]

    def around(position: int, sentence: int) -> str:
        start, end = corpus.sentence_starts[sentence : sentence + 2]
        ids = corpus.ids[max(start, position - 5) : min(end, position + 6)]
        return safe(" ".join(corpus.words[i] for i in ids.tolist())[:120])

    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "x": uses.x,
            "y": uses.y,
            "name": label(senses.senses[sense].name),
            "text": list(map(around, uses.position, uses.sentence)),
            "marker": {"color": colour(sense), "size": 7, "opacity": 0.6, "symbol": sense},
            "hovertemplate": "%{text}<extra></extra>",
        }
        for sense, uses in drawn.groupby("sense")
    ]
    bare = {"showticklabels": False, "zeroline": False}
    return new_figure(traces, x_title="Component 1", y_title="Component 2", xaxis=bare, yaxis=bare)


@explains_arguments
def shares_figure(shares: pd.DataFrame) -> go.Figure:
    """Stacked bars of the table that `sense_shares` gives."""
    traces = [
        {
            "type": "bar",
            "x": labels(shares.index),
            "y": shares[name].to_numpy(),
            "customdata": shares["uses"].to_numpy(),
            "name": label(name),
            "marker": {"color": colour(sense)},
            "hovertemplate": "%{x}<br>%{y:.0%} of %{customdata:,} uses<extra></extra>",
        }
        for sense, name in enumerate(shares.columns[:-1])
    ]
    return new_figure(
        traces,
        x_title=str(shares.index.name),
        y_title="Share of the uses",
        barmode="stack",
        bargap=0.15,
        showlegend=False,
        xaxis=word_axis(len(shares)),
        yaxis={"tickformat": ".0%", "range": (0, 1)},
    )
