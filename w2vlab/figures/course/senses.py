"""Lesson 7: the worked example of attention."""

import plotly.graph_objects as go

from w2vlab.course.senses import WORDS, Blend
from w2vlab.figures.parts.arrows import ORIGIN, Arrow, arrows_figure
from w2vlab.figures.parts.theme import (
    BLUE,
    GREEN,
    GREY,
)


def blend_figure(blend: Blend, finished: bool) -> go.Figure:
    """The worked example's vectors and, once `finished`, their weighted sum, tip to tail."""
    arrows = [
        Arrow(ORIGIN, WORDS["river"], end_label="river, fish", colour=BLUE),
        Arrow(ORIGIN, WORDS["bank"], end_label="bank", colour=GREY),
    ]
    if finished:
        share = blend.attention.weights[1, 1] * blend.attention.values[1]
        arrows += [
            Arrow(share, blend.vector, colour=BLUE, dashed=True),
            Arrow(ORIGIN, blend.vector, end_label="bank in context", colour=GREEN),
        ]
    return arrows_figure(arrows, x_title="Watery", y_title="Financial", width=300, height=340)
