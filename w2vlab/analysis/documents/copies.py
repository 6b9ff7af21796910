"""Documents that repeat others, and so add no evidence of their own."""

import numpy as np
from scipy.sparse import csr_array

from w2vlab.arrays import read_only, unit
from w2vlab.cache import Cache
from w2vlab.text.arrow import repeats_of_runs
from w2vlab.text.corpus import Corpus

NEAR_COPY = 0.7
"""Two documents are near copies if the sentences they share make up this much of each."""
SAME_WORDING = 0.8
"""The cosine from which two documents' sets of words count as the same."""

_ORIGINALS = Cache(most_results=32, most_bytes=100 << 20)


def original_documents(corpus: Corpus) -> np.ndarray:
    """For each document, the first one of which it is a copy or a near copy; usually itself."""
    if corpus.document_count <= 1:
        return read_only([0])
    return _ORIGINALS.recall(corpus.digest, lambda: read_only(_originals(corpus)))


def _originals(corpus: Corpus) -> np.ndarray:
    bounds, count = corpus.sentence_starts[corpus.document_starts], corpus.document_count
    originals, sizes = repeats_of_runs(corpus.ids, bounds), np.diff(bounds)
    document = np.repeat(np.arange(count), np.diff(corpus.document_starts))
    source = document[repeats_of_runs(corpus.ids, corpus.sentence_starts)]
    taken = source != document
    pairs, which = np.unique((document * count + source)[taken], return_inverse=True)
    shared = np.bincount(which, np.diff(corpus.sentence_starts)[taken])
    copy, original = np.divmod(pairs, count)
    near = shared >= NEAR_COPY * np.maximum(sizes[copy], sizes[original])
    originals[copy[near]] = original[near]
    while (originals != originals[originals]).any():  # Copies of copies.
        originals = originals[originals]
    return originals


def count_matrix(ids: np.ndarray, bounds: np.ndarray, words: int) -> csr_array:
    """How often each run of `ids` between `bounds` uses each word: (runs, words)."""
    parts = np.ones(len(ids), np.float32), ids.copy(), bounds.astype(np.int32)
    counts = csr_array(parts, shape=(len(bounds) - 1, words))
    counts.sum_duplicates()
    return counts


def word_counts(corpus: Corpus) -> csr_array:
    """(documents, words)."""
    bounds = corpus.sentence_starts[corpus.document_starts]
    return count_matrix(corpus.ids, bounds, len(corpus.words))


def rewordings(corpus: Corpus) -> np.ndarray:
    """Which documents have nearly the words of an earlier one, in whatever order or sentences.

    Numbers count for little, as do words that most documents hold, such as a signature.
    The time grows with the square of the number of documents.
    """
    sets, size = word_counts(corpus), corpus.document_count
    weights = np.minimum(np.log((size + 1) / np.bincount(sets.indices)) / 3, 1).astype(np.float32)
    weights[[not any(map(str.isalpha, word)) for word in corpus.words]] *= 0.3
    sets.data = weights[sets.indices]
    sets.data /= np.repeat(np.sqrt(sets.power(2).sum(axis=1)), np.diff(sets.indptr))
    # A random projection keeps cosines well enough to find each document's likeliest original.
    sketch = unit(sets @ np.random.default_rng(0).standard_normal((len(weights), 128), np.float32))
    likeliest = []
    for start in range(0, size, 256):
        cosines = sketch[start : start + 256] @ sketch[: start + 256].T
        cosines[:, start:][np.triu_indices(len(cosines))] = -1
        likeliest.append(cosines.argmax(axis=1))
    earlier = np.concatenate(likeliest)
    return ((sets * sets[earlier]).sum(axis=1) >= SAME_WORDING) & (earlier < np.arange(size))
