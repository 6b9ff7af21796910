"""Array steps that several layers need."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike


def read_only(values: ArrayLike, dtype: DTypeLike | None = None) -> np.ndarray:
    """A view that cannot be written through, so that a value can be shared and cached."""
    view = np.asarray(values, dtype).view()
    view.flags.writeable = False
    return view


def frozen(values: ArrayLike, dtype: DTypeLike) -> np.ndarray:
    """A read-only array that no one can change: a copy, unless `values` is already such."""
    array: Any = np.asarray(values, dtype)
    owner = array
    while isinstance(owner, np.ndarray) and not owner.flags.writeable:
        owner = owner.base
    return freeze_in_place(array.copy()) if isinstance(owner, np.ndarray) else array


def freeze_in_place(array: np.ndarray) -> np.ndarray:
    """Make a newly made array read-only in place, so that `frozen` need not copy it."""
    owner: Any = array
    while isinstance(owner, np.ndarray):
        owner.flags.writeable = False
        owner = owner.base
    return array


def unit(vectors: np.ndarray) -> np.ndarray:
    """Scale the last axis to length one. A zero vector stays zero."""
    lengths = np.sqrt(np.einsum("...d,...d->...", vectors, vectors))[..., None]
    return vectors / np.where(lengths > 0, lengths, 1)


def centred(vectors: np.ndarray) -> np.ndarray:
    """The rows' directions with their mean direction taken away, at length one again."""
    units = unit(vectors)
    units -= units.mean(axis=0)
    return unit(units)


def ridge(inputs: np.ndarray, outputs: np.ndarray, penalty: float) -> np.ndarray:
    """The matrix M that brings inputs @ M nearest to outputs, by ridge regression.

    `penalty` is relative to the inputs' mean variance.
    """
    gram = (inputs.T @ inputs).astype(np.float64)
    gram += np.eye(len(gram)) * (penalty * gram.diagonal().mean() + 1e-12)
    return np.linalg.solve(gram, inputs.T @ outputs).astype(np.float32)


def procrustes(inputs: np.ndarray, outputs: np.ndarray) -> np.ndarray:
    """The rotation R that brings inputs @ R nearest to outputs (orthogonal Procrustes)."""
    left, _, right = np.linalg.svd(inputs.T @ outputs, full_matrices=False)
    return left @ right


def offsets(lengths: ArrayLike) -> np.ndarray:
    """Where each run starts, then where the last one ends: (2, 3) gives (0, 2, 5)."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def spans(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Every position of the given runs, in order: starts (5, 0), lengths (2, 1) give (5, 6, 0)."""
    bounds = offsets(lengths)
    return np.repeat(starts - bounds[:-1], lengths) + np.arange(bounds[-1])
