"""Scores on analogy questions and similarity pairs."""

import plotly.graph_objects as go

from w2vlab.analysis.evaluation.scores import Evaluation
from w2vlab.figures.parts.bars import bars_figure
from w2vlab.figures.parts.scatter import (
    AXES_HEIGHT,
    dots_trace,
    frame_around,
    label_trace,
    place_labels,
    plane_axes,
)
from w2vlab.figures.parts.theme import BLUE, GREY, new_figure

MOST_SECTIONS = 30
MOST_PAIRS = 3_000
HEIGHT = 440


def sections_figure(result: Evaluation) -> go.Figure:
    """Accuracy beside coverage; a section with nothing covered has no accuracy bar."""
    scores = result.scores.head(MOST_SECTIONS)
    series = {"Accuracy": scores.score, "Coverage": scores.coverage}
    return _share_bars(list(scores.section), series, "Share of the questions")


def ratings_figure(result: Evaluation) -> go.Figure:
    pairs = result.items[result.items.covered].head(MOST_PAIRS)
    # Labels go first to the pairs on which the vectors and the ratings disagree most.
    pairs = pairs.iloc[(-abs(pairs.rating.rank() - pairs.cosine.rank())).argsort()]
    points, names = (
        pairs[["rating", "cosine"]].to_numpy(),
        list(pairs.word_1 + " – " + pairs.word_2),
    )
    frame = frame_around(points, 420, HEIGHT - AXES_HEIGHT, equal=False)
    dots = dots_trace(points, names, "rating %{x}, cosine %{y:.2f}", size=7, opacity=0.55)
    return new_figure(
        [dots, label_trace(points, names, place_labels(frame, points, names, most=10))],
        x_title="Rating",
        y_title="Cosine",
        height=HEIGHT,
        **plane_axes(frame, equal=False, ticks=True),
    )


def _share_bars(categories: list[str], series: dict, title: str) -> go.Figure:
    return bars_figure(
        categories,
        series,
        value_title=title,
        horizontal=True,
        value_range=(0, 1.08),
        number_format=".1%",
        colours=(BLUE, GREY),
        height=110 + 20 * len(categories) * (1 + len(series)) * 3 // 4,
    )
