"""Lesson 8: sentences as sums of their words."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import plotly.graph_objects as go

from w2vlab.figures.parts.arrows import ORIGIN, Arrow, arrows_figure
from w2vlab.figures.parts.theme import (
    GREEN,
    GREY,
    colour,
)


def walks_figure(walks: Sequence[tuple[Sequence[str], np.ndarray]]) -> go.Figure:
    """Sentences as their words' arrows, head to tail. Each is (words, corners (words + 1, 2))."""
    arrows, names = [], []
    for number, (words, corners) in enumerate(walks):
        for place, (word, (start, end)) in enumerate(zip(words, pairwise(corners), strict=True)):
            name = "" if place else " ".join(words)
            arrows.append(Arrow(start, end, colour=colour(number), dashed=number > 0, name=name))
            names.append((word, (start + end) / 2, "rgba(0,0,0,0)"))
    ends = [
        ("start", ORIGIN, GREY),
        *(("sum", corners[-1].round(5), GREEN) for _, corners in walks),
    ]
    return arrows_figure(
        arrows, points=ends + names, x_title="Along the first sum", y_title="Across it", ticks=False
    )
