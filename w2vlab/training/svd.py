"""The leading singular vectors of a large sparse table."""

import numpy as np
from scipy.sparse import sparray

from w2vlab.parallel import aside, in_threads
from w2vlab.progress import Progress, part, silent

EXACT_UP_TO = 600
SPARE_COLUMNS = 12
ROUNDS = 4

Factors = tuple[np.ndarray, np.ndarray, np.ndarray]


def truncated_svd(
    table: sparray, rank: int, seed: int = 0, threads: int = 1, progress: Progress = silent
) -> Factors:
    """U (rows, rank), S (rank,) and Vt (rank, columns), whose product is closest to the table.

    A large table takes the randomised method of Halko, Martinsson and Tropp (2011), written out
    here so that its sparse products share the threads and can be cancelled.
    """
    if max(table.shape) <= EXACT_UP_TO:
        u, s, vt = np.linalg.svd(table.toarray(), full_matrices=False)
    else:
        width = min(rank + SPARE_COLUMNS, *table.shape)
        right = np.random.default_rng(seed).standard_normal((table.shape[1], width), np.float32)
        for number in range(ROUNDS):  # each round tilts the columns toward the leading directions
            middle = (number + 0.5) / ROUNDS
            before, after = part(progress, number / ROUNDS, middle), part(progress, middle, middle)
            left, _, _ = _svd_of_product(table, right, threads, before)
            right, s, turn = _svd_of_product(table.T, left, threads, after)
        u, vt = left @ turn.T, right.T
    u, s, vt = u[:, :rank], s[:rank], vt[:rank]
    signs = np.where(u.sum(axis=0) < 0, -1, 1).astype(u.dtype)
    return u * signs, s, vt * signs[:, None]


def _svd_of_product(table: sparray, dense: np.ndarray, threads: int, progress: Progress) -> Factors:
    strips = np.array_split(dense, threads, axis=1)
    products = in_threads(lambda strip: table @ strip, strips, threads, progress)
    return aside(lambda: _thin_svd(np.hstack(products)), part(progress, 1, 1))


def _thin_svd(tall: np.ndarray) -> Factors:
    """The SVD of a tall matrix, from the eigenvectors of its small Gram matrix."""
    squares, turn = np.linalg.eigh((tall.T @ tall).astype(np.float64))
    squares, turn = squares[::-1], turn[:, ::-1].astype(np.float32)
    real = squares > squares[0] * 1e-7  # the rest is rounding, in a table of lower rank
    s = np.sqrt(np.where(real, squares, 0)).astype(np.float32)
    return tall @ (turn / np.where(real, s, np.inf)), s, turn.T
