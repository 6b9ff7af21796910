"""The negative-sampling loss of a batch of blocks, and its gradient by hand.

    loss = - sum over real pairs  (i, j) of pairs[i, j] * log sigmoid( w_i . c_j)
           - sum over noise words (i, k) of against[i]  * log sigmoid(-w_i . n_k)

An objective overwrites each vector with its downhill direction, minus the gradient. The vectors
are the step's own copy, and reusing their memory keeps the step within the processor's cache.

Shapes: B blocks of L words; G groups of blocks, each with K noise words; D dimensions.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import softplus


class Vectors(NamedTuple):
    text: Tensor  # (B, L, 2, D): each word of each block, as a word and as a context
    noise: Tensor  # (G, K, D): noise words, as contexts


class Loss(NamedTuple):
    total: float = 0.0
    pairs: float = 0.0
    """The summed weight of the real pairs; 0 if the loss was not measured."""


Objective = Callable[[Vectors, Tensor, int, bool], Loss]


def skipgram(vectors: Vectors, pairs: Tensor, negatives: int, measure: bool) -> Loss:
    """Each word predicts the others in its block, as weighted by `pairs`, (B, L, L)."""
    words, contexts = vectors.text.unbind(2)
    return _negative_sampling(words, contexts, vectors.noise, pairs, negatives, measure)


def cbow(vectors: Vectors, pairs: Tensor, negatives: int, measure: bool) -> Loss:
    """Each position makes one pair: the weighted mean of its window, and its own word."""
    words, contexts = vectors.text.unbind(2)
    totals = pairs.sum(-1, keepdim=True)  # (B, L, 1)
    mixing = pairs / totals.clamp(min=1e-9)
    means = product(mixing, words)
    own = torch.diag_embed(totals.sign().squeeze(-1))
    loss = _negative_sampling(means, contexts, vectors.noise, own, negatives, measure)
    product(mixing.mT, means, out=words)  # each mean's direction goes back to its words
    return loss


def _negative_sampling(
    words: Tensor, contexts: Tensor, noise: Tensor, pairs: Tensor, negatives: int, measure: bool
) -> Loss:
    groups, draws, dim = noise.shape
    grouped = words.view(groups, -1, dim)  # (G, words in a group, D)
    # Every real pair is owed `negatives` noise words; the K draws share that debt evenly.
    against = pairs.sum(-1).view(groups, -1, 1).mul_(negatives / draws)

    real_scores = product(words, contexts.mT)  # (B, L, L)
    noise_scores = product(grouped, noise.mT)  # (G, words in a group, K)
    loss = Loss()
    if measure:
        total = (pairs * softplus(-real_scores)).sum() + (against * softplus(noise_scores)).sum()
        loss = Loss(total.item(), pairs.sum().item())

    pull = real_scores.neg_().sigmoid_().mul_(pairs)  # 1 - sigmoid(w . c) draws a pair together
    push = noise_scores.sigmoid_().mul_(against.neg_())  # sigmoid(w . n) drives noise away

    # Nothing is overwritten before its last use. Note that `grouped` is `words`, regrouped.
    toward_contexts = product(pull, contexts)
    for_noise = product(push.mT, grouped)
    product(pull.mT, words, out=contexts)  # a context moves toward its words
    product(push, noise, out=grouped)  # a word moves away from its noise words,
    words += toward_contexts  # and toward its contexts
    noise.copy_(for_noise)  # a noise word moves away from its words
    return loss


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
