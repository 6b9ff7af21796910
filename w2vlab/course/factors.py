"""From counts to vectors with no training: one cell's arithmetic, and a table rebuilt by SVD."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from w2vlab.analysis.heatmaps import count_table
from w2vlab.errors import LabError
from w2vlab.text.concordance import id_of
from w2vlab.text.cooccurrence import pair_totals, pmi, ppmi
from w2vlab.text.corpus import Corpus
from w2vlab.training.svd import truncated_svd


@dataclass(frozen=True, eq=False)
class Block:
    """Some rows and columns of a table of counts, at each stage. Totals are the whole table's."""

    words: tuple[str, ...]
    contexts: tuple[str, ...]
    counts: np.ndarray
    word_totals: np.ndarray
    context_totals: np.ndarray
    total: int
    expected: np.ndarray
    """The counts that chance alone would give."""
    pmi: np.ndarray
    """Minus infinity for a pair that never met."""
    ppmi: np.ndarray


def worked_block() -> Block:
    return _block(("cat", "dog"), ("purrs", "barks"), np.array([[2, 0, 0], [0, 2, 0], [0, 0, 0]]))


def corpus_block(
    corpus: Corpus, words: Sequence[str], contexts: Sequence[str], window: int
) -> Block:
    """Plain counts within the window, as on the Heatmaps page."""
    if not (words and contexts):
        raise LabError("Give at least one word and one context.")
    ids = [list(dict.fromkeys(id_of(corpus, word) for word in each)) for each in (words, contexts)]
    words, contexts = ([corpus.words[i] for i in each] for each in ids)
    seen = count_table(corpus, words, contexts, window).to_numpy(np.int64)
    totals = pair_totals(corpus, window)
    counts = np.pad(seen, (0, 1))
    counts[:-1, -1] = totals[ids[0]] - seen.sum(axis=1)
    counts[-1, :-1] = totals[ids[1]] - seen.sum(axis=0)
    counts[-1, -1] = totals.sum() - counts.sum()
    return _block(words, contexts, counts)


def _block(words: Sequence[str], contexts: Sequence[str], counts: np.ndarray) -> Block:
    """The last row and column of `counts` stand for all the other words, to complete the totals."""
    table = csr_array(counts.astype(float))
    seen, total = counts[:-1, :-1], int(counts.sum())
    by_word, by_context = counts.sum(axis=1)[:-1], counts.sum(axis=0)[:-1]
    return Block(
        tuple(words),
        tuple(contexts),
        seen,
        by_word,
        by_context,
        total,
        expected=np.outer(by_word / total, by_context),
        pmi=np.where(seen > 0, pmi(table).toarray()[:-1, :-1], -np.inf),
        ppmi=ppmi(table).toarray()[:-1, :-1].astype(float),
    )


def four_figures(number: float) -> str:
    """Written out, however small or large: 0.00005661."""
    return np.format_float_positional(number, 4, fractional=False, trim="-")


def strongest_cell(block: Block) -> tuple[int, int]:
    row, column = np.unravel_index(block.ppmi.argmax(), block.ppmi.shape)
    return int(row), int(column)


@dataclass(frozen=True, eq=False)
class Rebuilt:
    table: np.ndarray
    vectors: np.ndarray  # (rows, rank), as PPMI + SVD makes them
    kept: float
    """The share of the table's sum of squares that the rebuilt one has."""


def rebuild(table: np.ndarray, rank: int) -> Rebuilt:
    """The closest table that `rank` numbers for each row and each column can give."""
    u, s, vt = truncated_svd(csr_array(table), rank)
    whole = float(np.sum(table**2))
    return Rebuilt((u * s) @ vt, u * np.sqrt(s), float(np.sum(s**2)) / whole if whole else 1.0)
