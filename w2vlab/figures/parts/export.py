"""Figures outside the lab: as JSON to store, and the script that draws them in a file."""

import plotly.graph_objects as go
from plotly.io import from_json
from plotly.offline import get_plotlyjs


def figure_json(figure: go.Figure) -> str:
    return figure.to_json()


def figure_from(json: str) -> go.Figure:
    return from_json(json, skip_invalid=True)


def plotly_script() -> str:
    return get_plotlyjs()
