"""GloVe: vectors whose dot products, with a bias for each word, fit the log counts.

    loss = sum over seen pairs of weight(x) * (w . c + b_w + b_c - target(x))^2
           + unseen_weight * sum over unseen pairs of (w . c + b_w + b_c)^2

The biases ride in two extra columns, words as (w, b, 1) and contexts as (c, 1, b), so that the
whole prediction is one dot product.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from w2vlab.options import option
from w2vlab.parallel import cancellable, in_threads
from w2vlab.progress import Progress, part, silent
from w2vlab.text.cooccurrence import count_cooccurrences
from w2vlab.text.corpus import Corpus
from w2vlab.text.stream import chunks, stream_of, vocabulary_size
from w2vlab.training.machine import counting_cost, speedup
from w2vlab.training.method import Cost, Learned, Method
from w2vlab.training.run import Snapshots
from w2vlab.training.settings import (
    AUTOMATIC,
    Settings,
    epochs_option,
    fill_automatic,
    log_interpolate,
)


@dataclass(frozen=True)
class GloveSettings(Settings):
    method = "glove"

    epochs: int = epochs_option()
    unseen_weight: float = option(
        AUTOMATIC,
        "Weight of unseen pairs",
        "How much it matters that two words never meet; at 0, textbook GloVe ignores it.",
        low=0.0,
        high=1.0,
        main=True,
    )
    x_max: float = option(
        10.0, "Full weight from", "Rarer pairs than this count for less.", low=1.0, high=1000.0
    )
    rate: float = option(1.0, "Learning rate", "Scales every step of AdaGrad.", low=0.001, high=2.0)


def adapt(settings: GloveSettings, corpus: Corpus) -> GloveSettings:
    """A small vocabulary gets more epochs, and more weight for the pairs that never meet."""
    size = vocabulary_size(corpus, settings.min_count)
    unseen_weight = round(log_interpolate(size, (2400, 0.05), (12_000, 0.01), (50_000, 0.0004)), 3)
    epochs = round(log_interpolate(size, (200, 100), (3000, 15)))
    return fill_automatic(settings, epochs=epochs, unseen_weight=unseen_weight)


def cost(settings: GloveSettings, corpus: Corpus) -> Cost:
    counting, words, cells = counting_cost(corpus, settings)
    rows = words * (3e-8 + (2e-9 * settings.dim if settings.unseen_weight else 0))
    epoch = 0.0012 + (settings.dim + 15) * (7e-10 * cells + rows) / speedup(settings.threads)
    return Cost(
        counting.seconds + settings.epochs * epoch, counting.bytes + 28 * words * settings.dim
    )


SHARDS = 16
"""Steps in an epoch."""
SETUP = 0.15
"""The share of the time that goes before the first step."""
FIRST_SQUARES = 256.0
"""Where AdaGrad's sums start. It keeps rare words to small steps, which would else overfit."""


def distance_weights(window: int) -> np.ndarray:
    return 1 / np.arange(1, window + 1)


def weight(counts: np.ndarray, x_max: float = 10.0, unseen_weight: float = 0.0) -> np.ndarray:
    """How much a pair's error matters: more with its count, up to x_max."""
    return np.clip((counts / x_max) ** 0.75, unseen_weight, 1)


def target(counts: np.ndarray, unseen_weight: float = 0.0) -> np.ndarray:
    """The log count; of count + 1 if unseen pairs take part, since theirs must be finite."""
    return np.log1p(counts) if unseen_weight else np.log(counts)


@dataclass(frozen=True, eq=False)
class Shard:
    """Some of the seen pairs, in row order."""

    rows: np.ndarray
    targets: csr_array
    weights: np.ndarray
    unseen_weight: float
    share: float
    """How much of the loss on unseen pairs goes with this shard."""


