"""Pairs of words that belong together, such as united_states."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from w2vlab.text.corpus import Corpus, by_frequency
from w2vlab.text.words import stop_words_of

LEAST_COUNT = 5
LEAST_SCORE = 0.5
"""Of normalised PMI (Bouma, 2009): 0 for words that meet by chance, 1 if they are never apart."""

_CHUNK = 1 << 22
_CONNECTORS = frozenset(
    "a an and are as at be been but by for from had has have he i in is it not of on or she shall "
    "that the they this to was we were which will with would you".split()
)


def merge_phrases(corpus: Corpus) -> Corpus:
    """Join each such pair with an underscore. Where two overlap, the first wins."""
    size = len(corpus.words)
    pairs = _phrase_pairs(corpus)
    if not len(pairs):
        return corpus
    places = np.concatenate([at[np.isin(keys, pairs)] for at, keys in _adjacent(corpus)])
    # In a run of overlapping pairs, take every second one.
    run_starts = np.where(np.diff(places, prepend=-2) > 1, places, 0)
    places = places[(places - np.maximum.accumulate(run_starts)) % 2 == 0]

    numbers = {word: number for number, word in enumerate(corpus.words)}
    phrases = [f"{corpus.words[key // size]}_{corpus.words[key % size]}" for key in pairs.tolist()]
    phrase_ids = np.array([numbers.setdefault(phrase, len(numbers)) for phrase in phrases])
    ids = corpus.ids.copy()
    ids[places] = phrase_ids[np.searchsorted(pairs, _keys(corpus, places))]
    words, counts, ids = by_frequency(list(numbers), np.delete(ids, places + 1))
    return replace(
        corpus,
        words=words,
        counts=counts,
        ids=ids,
        sentence_starts=corpus.sentence_starts - np.searchsorted(places, corpus.sentence_starts),
        report=replace(corpus.report, phrases_merged=len(places)),
    )


def _phrase_pairs(corpus: Corpus) -> np.ndarray:
    """The sorted keys of the pairs that score high enough."""
    parts = [np.unique(keys, return_counts=True) for _, keys in _adjacent(corpus)]
    keys, inverse = np.unique(np.concatenate([keys for keys, _ in parts]), return_inverse=True)
    together = np.bincount(inverse, np.concatenate([counts for _, counts in parts]))
    first, second = np.divmod(keys, len(corpus.words))
    total = len(corpus.ids)
    pmi = np.log(together * total / corpus.counts[first] / corpus.counts[second])
    scores = pmi / -np.log(together / total)
    return keys[(together >= LEAST_COUNT) & (scores >= LEAST_SCORE) & (first != second)]


def _adjacent(corpus: Corpus) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """In chunks, the places where two likely words meet inside a sentence, and their keys."""
    unwanted = _CONNECTORS | stop_words_of(corpus.settings)
    likely = np.array(
        [word not in unwanted and word.lower() not in _CONNECTORS for word in corpus.words]
    )
    likely = (likely & (corpus.counts >= LEAST_COUNT))[corpus.ids]
    meets = likely[:-1] & likely[1:]
    meets[corpus.sentence_starts[1:-1] - 1] = False
    for start in range(0, len(corpus.ids), _CHUNK):
        places = start + np.flatnonzero(meets[start : start + _CHUNK])
        yield places, _keys(corpus, places)


def _keys(corpus: Corpus, places: np.ndarray) -> np.ndarray:
    return corpus.ids[places].astype(np.int64) * len(corpus.words) + corpus.ids[places + 1]
