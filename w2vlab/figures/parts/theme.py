"""One look for every figure: safe for colour-blind readers, in light, in dark and in a notebook."""

import html
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import plotly.graph_objects as go

from w2vlab.prose import shortened

# After Okabe and Ito, with each colour moved to a lightness that shows on white and on black.
BLUE, ORANGE, GREEN, PINK = "#2f7fd1", "#e08a00", "#00a075", "#cc6fa8"
SKY, RED, VIOLET, OLIVE, BROWN = "#56b4e9", "#d9541e", "#8a72e0", "#a8a028", "#a3714f"
GREY = "#8b909a"
COLOURS = (BLUE, ORANGE, GREEN, PINK, SKY, RED, VIOLET, OLIVE, BROWN, GREY)
INK = "#000037"
"""For text. Near black in a notebook; the lab swaps exactly this value for its own text colour."""
LONGEST_LABEL = 40

# "$" would start a formula in a notebook, and "#" a colour that the lab swaps.
_ENTITIES = str.maketrans({"$": "&#36;", "#": "&#35;"})
_INVISIBLE = "\u200b"


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def translucent(solid: str, opacity: float) -> str:
    """A tint that takes its lightness from the page behind it."""
    red, green, blue = bytes.fromhex(solid[1:])
    return f"rgba({red},{green},{blue},{opacity})"


_STRONGEST = 0.85
"""Short of solid, so that a number on the strongest cell can be read."""
SEQUENTIAL = [[0, translucent(BLUE, 0.05)], [1, translucent(BLUE, _STRONGEST)]]
DIVERGING = [
    [0, translucent(RED, _STRONGEST)],
    [0.5, translucent(RED, 0.03)],
    [0.5, translucent(BLUE, 0.03)],
    [1, translucent(BLUE, _STRONGEST)],
]

_AXIS = {
    "automargin": True,
    "gridcolor": translucent(GREY, 0.18),
    "zerolinecolor": translucent(GREY, 0.4),
}
_TEMPLATE = {
    "layout": {
        "colorway": COLOURS,
        "font": {"family": "system-ui, sans-serif", "size": 13, "color": INK},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "hovermode": "closest",
        "xaxis": _AXIS,
        "yaxis": _AXIS,
    }
}


def safe(text: str) -> str:
    """Text of any length that Plotly shows as it is: never markup, a number or a date."""
    return html.escape(text, quote=False).translate(_ENTITIES) + _INVISIBLE


def label(word: str) -> str:
    """A word or name, made safe and cut to a length that leaves room for the picture."""
    return safe(shortened(word, LONGEST_LABEL))


def labels(words: Iterable[str]) -> list[str]:
    """Safe labels that all differ, so that a repeated word keeps its own place on an axis."""
    seen: Counter[str] = Counter()
    distinct = []
    for text in map(label, words):
        distinct.append(text + _INVISIBLE * seen[text])
        seen[text] += 1
    return distinct


def word_axis(size: int, **options: Any) -> dict[str, Any]:
    """An axis for `size` labels, which shows every one while they can still be read."""
    every = {"tickmode": "linear", "dtick": 1} if size <= 60 else {"nticks": 10}
    style = {"showgrid": False, "ticks": "", "tickfont": {"color": INK}}
    return {"type": "category", **style, **every, **options}


def new_figure(
    traces: Sequence[Any],
    *,
    x_title: str = "",
    y_title: str = "",
    height: int = 380,
    **layout: Any,
) -> go.Figure:
    """A figure in the house style. Traces are graph objects or, cheaper, plain dictionaries.

    Pass all the layout here: each later `update_layout` costs as much as the whole figure.
    """
    for name, title in (("xaxis", x_title), ("yaxis", y_title)):
        heading = {"text": safe(title) if title else "", "standoff": 8, "font": {"size": 13}}
        layout[name] = {"title": heading, **layout.get(name, {})}
    defaults = {
        "template": _TEMPLATE,
        "height": height,
        "margin": {"l": 8, "r": 8, "t": 28, "b": 8, "pad": 4},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
    }
    return go.Figure(list(traces), defaults | layout)
