"""Other corpora that might have been collected in place of this one.

The unit that is drawn is the document. Repetition is not evidence, so the copies of a document
are one unit, and a long document is cut into passages with each repeated sentence in only one.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from w2vlab.analysis.documents.copies import original_documents
from w2vlab.errors import LabError
from w2vlab.text.arrow import repeats_of_runs
from w2vlab.text.corpus import Corpus, select_sentences

LARGEST_SHARE = 0.1
"""A document that holds more of the text than this is drawn in passages."""
PASSAGES = 200
LONGEST_PASSAGE = 1000
FEWEST_UNITS = 8


@dataclass(frozen=True, eq=False)
class Units:
    of_sentence: np.ndarray  # (sentences,), from 0 to count - 1
    count: int
    kind: str
    """In words: documents, passages, or documents and passages."""


def units_of(corpus: Corpus) -> Units:
    document = np.repeat(original_documents(corpus), np.diff(corpus.document_starts))
    first = repeats_of_runs(corpus.ids, corpus.sentence_starts)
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
