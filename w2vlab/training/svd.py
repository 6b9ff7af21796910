"""The leading singular vectors of a large sparse table."""

from collections.abc import Callable
from itertools import pairwise
from operator import matmul

import numpy as np
from scipy.sparse import csr_array

from w2vlab.parallel import cancellable, in_threads
from w2vlab.progress import Progress, part, silent

EXACT_UP_TO = 600
"""A table with no more rows than this is factorised as a dense one."""
BLOCK = 32
CONVERGED = 5.0
"""Searching this many times `rank` directions gives the same vectors from any seed."""

Factors = tuple[np.ndarray, np.ndarray, np.ndarray]
Product = Callable[[csr_array, np.ndarray], np.ndarray]


def truncated_svd(
    table: csr_array,
    rank: int,
    seed: int = 0,
    threads: int = 1,
    progress: Progress = silent,
    *,
    depth: float = CONVERGED,
    product: Product = matmul,
) -> Factors:
    """U (rows, rank), S (rank,) and Vt (rank, columns), whose product is closest to the table.

    U holds the eigenvectors of A Aᵀ, which block Lanczos finds within `depth` x `rank` directions.
    It is written out so that its sparse products share the threads and can be cancelled.
    """
    table = csr_array(table)
    forward = _multiplier(table, product, threads)
    backward = _multiplier(
        cancellable(lambda: table.T.tocsr(), part(progress, 0, 0)), product, threads
    )
    blocks = int(np.ceil(depth * (rank + BLOCK) / BLOCK))
    if table.shape[0] <= max(EXACT_UP_TO, blocks * BLOCK):
        dense = table.toarray().astype(np.float64)
        _, u = cancellable(lambda: _leading(dense @ dense.T, rank), part(progress, 0, 0.9))
    else:
        basis = np.empty((blocks * BLOCK, table.shape[0]), np.float32)  # orthonormal rows
        reduced = np.zeros((len(basis), len(basis)))  # A Aᵀ within that basis
        block = np.random.default_rng(seed).standard_normal((BLOCK, table.shape[0]), np.float32)
        for start in range(0, len(basis), BLOCK):
            stop, waiting = start + BLOCK, part(progress, *[0.9 * start / len(basis)] * 2)
            block = basis[start:stop] = _orthonormal(block, basis[:start])
            block = forward(backward(block.T, waiting), waiting).T
            # In exact arithmetic, a block overlaps only with the two before it.
            recent = slice(max(start - BLOCK, 0), stop)
            reduced[start:stop, recent] = overlap = block @ basis[recent].T
            block = block - overlap @ basis[recent]
        u = basis.T @ _leading(reduced, rank)[1].astype(np.float32)
        del basis
    u = u.astype(table.dtype, copy=False)
    u *= np.where(u.sum(axis=0) < 0, -1, 1).astype(u.dtype)
    vt = backward(u, part(progress, 0.9, 1)).T
    s = np.sqrt(np.einsum("dw,dw->d", vt, vt, dtype=np.float64)).astype(vt.dtype)
    s[s < 1e-5 * s[0]] = 0  # only rounding, in a table of lower rank
    vt /= np.where(s > 0, s, np.inf)[:, None]
    return u, s, vt


def _multiplier(
    table: csr_array, product: Product, threads: int
) -> Callable[[np.ndarray, Progress], np.ndarray]:
    """A function for table @ dense, in which each thread takes a strip of the rows."""
    threads = threads if table.nnz > 200_000 else 0
    cuts = np.searchsorted(table.indptr, np.linspace(0, table.nnz, (threads or 1) + 1)[:-1])
    strips = []
    for first, last in pairwise([*cuts, table.shape[0]]):
        cells, strip = (
            slice(*table.indptr[[first, last]]),
            csr_array((last - first, table.shape[1])),
        )
        strip.data, strip.indices = table.data[cells], table.indices[cells]  # views, not copies
        strip.indptr = table.indptr[first : last + 1] - table.indptr[first]
        strips.append(strip)

    def multiply(dense: np.ndarray, progress: Progress) -> np.ndarray:
        dense = np.ascontiguousarray(dense, table.dtype)
        return np.vstack(in_threads(lambda strip: product(strip, dense), strips, threads, progress))

    return multiply


def _orthonormal(rows: np.ndarray, basis: np.ndarray) -> np.ndarray:
    """Rows that span the same directions, at right angles to each other and to the basis.

    A direction that is only rounding, or that the basis holds already, becomes a row of zeros.
    """

    def whitened(rows: np.ndarray, gram: np.ndarray, least: float) -> np.ndarray:
        squares, turn = _leading(gram, len(rows))
        return (turn / np.sqrt(np.where(squares > least, squares, np.inf))).T.astype("f4") @ rows

    precise = rows.astype(np.float64)
    gram = precise @ precise.T
    rows = whitened(rows, gram, 1e-12 * gram.trace())
    rows -= rows @ basis.T @ basis
    return whitened(rows, rows @ rows.T, 0.01)


def _leading(symmetric: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The largest eigenvalues, and their eigenvectors as columns, from the lower triangle."""
    values, vectors = np.linalg.eigh(symmetric.astype(np.float64))
    return values[::-1][:count], vectors[:, ::-1][:, :count]
