"""t-SNE (van der Maaten and Hinton, 2008), with the exact gradient.

For a few thousand words, exact sums as block matrix products beat a Barnes-Hut tree, cost the
same in 3-D as in 2-D, and can report progress and be cancelled at every step.
"""

import numpy as np
from scipy.sparse import coo_array, csr_array, triu

from w2vlab.analysis.neighbours import neighbour_rows
from w2vlab.analysis.projection import fit_projection, project
from w2vlab.progress import Progress, silent

STEPS, EARLY_STEPS, EXAGGERATION = 400, 100, 12
BLOCK = 256


def tsne(
    units: np.ndarray, dimensions: int = 2, perplexity: float = 30, progress: Progress = silent
) -> np.ndarray:
    """(words, dim) at length one to (words, dimensions). It starts from PCA, so needs no seed."""
    size = len(units)
    points = project(fit_projection(units, dimensions), units)
    if size <= dimensions + 1 or not points.any():
        return points
    affinities = triu(joint_affinities(units, max(1.5, min(perplexity, (size - 1) / 4)))).tocoo()
    points = (points * 1e-4 / points[:, 0].std()).astype(np.float32)
    velocity, gains = np.zeros_like(points), np.ones_like(points)
    for step in range(STEPS):
        progress(step / STEPS, None)
        exaggeration, momentum = (EXAGGERATION, 0.5) if step < EARLY_STEPS else (1, 0.8)
        slope = gradient(points, affinities, exaggeration)
        gains = np.where(slope * velocity < 0, gains + 0.2, gains * 0.8).clip(0.01)
        velocity = momentum * velocity - size / (4 * exaggeration) * gains * slope
        points += velocity
        points -= points.mean(axis=0)
    return points.astype(float)


def joint_affinities(units: np.ndarray, perplexity: float) -> csr_array:
    """p_ij: a Gaussian around each word, as wide as gives it `perplexity` effective neighbours."""
    size = len(units)
    near = neighbour_rows(units, np.arange(size), int(3 * perplexity) + 1)
    distances = np.array(
        [2 - 2 * units[rows] @ each for rows, each in zip(near, units, strict=True)]
    )
    distances -= distances.min(axis=1, keepdims=True)
    log_sharpness = np.zeros((size, 1), np.float32)
    for halving in range(20):
        weights = np.exp(-np.exp(log_sharpness) * distances)
        weights /= weights.sum(axis=1, keepdims=True)
        entropy = -np.sum(weights * np.log(weights + 1e-30), axis=1, keepdims=True)
        log_sharpness += np.where(entropy > np.log(perplexity), 8, -8) / 2**halving
    starts = np.arange(size + 1) * near.shape[1]
    conditional = csr_array((weights.ravel(), near.ravel(), starts), shape=(size, size))
    return (conditional + conditional.T) / (2 * size)


def gradient(points: np.ndarray, affinities: coo_array, exaggeration: float = 1) -> np.ndarray:
    """4 Σ_j (p_ij - w_ij / Z) w_ij (y_i - y_j), with w_ij = 1 / (1 + |y_i - y_j|²).

    `affinities` holds each pair once.
    """
    size, rows, columns = len(points), affinities.row, affinities.col
    ones, squares = np.ones((size, 1), points.dtype), np.sum(points**2, axis=1, keepdims=True)
    lifted = np.hstack([points, ones])

    gaps = points.take(rows, axis=0) - points.take(columns, axis=0)
    strengths = affinities.data / (1 + gaps**2 @ np.ones(points.shape[1], points.dtype))
    springs = coo_array((strengths, (rows, columns)), shape=affinities.shape)
    pull = springs @ lifted + springs.T @ lifted

    # left @ right.T is 1 + |y_i - y_j|². Each block above the diagonal serves its mirror too.
    left, right = np.hstack([-2 * points, 1 + squares, ones]), np.hstack([lifted, squares])
    push, total = np.zeros_like(lifted), -float(size)
    for start in range(0, size, BLOCK):
        here = slice(start, start + BLOCK)
        for other in range(start, size, BLOCK):
            there = slice(other, other + BLOCK)
            kernel = left[here] @ right[there].T
            np.reciprocal(kernel, out=kernel)
            total += float((kernel @ ones[there]).sum()) * (1 if other == start else 2)
            kernel *= kernel
            push[here] += kernel @ lifted[there]
            if other != start:
                push[there] += kernel.T @ lifted[here]
    net = exaggeration * pull - push / total
    return 4 * (net[:, -1:] * points - net[:, :-1])
