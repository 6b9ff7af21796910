"""Words by rank: their counts, and their shares of the noise."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from w2vlab.figures.parts.curves import log_axis
from w2vlab.figures.parts.theme import BLUE, GREY, INK, ORANGE, label, new_figure
from w2vlab.text.corpus import Corpus

_POINTS = 400
_NAMED = 6


def frequency_figure(corpus: Corpus, min_count: int) -> go.Figure:
    """On logarithmic axes, where natural text falls near a straight line."""
    size, counts = len(corpus.words), corpus.counts
    ranks = log_ranks(size)
    kept = counts[ranks] >= min_count
    ends = np.array([1, size])
    # Through the middle of the curve, since the commonest few words never follow the law.
    zipf = np.median(counts[ranks] * (ranks + 1.0)) / ends
    traces = [
        {
            "type": "scatter",
            "mode": "lines",
            "x": ends,
            "y": zipf,
            "name": "Zipf's law",
            "line": {"color": GREY, "dash": "dash", "width": 1.5},
            "hoverinfo": "skip",
        },
        _points(corpus, ranks[kept], "Kept", BLUE, "circle"),
        _points(corpus, ranks[~kept], f"Dropped: seen fewer than {min_count} times", ORANGE, "x"),
    ]
    low, high = np.log10(counts[[-1, 0]])
    low = max(0, min(low, high - 1.2))  # So that even counts look even.
    margin = max(0.15 * (high - low), 0.3)
    # Ties are in alphabetical order, so the very last word is an oddity.
    named = log_ranks(size if size < 100 else int(0.8 * size), _NAMED).tolist()
    return new_figure(
        [trace for trace in traces if len(trace["x"])],
        x_title="Rank (1 is the commonest word)",
        y_title="Times used",
        height=360,
        showlegend=True,
        annotations=[_name(corpus, rank) for rank in named],
        xaxis=_axis(-0.1, 1.12 * np.log10(size) + 0.1),
        yaxis=_axis(low - margin / 2, high + 1.3 * margin),
    )


def log_ranks(size: int, points: int = _POINTS) -> np.ndarray:
    """Ranks from 0 that lie evenly on a logarithmic axis."""
    return np.unique(np.geomspace(1, size, points).round().astype(int)) - 1


def _points(
    corpus: Corpus, ranks: np.ndarray, name: str, colour: str, symbol: str
) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "markers",
        "x": ranks + 1,
        "y": corpus.counts[ranks],
        "text": [label(corpus.words[rank]) for rank in ranks],
        "name": name,
        "marker": {"color": colour, "size": 6, "symbol": symbol},
        "hovertemplate": "%{text}<br>rank %{x:,}, used %{y:,} times<extra></extra>",
    }


def _name(corpus: Corpus, rank: int) -> dict[str, Any]:
    return {
        "x": np.log10(rank + 1),
        "y": np.log10(corpus.counts[rank]),
        "text": label(corpus.words[rank]),
        "font": {"color": INK},
        "arrowcolor": GREY,
        "arrowwidth": 1,
        "standoff": 4,
        "ax": 14,
        "ay": -26,
    }


def _axis(low: float, high: float) -> dict[str, Any]:
    return log_axis(wide=high - low > 2.3) | {"range": [low, high]}