def train(corpus: Corpus, settings: GloveSettings, progress: Progress) -> Learned:
    random = np.random.default_rng(settings.seed)
    shards = _deal_shards(corpus, settings, random, part(progress, 0, SETUP))
    size, dim = shards[0].targets.shape[0], settings.dim
    pairs = max(sum(len(shard.rows) for shard in shards), 1)
    threads = settings.threads if pairs > 500_000 else 0  # a small table is not worth a thread
    tables = (random.random((2, size, dim + 2), np.float32) - 0.5) * (3 / dim)  # words, contexts
    tables[0, :, -1] = tables[1, :, -2] = 1
    # Each word has an unseen pair with nearly every other. Too long a step would overshoot.
    stable = (settings.rate * settings.unseen_weight * size / 10) ** 2
    squares = np.full((2, size), max(FIRST_SQUARES, stable), np.float32)

    def descend(gradients: list[np.ndarray], side: int) -> None:
        """AdaGrad, with one rate for each row: the more it has moved, the less it moves."""
        gradient = gradients[side]
        squares[side] += np.vecdot(gradient, gradient) / dim
        gradient *= (settings.rate / np.sqrt(squares[side]))[:, None]
        tables[side] -= gradient

    def vectors() -> np.ndarray:
        """Words plus contexts, less the mean, which only makes every word seem near every other."""
        both = tables[:, :, :dim].sum(axis=0)
        return both - both.mean(axis=0)

    snapshots = Snapshots(lambda rows: vectors()[:rows], dim)
    snapshots.offer(0)
    losses = []
    for epoch in range(settings.epochs):
        total = 0.0
        for step, number in enumerate(random.permutation(SHARDS), 1):
            done = (epoch + step / SHARDS) / settings.epochs
            waiting = part(progress, *[SETUP + (1 - SETUP) * done] * 2)
            loss, gradients = loss_and_gradients(tables, shards[number], threads, waiting)
            in_threads(partial(descend, gradients), (0, 1), threads)
            total += loss / pairs
            snapshots.add_loss(done, loss, pairs / SHARDS)
            snapshots.offer(done)
            waiting(1, total * SHARDS / step)
        losses.append(total)
    words, contexts = tables[:, :, :dim]
    biases = np.stack([tables[0, :, -2], tables[1, :, -1]])
    history = snapshots.history(losses)
    return Learned(vectors(), words, contexts, history, len(corpus.ids), biases=biases)


def _deal_shards(
    corpus: Corpus, settings: GloveSettings, random: np.random.Generator, progress: Progress
) -> list[Shard]:
    stream = cancellable(lambda: stream_of(corpus, settings.min_count), part(progress, 0, 0))
    distances = distance_weights(settings.window)
    counts = count_cooccurrences(stream, distances, part(progress, 0, 0.7), settings.threads)
    dealt = random.integers(SHARDS, size=counts.nnz, dtype=np.uint8)
    return in_threads(
        lambda number: shard_of(counts, np.flatnonzero(dealt == number), settings, 1 / SHARDS),
        range(SHARDS),
        settings.threads,
        part(progress, 0.7, 1),
    )


def shard_of(counts: csr_array, cells: np.ndarray, settings: GloveSettings, share: float) -> Shard:
    starts = np.searchsorted(cells, counts.indptr).astype(np.int32)
    seen, unseen_weight = counts.data[cells], settings.unseen_weight
    return Shard(
        np.repeat(np.arange(counts.shape[0], dtype=np.int32), np.diff(starts)),
        csr_array((target(seen, unseen_weight), counts.indices[cells], starts), counts.shape),
        weight(seen, settings.x_max, unseen_weight),
        unseen_weight,
        share,
    )


def loss_and_gradients(
    tables: np.ndarray, shard: Shard, threads: int = 1, progress: Progress = silent
) -> tuple[float, list[np.ndarray]]:
    """A shard's loss, and half its gradient for the words and for the contexts."""
    words, contexts = tables
    columns = shard.targets.indices
    scores = np.empty(len(columns), np.float32)

    def score(stretches: np.ndarray) -> None:
        for start, stop in stretches:
            left = words.take(shard.rows[start:stop], axis=0)
            np.vecdot(left, contexts.take(columns[start:stop], axis=0), out=scores[start:stop])

    cache_sized = np.array(list(chunks(len(columns), 100_000 // words.shape[1])))
    in_threads(score, np.array_split(cache_sized, threads or 1), threads, progress)
    errors = scores - shard.targets.data
    # Unseen pairs are all pairs, less the seen ones. Here the seen ones come off.
    slopes = shard.weights * errors - shard.unseen_weight * scores
    loss = float(np.sum(shard.weights * errors**2 - shard.unseen_weight * scores**2))
    pulls = csr_array((slopes, columns, shard.targets.indptr), shard.targets.shape)
    sides = (pulls, contexts), (pulls.T, words)
    gradients = in_threads(lambda side: side[0] @ side[1], sides, threads, progress)
    if all_pairs := shard.unseen_weight * shard.share:
        # The sum of squares over all pairs needs only two small Gram matrices, not a V x V table.
        word_gram, context_gram = tables.mT @ tables
        gradients[0] += words @ (all_pairs * context_gram)
        gradients[1] += contexts @ (all_pairs * word_gram)
        loss += all_pairs * float(np.sum(word_gram * context_gram))
    gradients[0][:, -1] = gradients[1][:, -2] = 0  # the columns of ones stay ones
    return loss, gradients


METHOD = Method(
    label="GloVe",
    summary="Fits dot products to the logarithms of the counts.",
    citation="Pennington, Socher and Manning (2014)",
    settings=GloveSettings,
    adapt=adapt,
    cost=cost,
    train=train,
)
