"""Batches of small matrix products, where word2vec spends half its time."""

import numpy as np
from torch import Tensor

ONE_THREAD = 1 << 18
"""Beyond this many multiplications OpenBLAS starts threads, which would fight with ours."""


def product(left: Tensor, right: Tensor, out: Tensor | None = None) -> Tensor:
    """left @ right. On a CPU it goes through NumPy, which is up to twice as fast at these sizes."""
    if not left.is_cpu:
        return left @ right if out is None else out.copy_(left @ right)
    (batch, rows, inner), columns = left.shape, right.shape[2]
    if out is None:
        out = left.new_empty(batch, rows, columns)
    if rows * inner * columns <= ONE_THREAD:
        np.matmul(left.numpy(), right.numpy(), out=out.numpy())
    else:  # in strips of a few rows
        strips = batch, -1, 8 if rows % 16 else 16
        into = out.numpy().reshape(*strips, columns)
        np.matmul(left.numpy().reshape(*strips, inner), right.numpy()[:, None], out=into)
    return out
