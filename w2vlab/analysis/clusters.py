"""k-means on unit vectors, with the clusters in order of size."""

import warnings

import numpy as np

from w2vlab.arrays import unit


def k_means(units: np.ndarray, clusters: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Each row's cluster, the largest numbered 0, and the clusters' centres at length one.

    Rows that are all but alike give fewer clusters than were asked for.
    """
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    tries = int(np.clip(20_000 // (len(units) * clusters), 2, 10))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # of too few different rows
        found = KMeans(min(clusters, len(units)), n_init=tries, random_state=seed)
        members = found.fit_predict(units.round(3))
    sizes = np.bincount(members)
    by_size = np.argsort(-sizes, kind="stable")
    centres = found.cluster_centers_[by_size[: np.count_nonzero(sizes)]]
    return np.argsort(by_size)[members], unit(centres)
