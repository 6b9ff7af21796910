"""Scores on analogy questions, similarity pairs and labelled documents."""

import plotly.graph_objects as go

from w2vlab.analysis.classification import Accuracy
from w2vlab.analysis.evaluation import Evaluation
from w2vlab.figures.bars import bars_figure
from w2vlab.figures.scatter import scatter_figure
from w2vlab.figures.theme import BLUE, GREY

MOST_SECTIONS = 30
MOST_PAIRS = 3_000


def sections_figure(result: Evaluation) -> go.Figure:
    """Accuracy beside coverage; a section with nothing covered has no accuracy bar."""
    scores = result.scores.head(MOST_SECTIONS)
    series = {"accuracy": scores.score, "coverage": scores.coverage}
    return _share_bars(list(scores.section), series, "share of the questions")


def pairs_figure(result: Evaluation) -> go.Figure:
    pairs = result.items[result.items.covered].head(MOST_PAIRS)
    # Labels go first to the pairs on which the vectors and the ratings disagree most.
    pairs = pairs.iloc[(-abs(pairs.rating.rank() - pairs.cosine.rank())).argsort()]
    return scatter_figure(
        pairs[["rating", "cosine"]],
        list(pairs.word_1 + " – " + pairs.word_2),
        x_title="rating",
        y_title="cosine",
    )


def accuracy_figure(result: Accuracy) -> go.Figure:
    table = result.table
    return _share_bars(list(table.method), {"accuracy": table.accuracy}, "held-out accuracy")


def _share_bars(categories: list[str], series: dict, title: str) -> go.Figure:
    figure = bars_figure(
        categories,
        series,
        value_title=title,
        horizontal=True,
        value_range=(0, 1.08),
        number_format=".1%",
        colours=(BLUE, GREY),
        height=110 + 20 * len(categories) * (1 + len(series)) * 3 // 4,
    )
    return figure.update_xaxes(tickformat=".0%")
