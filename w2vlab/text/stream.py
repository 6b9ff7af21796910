"""A corpus as the trainers see it: ids and sentence bounds, with rare words taken out."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from w2vlab.text.arrow import take_runs
from w2vlab.text.corpus import Corpus


@dataclass(frozen=True, eq=False)
class Stream:
    ids: np.ndarray  # (tokens,), int32
    sentence_starts: np.ndarray  # (sentences + 1,), into ids; a sentence may be empty
    counts: np.ndarray  # (vocabulary,), in the whole corpus, most frequent first


def vocabulary_size(corpus: Corpus, min_count: int) -> int:
    return int(np.count_nonzero(corpus.counts >= min_count))


def stream_of(corpus: Corpus, min_count: int) -> Stream:
    """Drop the words seen fewer than `min_count` times; their neighbours close the gap."""
    size = vocabulary_size(corpus, min_count)
    whole = Stream(corpus.ids, corpus.sentence_starts, corpus.counts[:size])
    return keep_words(whole, corpus.ids < size)


def has_pairs(corpus: Corpus, size: int) -> bool:
    """Whether any sentence holds two of the `size` most frequent words."""
    whole = Stream(corpus.ids, corpus.sentence_starts, corpus.counts)
    for start, stop in chunks(len(corpus.ids), 1 << 16):
        stop += 1000  # so that a sentence at the edge is seen whole
        sentences = sentence_numbers(whole, start, stop)[corpus.ids[start:stop] < size]
        if np.any(sentences[1:] == sentences[:-1]):
            return True
    return False


def keep_words(stream: Stream, kept: np.ndarray) -> Stream:
    """The stream with only the positions where `kept` is true."""
    dropped_before = np.searchsorted(np.flatnonzero(~kept), stream.sentence_starts)
    return Stream(stream.ids[kept], stream.sentence_starts - dropped_before, stream.counts)


def keep_sentences(stream: Stream, sentences: np.ndarray) -> Stream:
    return Stream(*take_runs(stream.ids, stream.sentence_starts, sentences), stream.counts)


def sentence_numbers(stream: Stream, start: int, stop: int) -> np.ndarray:
    """For each position from `start` to `stop`, the number of its sentence."""
    stop = min(stop, len(stream.ids))
    if stop <= start:
        return np.zeros(0, np.int32)
    first, last = np.searchsorted(stream.sentence_starts, [start, stop - 1], side="right")
    bounds = stream.sentence_starts[first - 1 : last + 1].clip(start, stop)
    return np.repeat(np.arange(first - 1, first - 2 + len(bounds), dtype=np.int32), np.diff(bounds))


def chunks(size: int, most: int) -> Iterator[tuple[int, int]]:
    """Cut 0..size into even (start, stop) stretches of at most `most`; at least one."""
    return pairwise(np.linspace(0, size, max(-(-size // most), 1) + 1).astype(int).tolist())
