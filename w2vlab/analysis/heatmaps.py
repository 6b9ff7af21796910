"""Small tables for chosen words: their contexts, their cosines and their raw numbers."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from w2vlab.analysis.neighbours import best_rows, unit_vectors
from w2vlab.arguments import explains_arguments
from w2vlab.errors import LabError
from w2vlab.text.concordance import find_uses, id_of
from w2vlab.text.cooccurrence import both_sides, contexts_at, count_contexts, pair_totals, ppmi_rows
from w2vlab.text.corpus import Corpus
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of, vector_of

MOST_WORDS = 100
USUAL_CONTEXTS = 24


@explains_arguments
def cosine_table(embedding: Embedding | RunLike, words: Sequence[str]) -> pd.DataFrame:
    """Each word's cosine to each other word."""
    embedding = embedding_of(embedding)
    units = unit_vectors(embedding, _checked(words)).astype(float)
    return _table(np.clip(units @ units.T, -1, 1), words, words)


@explains_arguments
def vector_table(embedding: Embedding | RunLike, words: Sequence[str]) -> pd.DataFrame:
    """The vectors as they are, with the dimensions numbered from 1."""
    embedding = embedding_of(embedding)
    vectors = np.array([vector_of(embedding, word) for word in _checked(words)])
    return _table(vectors, words, [str(number + 1) for number in range(embedding.dim)])


@explains_arguments
def count_table(
    corpus: Corpus, words: Sequence[str], contexts: Sequence[str] | None = None, window: int = 5
) -> pd.DataFrame:
    """How often each context stands within `window` places of each word, in one sentence.

    Without `contexts`, those most typical of the words are chosen.
    """
    counts = _count_rows(corpus, words, window)
    contexts = _given_or_typical(contexts, corpus, counts, window)
    return _table(counts[:, _ids(corpus, contexts)], words, contexts)


@explains_arguments
def ppmi_table(
    corpus: Corpus, words: Sequence[str], contexts: Sequence[str] | None = None, window: int = 5
) -> pd.DataFrame:
    """max(0, log P(word, context) / (P(word) P(context))), over the pairs of the whole corpus."""
    counts = _count_rows(corpus, words, window)
    contexts = _given_or_typical(contexts, corpus, counts, window)
    values = ppmi_rows(counts, pair_totals(corpus, window))
    return _table(values[:, _ids(corpus, contexts)], words, contexts)


def typical_contexts(corpus: Corpus, words: Sequence[str], window: int = 5) -> list[str]:
    """About two dozen contexts, each word's most telling ones in turn, so that blocks show."""
    return _given_or_typical(None, corpus, _count_rows(corpus, words, window), window)


def _given_or_typical(
    contexts: Sequence[str] | None, corpus: Corpus, counts: np.ndarray, window: int
) -> list[str]:
    if contexts is not None and len(contexts):
        return _checked(contexts)
    # One meeting gives a rare context a huge PPMI, so the count must back it up.
    seen = np.flatnonzero(counts.any(axis=0))
    if not len(seen):
        return list(corpus.words[:USUAL_CONTEXTS])
    ppmi = ppmi_rows(counts, pair_totals(corpus, window))[:, seen]
    merits = ppmi * np.log(np.maximum(counts[:, seen], 1.01))
    merits += 0.5 * np.minimum(merits, merits.sum(axis=0) - merits)  # shared ones make the blocks
    chosen: list[int] = []
    for row in merits:
        best = best_rows(row, max(1, USUAL_CONTEXTS // len(counts)), exclude=chosen)
        chosen += best[row[best] > 0].tolist()
    return [corpus.words[i] for i in seen[chosen or slice(USUAL_CONTEXTS)]]


def describe_ppmi(table: pd.DataFrame) -> str:
    """The table's strongest cell, in plain text."""
    values = table.to_numpy()
    row, column = np.unravel_index(values.argmax(), values.shape)
    if values[row, column] <= 0:
        return "None of these pairs meets more often than chance."
    ratio = np.exp(values[row, column])
    return (
        f"“{table.columns[column]}” stands near “{table.index[row]}” "
        f"{ratio:,.{int(ratio < 10)}f} times as often as chance would have it."
    )


def describe_cosines(table: pd.DataFrame) -> str:
    """The closest two words of a cosine table, in plain text."""
    rows, columns = np.triu_indices(len(table), 1)
    if not len(rows):
        return "One word has no other to be compared with."
    best = table.to_numpy()[rows, columns].argmax()
    row, column = rows[best], columns[best]
    return (
        f"The closest two are “{table.index[row]}” and “{table.columns[column]}”, "
        f"with a cosine of {table.iat[row, column]:.2f}."
    )


def _checked(words: Sequence[str]) -> list[str]:
    if isinstance(words, str) or not 1 <= len(words) <= MOST_WORDS:
        raise LabError(f"Give a list of from 1 to {MOST_WORDS} words.")
    return list(words)


def _ids(corpus: Corpus, words: Sequence[str]) -> list[int]:
    return [id_of(corpus, word) for word in _checked(words)]


def _table(values: np.ndarray, rows: Sequence[str], columns: Sequence[str]) -> pd.DataFrame:
    return pd.DataFrame(values, pd.Index(list(rows), name="word"), list(columns))


def _count_rows(corpus: Corpus, words: Sequence[str], window: int) -> np.ndarray:
    """These words' rows of the count table, (words, vocabulary)."""
    uses = (find_uses(corpus, word) for word in _checked(words))
    return np.array(
        [
            count_contexts(corpus, contexts_at(corpus, each.positions, both_sides(window)))
            for each in uses
        ]
    )
