"""How the loss fell."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from w2vlab.arguments import explains_arguments
from w2vlab.figures.parts.curves import curves_figure
from w2vlab.training.run import History

FEWEST_EPOCHS = 5
"""With fewer, a point for each epoch makes no curve, so the loss at each snapshot is drawn."""
_BASELINE = "Knowing only word frequencies"


@explains_arguments
def loss_figure(history: History) -> go.Figure:
    series = {"Training": history.losses, "Held out": history.held_out_losses}
    curves = {
        name: (np.arange(1, len(losses) + 1), np.array(losses))
        for name, losses in series.items()
        if losses
    }
    epochs, first = len(history.losses), 1
    if history.snapshot_losses and epochs < FEWEST_EPOCHS:
        curves["Training"] = (
            epochs * np.array(history.snapshot_times),
            np.array(history.snapshot_losses),
        )
        first = 0
    if history.baseline_loss is not None:
        curves[_BASELINE] = np.array([first, epochs]), np.full(2, history.baseline_loss)
    return curves_figure(curves, x_title="Epoch", y_title="Loss", dashed=[_BASELINE])


def live_loss_figure(points: Sequence[tuple[float, float]]) -> go.Figure:
    """The loss against the share of training done, on an axis that runs to the end."""
    done, losses = np.array(points).T
    figure = curves_figure(
        {"Loss": (100 * done, losses)}, x_title="Training done (%)", y_title="Loss", height=240
    )
    return figure.update_xaxes(range=[0, 100], dtick=10)
