"""The company of a few words, counted from the text: far quicker than the whole pair table."""

import numpy as np

from w2vlab.errors import LabError
from w2vlab.text.concordance import Uses
from w2vlab.text.corpus import Corpus


def distances(window: int) -> np.ndarray:
    """Where a window's words stand: 2 gives -2, -1, 1, 2."""
    if window < 1:
        raise LabError(f"window must be at least 1, not {window}.")
    return np.r_[-window:0, 1 : window + 1]


def contexts_of(corpus: Corpus, uses: Uses, window: int) -> np.ndarray:
    """The ids around each use, (uses, 2 * window), with -1 beyond the sentence."""
    starts, ends = (corpus.sentence_starts[uses.sentences + step] for step in (0, 1))
    steps = distances(window)
    around = np.empty((len(steps), len(uses)), np.int32)
    for row, step in zip(around, steps, strict=True):
        places = uses.positions + step
        row[:] = corpus.ids.take(places, mode="clip")
        row[places < starts if step < 0 else places >= ends] = -1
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
