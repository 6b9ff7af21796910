"""Where to put labels so that they do not collide. Plotly itself draws them wherever it is told."""

from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import east_asian_width

import numpy as np

from w2vlab.figures.parts.theme import LONGEST_LABEL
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
