"""Pairs of words and sums of words as arrows."""

import plotly.graph_objects as go

from w2vlab.analysis.analogies.offsets import PairArrows, SumPath
from w2vlab.arguments import explains_arguments
from w2vlab.figures.parts.arrows import Arrow, arrows_figure
from w2vlab.figures.parts.theme import BLUE, GREEN, GREY, ORANGE, colour


@explains_arguments
def pairs_figure(result: PairArrows, width: int = 400, height: int = 400) -> go.Figure:
    """The result of `pair_arrows`."""
    rows = zip(result.points, result.table["from"], result.table["to"], strict=True)
    arrows = [
        Arrow(start, end, source, target, colour(index))
        for index, ((start, end), source, target) in enumerate(rows)
    ]
    x_title, y_title = result.titles
    return arrows_figure(
        arrows, x_title=x_title, y_title=y_title, ticks=False, width=width, height=height
    )


@explains_arguments
def sum_figure(result: SumPath, width: int = 400, height: int = 400) -> go.Figure:
    """The result of `sum_path`: each step where it lies, and dotted where the sum takes it."""
    arrows = []
    for index, step in enumerate(result.steps):
        ends = [result.origin if word is None else result.words[word] for word in step]
        source, target = ("(origin)" if word is None else word for word in step)
        last = "(the sum)" if index == len(result.steps) - 1 else ""
        here, there = result.path[index : index + 2]
        arrows += [
            Arrow(ends[0], ends[1], source, target, BLUE),
            Arrow(
                here, there, "" if index or result.start else "(origin)", last, ORANGE, dashed=True
            ),
        ]
    points = [(word, place, BLUE) for word, place in result.words.items()]
    for rank, (word, place) in enumerate(result.answers.items()):
        points.append((word, place, GREY if rank else GREEN))
    return arrows_figure(
        arrows,
        points=points,
        x_title="Along the first arrow (PCA)" if arrows else "Component 1",
        y_title="Across it" if arrows else "Component 2",
        ticks=False,
        width=width,
        height=height,
    )
