"""How many senses a word's uses support.

Clustering splits the uses of any word, and how cleanly depends on the text, the model and the
number of uses. So a split is judged against as many uses of its peers: other words of the text.
"""

from collections.abc import Sequence

import numpy as np

from w2vlab.analysis.clusters import k_means
from w2vlab.arrays import unit

PEERS = 99
SAMPLE = 160
"""The most uses of a word that are split at once."""
LEVEL = 0.05
FEWEST_USES = 12
SHRINKAGE = 0.2


def whitening(peers: Sequence[np.ndarray], dim: int) -> np.ndarray:
    """A (dim, dim) map that shrinks the directions in which the uses of any word vary.

    Era, genre and style split every word's uses alike, and would drown a split of meaning.
    """
    spread = np.vstack([np.zeros((1, dim)), *(peer - peer.mean(axis=0) for peer in peers)])
    variances, axes = np.linalg.eigh(spread.T @ spread / len(spread))
    return (axes / np.sqrt(variances + SHRINKAGE * variances.mean() + 1e-4)).astype(np.float32)


def count_senses(
    uses: np.ndarray, peers: Sequence[np.ndarray], most: int, seed: int
) -> tuple[int, float]:
    """The fewest clusters of which none splits more clearly than the peers; and the p-value of one.

    `uses` and each peer are unit vectors, (uses, dim), in random order.
    """
    first = _p_value(uses, peers)
    if not first <= LEVEL:
        return 1, first
    # The word's vector suits no one sense as a peer's suits its own, so each splits a little more
    # easily. A further sense must also be half as clear as the first.
    least = _split_strength(uses) / 2
    for count in range(2, most):
        cluster, _ = k_means(uses, count, seed)
        parts = (uses[cluster == each] for each in range(cluster.max() + 1))
        if not any(
            _split_strength(each) >= least and _p_value(each, peers) <= LEVEL for each in parts
        ):
            return count, first
    return most, first


def _p_value(uses: np.ndarray, peers: Sequence[np.ndarray]) -> float:
    lengths = sorted(map(len, peers))
    size = min(len(uses), lengths[len(lengths) // 4] if peers else 0)
    peers = [peer[:size] for peer in peers if len(peer) >= size]
    if size < FEWEST_USES or 1 / (1 + len(peers)) > LEVEL:
        return float("nan")
    starts = range(0, len(uses) - size + 1, size)[:10]
    own = np.mean([_split_strength(uses[start : start + size]) for start in starts])
    null = np.array([_split_strength(peer) for peer in peers])
    # A peer that stands far out (Tukey's fence) has several senses itself, and is no null.
    lower, upper = np.quantile(null, (0.25, 0.75))
    null = null[null <= upper + 1.5 * (upper - lower)]
    return float((1 + np.sum(null >= own)) / (1 + len(null)))


def _split_strength(uses: np.ndarray) -> float:
    """The distance between a split's two parts, weighed by the variance that it explains.

    The first alone is high for any word with no topic, the second for a topic with two ends.
    """
    side = _halves(uses)
    if side.all() or not side.any():
        return 0.0
    one, other = uses[side].mean(axis=0), uses[~side].mean(axis=0)
    explained = side.var() * np.sum((one - other) ** 2) / max(uses.var(axis=0).sum(), 1e-6)
    return float((1 - unit(one) @ unit(other)) * explained**0.25)


def _halves(uses: np.ndarray) -> np.ndarray:
    """2-means, started from the first principal component, so it needs no seed."""
    centred = uses - uses.mean(axis=0)
    scores = centred @ centred[:8].T
    for _ in range(6):
        scores = centred @ np.linalg.qr(centred.T @ scores)[0]
    side = scores @ np.linalg.eigh(scores.T @ scores)[1][:, -1] > 0
    for _ in range(8):
        if side.all() or not side.any():
            break
        one, other = centred[side].mean(axis=0), centred[~side].mean(axis=0)
        side = centred @ (one - other) > (one @ one - other @ other) / 2
    return side
