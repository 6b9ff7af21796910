"""Which words stand near which, and whether that is more often than chance.

`count_cooccurrences` makes the whole table. For a few words, `contexts_at` is far quicker.
"""

from collections.abc import Sequence
from functools import reduce
from operator import add

import numpy as np
from scipy.sparse import csr_array

from w2vlab.errors import at_least
from w2vlab.parallel import cancellable, default_threads, in_threads
from w2vlab.progress import Progress, part, silent
from w2vlab.text.corpus import Corpus
from w2vlab.text.stream import Stream, chunks, sentence_numbers

PAIRS_AT_ONCE = 1 << 22


def count_cooccurrences(
    stream: Stream,
    weights: Sequence[float] | np.ndarray,
    progress: Progress = silent,
    threads: int | None = None,
    *,
    ordered: bool = False,
) -> csr_array:
    """Counts, (words, words), in which a pair `d` apart adds `weights[d - 1]`.

    They are symmetric, unless `ordered`: then a row counts only the words that follow its own.
    """
    threads = threads or default_threads()
    stretches = list(chunks(len(stream.ids), PAIRS_AT_ONCE // len(weights)))
    tables = in_threads(
        lambda stretch: _count_stretch(stream, np.asarray(weights, np.float32), ordered, *stretch),
        stretches,
        threads,
        part(progress, 0, 0.6),
    )
    while len(tables) > 1:  # adding in pairs touches each count only a few times
        couples = [tables[i : i + 2] for i in range(0, len(tables), 2)]
        tables = in_threads(
            lambda two: reduce(add, two), couples, threads, part(progress, 0.6, 0.6)
        )
    if ordered:
        return tables[0]
    return cancellable(lambda: tables[0] + tables[0].T, part(progress, 0.8, 1))


def _count_stretch(
    stream: Stream, weights: np.ndarray, ordered: bool, start: int, stop: int
) -> csr_array:
    """Count the pairs that begin in a stretch, each once: under its first or commoner word."""
    size, window = len(stream.counts), len(weights)
    ids = stream.ids[start : stop + window]
    sentences = sentence_numbers(stream, start, stop + window)
    # Row, column and distance go into one integer, so that a plain sort groups equal pairs.
    column_bits, distance_bits = size.bit_length(), window.bit_length()
    packed = []
    for distance in range(1, window + 1):
        right = ids[distance : stop - start + distance]
        left = ids[: len(right)]
        if not ordered:
            left, right = np.minimum(left, right), np.maximum(left, right)
        key = left.astype(np.int64) << column_bits | right
        together = sentences[: len(right)] == sentences[distance : distance + len(right)]
        packed.append(key[together] << distance_bits | distance - 1)
    keys = np.concatenate(packed)
    keys.sort()
    values = weights[keys & (1 << distance_bits) - 1]
    keys >>= distance_bits
    firsts = np.flatnonzero(np.append(len(keys) > 0, keys[1:] != keys[:-1]))
    keys = keys[firsts]
    rows = np.searchsorted(keys, np.arange(size + 1) << column_bits).astype(np.int32)
    columns = (keys & (1 << column_bits) - 1).astype(np.int32)
    sums = np.add.reduceat(values, firsts, dtype=np.float64).astype(np.float32)
    return csr_array((sums, columns, rows), shape=(size, size))


def pmi(counts: csr_array, context_power: float = 1.0) -> csr_array:
    """log P(w, c) / (P(w) P(c)) for each pair that was seen.

    P(c) comes from the context totals raised to `context_power`; below 1, that keeps rare
    contexts from scoring high by luck.
    """
    word_totals = counts @ np.ones(counts.shape[1], np.float32)
    context_share = (np.ones(counts.shape[0], np.float32) @ counts) ** context_power
    context_share /= context_share.sum() or 1
    expected = np.repeat(word_totals, np.diff(counts.indptr)) * context_share[counts.indices]
    values = np.log(counts.data / expected, dtype=np.float32)
    return csr_array((values, counts.indices.copy(), counts.indptr.copy()), shape=counts.shape)


def ppmi(counts: csr_array, context_power: float = 1.0) -> csr_array:
    """PMI where it is positive, and zero for pairs that are rarer than chance or unseen."""
    table = pmi(counts, context_power)
    np.maximum(table.data, 0, out=table.data)
    table.eliminate_zeros()
    return table


def both_sides(window: int) -> list[int]:
    """The distances of a window's words from its centre: 2 gives -2, -1, 1, 2."""
    at_least(1, window=window)
    return [*range(-window, 0), *range(1, window + 1)]


def contexts_at(
    text: Corpus | Stream, positions: np.ndarray, distances: Sequence[int], pad: int = -1
) -> np.ndarray:
    """The ids at these distances from each position, (positions, distances).

    A place beyond the position's own sentence holds `pad`.
    """
    sentences = np.searchsorted(text.sentence_starts, positions, side="right")
    starts, ends = text.sentence_starts[sentences - 1], text.sentence_starts[sentences]
    around = np.empty((len(distances), len(positions)), np.int32)
    for row, distance in zip(around, distances, strict=True):
        places = positions + distance
        row[:] = text.ids.take(places, mode="clip")
        row[places < starts if distance < 0 else places >= ends] = pad
    return around.T


def count_contexts(corpus: Corpus, around: np.ndarray) -> np.ndarray:
    return np.bincount(around[around >= 0], minlength=len(corpus.words))


def pair_totals(corpus: Corpus, window: int) -> np.ndarray:
    """In how many pairs each word stands: two windows a use, less what a sentence's ends cut."""
    totals = 2 * window * corpus.counts
    starts, ends = corpus.sentence_starts[:-1], corpus.sentence_starts[1:]
    for inset in range(window):
        long_enough = ends - starts > inset
        starts, ends = starts[long_enough], ends[long_enough]
        for places in (starts + inset, ends - 1 - inset):
            totals -= (window - inset) * np.bincount(corpus.ids[places], minlength=len(totals))
    return totals


def ppmi_rows(counts: np.ndarray, totals: np.ndarray) -> np.ndarray:
    """max(0, log P(context | word) / P(context)) for `counts` of shape (words, vocabulary)."""
    given_word = counts / np.maximum(counts.sum(axis=-1, keepdims=True), 1)
    return np.log(np.maximum(given_word * (totals.sum() / np.maximum(totals, 1)), 1))
