"""The textbook skip-gram update for one pair, with every intermediate kept.

The vectors are the rows of one array: the centre word's, its context word's, then each noise
word's. The real trainer does this for thousands of pairs in one matrix product.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, log_expit

from w2vlab.arrays import read_only

WORKED_EXAMPLE = read_only([(1, 0), (0, 1), (0, -1)], float)


@dataclass(frozen=True, eq=False)
class Position:
    """Where the vectors stand, and what the model makes of them there."""

    vectors: np.ndarray  # (2 + noise words, dim)
    scores: np.ndarray  # (1 + noise words,), each against the centre
    sigmoids: np.ndarray  # the model's chance that each pair is real
    labels: np.ndarray  # 1 for the real pair, 0 for noise
    losses: np.ndarray  # each pair's part of the loss
    gradient: np.ndarray  # of the whole loss, shaped like the vectors

    @property
    def loss(self) -> float:
        return float(self.losses.sum())


def assess(vectors: ArrayLike) -> Position:
    """L = -log σ(v·u) - Σ log σ(-v·n), and its gradient as derived by hand."""
    vectors = np.asarray(vectors, float)
    centre, others = vectors[0], vectors[1:]
    labels = (np.arange(len(others)) == 0).astype(float)
    scores = others @ centre
    sigmoids = expit(scores)
    losses = -log_expit(np.where(labels, scores, -scores))
    errors = sigmoids - labels
    gradient = np.vstack([errors @ others, np.outer(errors, centre)])
    return Position(vectors, scores, sigmoids, labels, losses, gradient)


def descend(vectors: ArrayLike, rate: float, steps: int) -> list[Position]:
    """The start, then the position after each step against the gradient."""
    path = [assess(vectors)]
    for _ in range(steps):
        path.append(assess(path[-1].vectors - rate * path[-1].gradient))
    return path


def numerical_gradient(vectors: ArrayLike, shift: float = 1e-5) -> np.ndarray:
    """The slope found with no calculus: move each number both ways and watch the loss."""
    vectors = np.asarray(vectors, float)
    slopes = np.zeros_like(vectors)
    for place in np.ndindex(vectors.shape):
        moved = np.zeros_like(vectors)
        moved[place] = shift
        slopes[place] = (assess(vectors + moved).loss - assess(vectors - moved).loss) / (2 * shift)
    return slopes
