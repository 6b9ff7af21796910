"""The start from counts: where training begins by default, and how its result is finished.

From random vectors, skip-gram spends a short text on finding what counting shows at once. So both
tables start from an SVD of PPMI, and the result joins what training and counting each found.
"""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from scipy.sparse import csr_array, hstack

from w2vlab.arrays import centred, ridge, unit
from w2vlab.parallel import cancellable, in_threads
from w2vlab.progress import Progress, part
from w2vlab.text.cooccurrence import count_cooccurrences, ppmi
from w2vlab.text.stream import Stream, keep_sentences
from w2vlab.training.device import torch_threads
from w2vlab.training.method import Learned
from w2vlab.training.settings import log_interpolate
from w2vlab.training.svd import truncated_svd
from w2vlab.training.word2vec.sampling import window_weights
from w2vlab.training.word2vec.settings import MOST_COUNTED, Word2vecSettings
from w2vlab.training.word2vec.weights import bag_sums

ADJACENT = 0.7
"""How much the word before and the word after each count, beside the whole window."""
CONTEXTS = 0.3
"""The weight of the context vectors in the result, where the word vectors have 1."""
RARE = 200
"""A word with this many uses is about half signal and half noise."""


class Counted(NamedTuple):
    """The SVD of `ppmi_features`."""

    words: np.ndarray  # (V, D): U
    strengths: np.ndarray  # (D,): S
    contexts: np.ndarray  # (V, D): the rows of V for the window's columns

    def start(self, settings: Word2vecSettings) -> np.ndarray:
        """Word and context vectors side by side, (V, 2D)."""
        words, contexts = (unit(side * self.strengths**0.5) for side in (self.words, self.contexts))
        # Dot products settle at PMI less log(negatives). The weakest column gives them that shift.
        shift = np.sqrt(np.log1p(settings.negatives))
        words[:, -1], contexts[:, -1] = shift, -shift
        if settings.has_subwords:  # A word that began in place would teach its pieces nothing.
            words[:] = 0
        return np.hstack([words, contexts])


def count_vectors(stream: Stream, settings: Word2vecSettings, progress: Progress) -> Counted:
    if (share := MOST_COUNTED / len(stream.ids)) < 1:
        sentences = np.arange(0, len(stream.sentence_starts) - 1.5, 1 / share).astype(np.int64)
        stream = cancellable(partial(keep_sentences, stream, sentences), part(progress, 0, 0))
    table = ppmi_features(stream, settings.window, settings.threads, part(progress, 0, 0.5))
    # Training goes on from here, so the SVD need not converge. It is the same for every seed.
    depth = log_interpolate(stream.counts.sum(), (2e6, 2.0), (1e7, 1.2))
    u, s, vt = truncated_svd(
        table,
        settings.dim,
        0,
        settings.threads,
        part(progress, 0.5, 1),
        depth=depth,
        product=_times,
    )
    return Counted(u, s, vt.T[: len(u)].copy())


def ppmi_features(stream: Stream, window: int, threads: int, progress: Progress) -> csr_array:
    """Each word's PPMI with the words in its window, just after it and just before it: (V, 3V).

    The window tells a word's topic. The adjacent words tell its kind, which takes far less text.
    """
    weights = np.append(0.3, window_weights(window)[:-1])  # the adjacent have columns of their own
    around = count_cooccurrences(stream, weights, part(progress, 0, 0.7), threads)
    after = count_cooccurrences(stream, [1], part(progress, 0.7, 0.8), threads, ordered=True)

    def scored(weighted: tuple[float, csr_array]) -> csr_array:
        table = ppmi(weighted[1].tocsr(), context_power=0.75)
        table.data = weighted[0] * table.data**1.4  # a faint association is mostly chance
        return table

    def joined() -> csr_array:
        table = hstack(parts, format="csr")
        parts.clear()
        # Frequent words fill more cells. Halfway to equal lengths, rare words shape the SVD too.
        squares = csr_array((table.data**2, table.indices, table.indptr), table.shape).sum(axis=1)
        table.data *= np.repeat((squares + 1e-6) ** -0.25, np.diff(table.indptr))
        return table

    counts = (1.0, around), (ADJACENT, after), (ADJACENT, after.T)
    parts = in_threads(scored, counts, threads, part(progress, 0.8, 0.9))
    del around, after, counts  # to lower the peak of memory
    return cancellable(joined, part(progress, 0.9, 1))


def fused(
    learned: Learned, counted: Counted, counts: np.ndarray, settings: Word2vecSettings
) -> Learned:
    """Join word, context and count vectors side by side, and keep the principal components.

    Each has noise of its own, which the others average out. The counts matter less as a text grows.
    """
    tokens, dim = counts.sum(), settings.dim
    weights = np.array(
        [1, CONTEXTS, log_interpolate(tokens, (1e6, 1.3), (1e7, 0.3), (1e8, 0.1))], np.float32
    )
    weights[2] *= 0.4 if settings.has_subwords else 1
    tables = learned.word_vectors, learned.context_vectors, counted.words * counted.strengths**0.8
    joined = np.empty((len(counts), 3 * dim + 1), np.float32)

    def place(i: int) -> None:
        np.multiply(centred(tables[i]), weights[i], out=joined[:, i * dim : (i + 1) * dim])

    in_threads(place, range(3), settings.threads)
    # Noise pulls a rare word's cosines towards zero. Plain skip-gram makes up for that, since its
    # rare words share a direction, and the last column gives it back. On a short text nearly all
    # words are rare, and it would only crowd them together.
    shared = np.interp(np.log10(tokens), (5.8, 6.3, 6.7), (0, 0.35, 0.8)) * np.linalg.norm(weights)
    joined[:, -1] = shared * np.sqrt(RARE / (RARE + counts))
    sample = joined[:: len(joined) // 20_000 + 1].copy()
    _, components = np.linalg.eigh(sample.T @ sample)
    vectors = joined @ np.ascontiguousarray(components[:, : -dim - 1 : -1])
    if subwords := learned.subwords:
        # An unseen word has only its pieces, so they follow the words into the new space.
        turn = ridge(learned.word_vectors, vectors, penalty=1e-3)
        subwords = replace(subwords, vectors=subwords.vectors @ turn)
    return replace(learned, vectors=vectors, subwords=subwords)


def _times(table: csr_array, dense: np.ndarray) -> np.ndarray:
    """table @ dense as weighted bags of rows, which is several times as fast as SciPy's product."""
    with torch_threads(1):
        rows = torch.from_numpy(dense)
        return bag_sums(rows, table.indices, table.indptr[:-1], table.data).numpy()
