"""Every word's distance between two sides, for the true split and for shuffled ones at once."""

import numpy as np

from w2vlab.arrays import unit
from w2vlab.progress import Progress
from w2vlab.text.cooccurrence import count_cooccurrences
from w2vlab.text.corpus import Corpus, count_ids
from w2vlab.text.stream import Stream, keep_sentences
from w2vlab.trust.change.uses import WINDOW
from w2vlab.vectors.embedding import Embedding


def context_vectors(embedding: Embedding, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """What each word adds to a sum, (words, dim + 1) with its weight last; and the sides' drift."""
    shares = counts / counts.sum(axis=1, keepdims=True)
    # Very common words say little. In a tiny vocabulary all words are common, and weigh the same.
    weights = 1e-3 / (1e-3 + shares.mean(axis=0))
    masses = shares * weights
    first, second = masses / masses.sum(axis=1, keepdims=True) @ embedding.units
    centred = embedding.units - (first + second) / 2
    contexts = np.column_stack([centred * weights[:, None], weights])
    return contexts.astype(np.float32), unit(first - second).astype(np.float32)


def context_sums(
    corpus: Corpus, groups: np.ndarray, tested: np.ndarray, contexts: np.ndarray, progress: Progress
) -> tuple[np.ndarray, np.ndarray]:
    """The sum of `contexts` around each word in each group, (words, groups, dim + 1); its uses."""
    sums = np.empty((len(tested), groups.max() + 1, contexts.shape[1]), np.float32)
    uses = np.empty(sums.shape[:2], np.float32)
    stream = Stream(corpus.ids, corpus.sentence_starts, corpus.counts)
    for group in range(sums.shape[1]):
        text = keep_sentences(stream, np.flatnonzero(groups == group))
        pairs = count_cooccurrences(text, np.ones(WINDOW))
        sums[:, group] = pairs[tested][:, : len(contexts)] @ contexts
        uses[:, group] = count_ids(text.ids, len(corpus.words))[tested]
        progress((group + 1) / sums.shape[1], None)
    return sums, uses


def measure_splits(
    sums: np.ndarray, weights: np.ndarray, splits: np.ndarray, progress: Progress
) -> np.ndarray:
    measured = []
    for start in range(0, len(sums), 32):
        measured.append(_measure(sums[start : start + 32], weights[start : start + 32], splits))
        progress(start / len(sums), None)
    return np.concatenate(measured, axis=1)


def _measure(sums: np.ndarray, weights: np.ndarray, splits: np.ndarray) -> np.ndarray:
    """Distance, noise and spread, (3, words, splits), for `splits` of shape (groups, splits).

    All are quadratic in the sums, so each word's dot products between groups serve every split.
    """
    dots = sums @ sums.mT  # (words, groups, groups)
    own, weight = np.einsum("wgg->wg", dots)[..., None], weights[..., None]
    shares, with_means, squares, noises, spreads = [], [], [], [], []
    for side in np.array([splits, ~splits], sums.dtype):
        total = np.maximum(weights @ side, 1e-9)[:, None]
        share = side / total  # The side's mean is the sum of share x sums.
        with_mean = dots @ share  # (words, groups, splits)
        square = (share * with_mean).sum(axis=1, keepdims=True)
        # The jackknife: leaving out a group moves the mean by its residual / the remaining weight.
        residuals = own - 2 * weight * with_mean + weight**2 * square
        noises.append((side * residuals / np.maximum(total - weight, 1e-9) ** 2).sum(axis=1))
        spreads.append(total[:, 0] ** 2 / np.maximum(weights**2 @ side, 1e-9))
        shares.append(share)
        with_means.append(with_mean)
        squares.append(square[:, 0])
    scale = np.maximum(squares[0] + squares[1], 1e-12)
    distance = np.maximum(scale - 2 * (shares[0] * with_means[1]).sum(axis=1), 0) / scale
    # Where all of a word's uses are alike there is no noise, and rounding must not pass for change.
    noise = np.maximum((noises[0] + noises[1]) / scale, 1e-4)
    return np.array([distance, noise, np.minimum(*spreads)], np.float32)
