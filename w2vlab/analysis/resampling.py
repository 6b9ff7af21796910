"""Other corpora that might have been collected in place of this one.

The unit that is drawn is the document. Repetition is not evidence, so the copies of a document
are one unit, and a long document is cut into passages with each repeated sentence in only one.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow as pa

from w2vlab.arrays import read_only
from w2vlab.errors import LabError
from w2vlab.text.corpus import Corpus, select_sentences

LARGEST_SHARE = 0.1
"""A document that holds more of the text than this is drawn in passages."""
PASSAGES = 200
LONGEST_PASSAGE = 1000
FEWEST_UNITS = 8
NEAR_COPY = 0.7
"""Two documents are near copies if the sentences they share make up this much of each."""

_ORIGINALS: WeakKeyDictionary[Corpus, np.ndarray] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Units:
    of_sentence: np.ndarray  # (sentences,), from 0 to count - 1
    count: int
    kind: str
    """In words: documents, passages, or documents and passages."""


def first_copies(corpus: Corpus, bounds: np.ndarray) -> np.ndarray:
    """For each stretch of ids between `bounds`, the first stretch that has the same words."""
    buffers = [None, pa.py_buffer(bounds * 4), pa.py_buffer(np.ascontiguousarray(corpus.ids))]
    stretches = pa.Array.from_buffers(pa.large_binary(), len(bounds) - 1, buffers)
    codes = stretches.dictionary_encode().indices.to_numpy()
    return np.unique(codes, return_index=True)[1][codes]


def original_documents(corpus: Corpus) -> np.ndarray:
    """For each document, the first one of which it is a copy or a near copy; usually itself."""
    if corpus not in _ORIGINALS:
        _ORIGINALS[corpus] = read_only(_originals(corpus) if corpus.document_count > 1 else [0])
    return _ORIGINALS[corpus]


def _originals(corpus: Corpus) -> np.ndarray:
    bounds, count = corpus.sentence_starts[corpus.document_starts], corpus.document_count
    originals, sizes = first_copies(corpus, bounds), np.diff(bounds)
    document = np.repeat(np.arange(count), np.diff(corpus.document_starts))
    source = document[first_copies(corpus, corpus.sentence_starts)]
    taken = source != document
    pairs, which = np.unique((document * count + source)[taken], return_inverse=True)
    shared = np.bincount(which, np.diff(corpus.sentence_starts)[taken])
    copy, original = np.divmod(pairs, count)
    near = shared >= NEAR_COPY * np.maximum(sizes[copy], sizes[original])
    originals[copy[near]] = original[near]
    while (originals != originals[originals]).any():  # Copies of copies.
        originals = originals[originals]
    return originals


def units_of(corpus: Corpus) -> Units:
    document = np.repeat(original_documents(corpus), np.diff(corpus.document_starts))
    first = first_copies(corpus, corpus.sentence_starts)
    fresh = np.diff(corpus.sentence_starts) * (first == np.arange(len(first)))
    long = (np.bincount(document, fresh) > LARGEST_SHARE * fresh.sum())[document]
    units = document.copy()
    if long.any():
        size = min(LONGEST_PASSAGE, max(1, fresh.sum() // PASSAGES))
        units[long] = corpus.document_count + _passages(corpus, long, document, first, size)
    kind = "passages" if long.all() else "documents and passages" if long.any() else "documents"
    distinct, units = np.unique(units, return_inverse=True)
    if len(distinct) < FEWEST_UNITS:
        raise LabError(
            f"There is too little text to resample: {len(distinct)} different {kind}, "
            f"and it takes at least {FEWEST_UNITS}."
        )
    return Units(units, len(distinct), kind)


def _passages(
    corpus: Corpus, long: np.ndarray, document: np.ndarray, first: np.ndarray, size: int
) -> np.ndarray:
    """A passage number for each sentence of the long documents."""
    _, earliest, same = np.unique(first[long], return_index=True, return_inverse=True)
    kept = np.flatnonzero(long)[np.sort(earliest)]
    lengths = np.diff(corpus.sentence_starts)[kept]
    cuts = np.diff((np.cumsum(lengths) - lengths) // size) > 0
    # Neighbouring sentences that recur together are one pasted text, so they stay together.
    copies = np.bincount(first)
    usual, copies = np.median(copies[copies > 0]), copies[first[kept]]
    cuts &= (copies[1:] != copies[:-1]) | (copies[1:] <= usual)
    cuts |= np.diff(document[kept]) != 0
    return np.append(0, np.cumsum(cuts))[np.argsort(np.argsort(earliest))][same]


def draw_counts(units: int, runs: int, random: np.random.Generator) -> np.ndarray:
    """How often each unit comes in each run, (runs, units): a balanced bootstrap.

    An ordinary bootstrap takes a unit Poisson(1) times, so by luck one unit in five is in eight
    or more of ten runs. Here every unit gets the same quantiles of that distribution, in its own
    order: of ten runs it misses exactly four, and what rests on it alone cannot score above six.
    """
    cumulative = np.cumsum([1 / math.e / math.factorial(times) for times in range(12)])
    quantiles = np.searchsorted(cumulative, (np.arange(runs) + 0.5) / runs).astype(np.int8)
    return random.permuted(np.repeat(quantiles[:, None], units, axis=1), axis=0)


def resamples(corpus: Corpus, units: Units, runs: int, seed: int = 0) -> Iterator[Corpus]:
    random = np.random.default_rng(seed)
    for times in draw_counts(units.count, runs, random):
        drawn = times[units.of_sentence]
        # Second copies follow all the first ones, so that no sentence is trained twice in a row.
        copies = [np.flatnonzero(drawn > copy) for copy in range(max(1, times.max()))]
        yield select_sentences(corpus, np.concatenate(copies))
