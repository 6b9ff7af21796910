"""The uses of a word, coloured by sense, and each sense's share of a group of documents."""

import pandas as pd
import plotly.graph_objects as go

from w2vlab.analysis.senses import Senses
from w2vlab.figures.theme import colour, label, labels, new_figure, safe, word_axis
from w2vlab.text.corpus import Corpus

MOST_DRAWN = 1_000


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
