"""Words as points, with labels placed so that they do not collide, which Plotly does not do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from unicodedata import east_asian_width

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from w2vlab.figures.parts.theme import BLUE, INK, LONGEST_LABEL, label, new_figure
from w2vlab.prose import shortened

POSITIONS = {
    "top center": (0, 1),
    "bottom center": (0, -1),
    "middle right": (1, 0),
    "middle left": (-1, 0),
    "top right": (1, 1),
    "top left": (-1, 1),
    "bottom right": (1, -1),
    "bottom left": (-1, -1),
}
_NAMES = list(POSITIONS)
_DIRECTIONS = np.array(list(POSITIONS.values()))
FONT_SIZE = 13
_GAP = 6


@dataclass(frozen=True)
class Frame:
    """The part of the plane on show, and the fewest pixels that it is likely to get."""

    low: np.ndarray  # (2,)
    high: np.ndarray  # (2,)
    scale: np.ndarray  # (2,), pixels to the unit

    def pixels(self, points: np.ndarray) -> np.ndarray:
        return (points - self.low) * self.scale


def frame_around(points: np.ndarray, width: int, height: int, equal: bool) -> Frame:
    """Fit the points into a plot of this size, with a margin for the outermost labels."""
    low, high = (points.min(axis=0), points.max(axis=0)) if len(points) else np.zeros((2, 2))
    size = np.array([width, height], float)
    extent = np.where(high - low > 1e-9, high - low, (high - low).max() or 1)
    margins = np.minimum([110, 56], size / 2)
    scale = (size - margins) / extent
    if equal:
        scale = np.full(2, scale.min())
    centre, half = (low + high) / 2, (extent + margins / scale) / 2
    return Frame(centre - half, centre + half, scale)


def text_width(text: str) -> float:
    """In pixels, on the generous side."""
    ems = (
        1 if east_asian_width(each) in "WF" or each in "mwMW" else 0.54
        for each in shortened(text, LONGEST_LABEL)
    )
    return FONT_SIZE * sum(ems) + 4


def label_boxes(pixel: np.ndarray, text: str) -> np.ndarray:
    """(positions, 4): left, bottom, right and top of the label in each of POSITIONS."""
    half = np.array([text_width(text), FONT_SIZE + 3]) / 2
    centres = pixel + _DIRECTIONS * (half + _GAP)
    return np.hstack([centres - half, centres + half])


def _overlaps(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    """How many of the others each box touches."""
    a, b = boxes[:, None], others[None]
    return ((a[..., :2] < b[..., 2:]) & (b[..., :2] < a[..., 2:])).all(axis=2).sum(axis=1)


def place_labels(
    frame: Frame,
    points: np.ndarray,
    texts: Sequence[str],
    *,
    required: int = 0,
    most: int = 150,
    obstacles: np.ndarray | None = None,
) -> dict[int, str]:
    """Give labels a Plotly text position, in order, leaving out those that find no room.

    The first `required` are never left out. `obstacles` are points better left uncovered.
    """
    size = frame.pixels(frame.high)
    pixels = frame.pixels(points)
    marks = frame.pixels(np.empty((0, 2)) if obstacles is None else obstacles)
    marks = np.hstack([marks - 3, marks + 3])
    taken, dots = np.empty((2, 0, 4))
    placed: dict[int, str] = {}
    visible = np.flatnonzero(((pixels >= 0) & (pixels <= size)).all(axis=1))
    for index in visible[: max(required, 5 * most)].tolist():
        boxes = label_boxes(pixels[index], texts[index])
        outside = (boxes[:, :2] < 0).any(axis=1) | (boxes[:, 2:] > size).any(axis=1)
        clashes = 10 * _overlaps(boxes, taken) + _overlaps(boxes, dots) + outside
        best = int(np.argmin(1000 * clashes + _overlaps(boxes, marks)))
        if index < required or (not clashes[best] and len(placed) < most):
            placed[index] = _NAMES[best]
            taken = np.vstack([taken, boxes[best]])
            dots = np.vstack([dots, [*pixels[index] - 3, *pixels[index] + 3]])
    return placed


AXES_HEIGHT = 80
"""The pixels of a figure's height that go to its legend, ticks and axis title."""


def dots_trace(
    points: np.ndarray, words: Sequence[str], hover: str = "%{x:.3g}, %{y:.3g}", **marker: Any
) -> dict[str, Any]:
    """A dot at each of the points (words, 2), which shows its word and `hover` when pointed at."""
    return {
        "type": "scatter",
        "mode": "markers",
        "x": points[:, 0],
        "y": points[:, 1],
        "text": [label(word) for word in words],
        "marker": {"color": BLUE, "size": 8} | marker,
        "hovertemplate": f"%{{text}}<br>{hover}<extra></extra>",
        "showlegend": False,
    }


def label_trace(points: np.ndarray, words: Sequence[str], placed: dict[int, str]) -> dict[str, Any]:
    """The labels that `place_labels` found room for, as one trace."""
    rows = list(placed)
    return {
        "type": "scatter",
        # Unseen markers keep each label as far from its point as the placement assumed.
        "mode": "markers+text",
        "marker": {"size": 8, "opacity": 0},
        "x": points[rows, 0],
        "y": points[rows, 1],
        "text": [label(words[row]) for row in rows],
        "textposition": list(placed.values()),
        "textfont": {"color": INK, "size": FONT_SIZE},
        "unselected": {"textfont": {"color": INK}},
        "hoverinfo": "skip",
        "showlegend": False,
        "cliponaxis": False,
    }


def plane_axes(frame: Frame, equal: bool, ticks: bool) -> dict[str, Any]:
    """The layout's two axes, showing the frame."""
    common: dict[str, Any] = {"showticklabels": ticks, "showgrid": True, "zeroline": ticks}
    if equal:
        # Otherwise Plotly widens a range at each resize, and the picture shrinks under its labels.
        common["constrain"] = "domain"
    x_range, y_range = np.stack([frame.low, frame.high], axis=1).tolist()
    return {
        "xaxis": {"range": x_range, **common},
        "yaxis": {"range": y_range, **common, **({"scaleanchor": "x"} if equal else {})},
    }


def scatter_figure(
    points: ArrayLike, words: Sequence[str], *, x_title: str, y_title: str, height: int = 440
) -> go.Figure:
    """Points (words, 2). Earlier words get their labels first; all have hovers."""
    points = np.asarray(points, float).reshape(-1, 2)
    dots = dots_trace(points, words, size=9 if len(words) < 200 else 5)
    frame = frame_around(points, 460, height - AXES_HEIGHT, equal=False)
    placed = place_labels(frame, points, words, obstacles=points[:200])
    return new_figure(
        [dots, label_trace(points, words, placed)],
        x_title=x_title,
        y_title=y_title,
        height=height,
        **plane_axes(frame, equal=False, ticks=True),
    )
