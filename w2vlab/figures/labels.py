"""How well a label is predicted: by each method, and by the number of rows labelled."""

import pandas as pd
import plotly.graph_objects as go

from w2vlab.analysis.documents.classification import COMMONEST, Accuracy
from w2vlab.figures.parts.bars import bars_figure
from w2vlab.figures.parts.curves import curves_figure


def accuracy_figure(result: Accuracy) -> go.Figure:
    return bars_figure(
        list(result.table.method),
        {"Accuracy": result.table.accuracy},
        value_title="Held-out accuracy",
        horizontal=True,
        value_range=(0, 1.08),
        number_format=".1%",
        height=220,
    )


def learning_figure(curve: pd.DataFrame) -> go.Figure:
    """The table that `learning_curve` gives, with a line for each method."""
    lines = curve.groupby("method", sort=False)
    return curves_figure(
        {str(method): (points.labelled, points.accuracy) for method, points in lines},
        x_title="Labelled rows",
        y_title="Held-out accuracy",
        log_x=True,
        dashed=[COMMONEST],
        height=420,
    )
