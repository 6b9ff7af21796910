"""Single-head scaled dot-product attention (Vaswani et al., 2017), with every step kept."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from w2vlab.arguments import explains_arguments
from w2vlab.errors import LabError
from w2vlab.results import Result


@dataclass(frozen=True, eq=False)
class Attention(Result):
    """Any leading axes are a batch."""

    queries: np.ndarray  # (..., n, dim): what each word looks for
    keys: np.ndarray  # (..., m, dim): what each word offers
    values: np.ndarray  # (..., m, out): what each word hands over
    scores: np.ndarray  # (..., n, m): Q K^T
    scale: float
    scaled: np.ndarray  # (..., n, m): scale * scores + bias
    weights: np.ndarray  # (..., n, m): the softmax of each row
    output: np.ndarray  # (..., n, out): weights V


@explains_arguments
def attend(
    queries: ArrayLike,
    keys: ArrayLike,
    values: ArrayLike,
    scale: float | None = None,
    bias: ArrayLike = 0.0,
) -> Attention:
    """softmax(scale * Q K^T + bias) V. The scale is 1 / sqrt(dim) unless given.

    A bias of minus infinity hides a key. A query that can see no key gets zeros.
    """
    q, k, v = np.asarray(queries), np.asarray(keys), np.asarray(values)
    fit = min(q.ndim, k.ndim, v.ndim) > 1 and k.shape[-2:] == (v.shape[-2], q.shape[-1])
    if not fit or 0 in k.shape[-2:]:
        raise LabError(
            "Attention needs queries (n, dim), keys (m, dim) and values (m, out), with at least "
            f"one key, not shapes {q.shape}, {k.shape} and {v.shape}."
        )
    scale = q.shape[-1] ** -0.5 if scale is None else float(scale)
    scores = q @ k.swapaxes(-1, -2)
    scaled = scale * scores
    scaled = scaled + np.asarray(bias, scaled.dtype)
    highest = scaled.max(axis=-1, keepdims=True)
    shares = np.exp(scaled - np.where(np.isfinite(highest), highest, 0))
    weights = shares / np.maximum(shares.sum(axis=-1, keepdims=True), 1)
    return Attention(q, k, v, scores, scale, scaled, weights, weights @ v)
