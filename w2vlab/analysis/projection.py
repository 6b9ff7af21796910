"""Principal components: the flat view of some vectors that keeps most of their spread."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True, eq=False)
class Projection:
    mean: np.ndarray  # (dim,)
    axes: np.ndarray  # (components, dim), at right angles; zero where the data has no more
    explained: np.ndarray  # (components,), each one's share of the variance


def fit_projection(vectors: ArrayLike, components: int = 2) -> Projection:
    """PCA of (words, dim), facing the same way from run to run.

    Each run leaves the space turned differently, so a component's sign cannot be read from
    its own numbers. It is read from the words: earlier rows lie on the positive side.
    """
    vectors = np.asarray(vectors, np.float64)
    mean = vectors.mean(axis=0)
    centred = vectors - mean
    if len(centred) > centred.shape[1]:
        _, variances, directions = np.linalg.svd(centred.T @ centred, hermitian=True)
    else:
        _, lengths, directions = np.linalg.svd(centred, full_matrices=False)
        variances = lengths**2
    found = np.count_nonzero(variances[:components] > 1e-12 * np.sum(vectors**2))
    axes, explained = np.zeros((components, len(mean))), np.zeros(components)
    axes[:found], explained[:found] = directions[:found], variances[:found] / (variances.sum() or 1)
    earliness = 1 / np.sqrt(np.arange(1, len(centred) + 1))
    axes[earliness @ centred @ axes.T < 0] *= -1
    return Projection(mean, axes, explained)


def project(projection: Projection, vectors: ArrayLike) -> np.ndarray:
    """(..., dim) to (..., components). The vectors need not be those it was fitted on."""
    return (np.asarray(vectors) - projection.mean) @ projection.axes.T


def component_titles(projection: Projection) -> list[str]:
    """A title for each axis of a figure."""
    return [
        f"Component {number} ({share:.0%} of the variance)"
        for number, share in enumerate(projection.explained, 1)
    ]
