"""k-means by cosine. Written out, since importing scikit-learn takes longer than clustering."""

import numpy as np

from w2vlab.arrays import unit

ROUNDS = 30


def k_means(units: np.ndarray, clusters: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Each row's cluster, the largest numbered 0, and the clusters' centres at length one.

    Rows that are all but alike give fewer clusters than were asked for.
    """
    random = np.random.default_rng(seed)
    affordable = np.clip(20_000 // (len(units) * clusters), 2, 10)
    tries = [_centres(units, clusters, random) for _ in range(affordable)]
    centres = max(tries, key=lambda each: (units @ each.T).max(axis=1).sum())
    members = (units @ centres.T).argmax(axis=1)
    sizes = np.bincount(members)
    by_size = np.argsort(-sizes, kind="stable")
    return np.argsort(by_size)[members], centres[by_size[: np.count_nonzero(sizes)]]


def _centres(units: np.ndarray, clusters: int, random: np.random.Generator) -> np.ndarray:
    """One try, from a k-means++ start."""
    centres = units[[random.integers(len(units))]]
    while len(centres) < clusters:
        far = (1 - (units @ centres.T).max(axis=1).astype(float)).clip(0) * units.any(axis=1)
        if far.max() < 1e-5:
            break
        centres = np.vstack([centres, units[random.choice(len(units), p=far / far.sum())]])
    for _ in range(ROUNDS):
        members = np.eye(len(centres), dtype=units.dtype)[(units @ centres.T).argmax(axis=1)]
        before, centres = centres, unit(members.T @ units)
        if np.array_equal(before, centres):
            break
    return centres
