"""The words nearest to a word or a vector, by cosine."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from w2vlab.analysis.word_filter import EVERY_WORD, WordFilter, filter_rows
from w2vlab.arguments import explains_arguments
from w2vlab.arrays import unit
from w2vlab.errors import LabError, at_least
from w2vlab.vectors.embedding import (
    Embedding,
    RunLike,
    embedding_of,
    find_row,
    spelling_of,
    vector_of,
)
from w2vlab.vectors.subwords import known_pieces


def has_vector(embedding: Embedding, word: str) -> bool:
    """Whether the word was seen, or can be put together from subwords."""
    if find_row(embedding, word) is not None:
        return True
    pieces = embedding.subwords
    return bool(pieces and known_pieces(pieces, spelling_of(embedding, word))[0])


def distinct_words(embedding: Embedding, words: Iterable[str]) -> tuple[str, ...]:
    """Each word once, as the vocabulary spells it."""
    if isinstance(words, str):
        raise LabError(f'Give a list of words, not the one text "{words}".')
    return tuple(dict.fromkeys(spelling_of(embedding, word) for word in words))


def unit_vectors(embedding: Embedding, words: Iterable[str]) -> np.ndarray:
    """(words, dim), each of length one. With subwords, the words need not have been seen."""
    vectors = np.array([vector_of(embedding, word) for word in words], np.float32)
    return unit(vectors.reshape(-1, embedding.dim))


def known_rows(embedding: Embedding, words: Iterable[str]) -> list[int]:
    """The distinct rows of those words that have one, in the order given."""
    rows = (find_row(embedding, word) for word in words)
    return list(dict.fromkeys(row for row in rows if row is not None))


def best_rows(scores: np.ndarray, top: int, exclude: Iterable[int] = ()) -> np.ndarray:
    """The rows of the highest scores, best first. A tie goes to the more frequent word."""
    at_least(1, top=top)
    excluded = list(exclude)
    wanted = min(top + len(excluded), len(scores))
    rows = np.flatnonzero(scores >= (np.partition(scores, -wanted)[-wanted] if wanted else 0))
    rows = rows[np.argsort(-scores[rows], kind="stable")]
    return rows[~np.isin(rows, excluded)][:top]


def rank_of(scores: np.ndarray, row: int | None, exclude: list[int]) -> int | None:
    """The row's place in `best_rows`, from 1; None for no row, or an excluded one."""
    if row is None or row in exclude:
        return None
    ahead = scores > scores[row]
    ahead[:row] |= scores[:row] == scores[row]
    ahead[exclude] = False
    return int(ahead.sum()) + 1


def ranking(
    embedding: Embedding,
    scores: np.ndarray,
    top: int,
    exclude: Sequence[int],
    measure: str,
    word_filter: WordFilter = EVERY_WORD,
    asked: Sequence[str] = (),
) -> pd.DataFrame:
    """The best words by one score each, as columns word, `measure` and count."""
    at_least(1, top=top)
    for depth in (100 * top, len(scores) + 1):  # Sorting every word is seldom needed.
        rows = filter_rows(embedding, best_rows(scores, depth, exclude), word_filter, asked, top)
        if len(rows) == top:
            break
    counts = [None] * len(rows) if embedding.counts is None else embedding.counts[rows]
    return pd.DataFrame(
        {
            "word": pd.array([embedding.words[row] for row in rows], "str"),
            measure: scores[rows].astype(float),
            "count": pd.array(counts, "Int64"),
        }
    )


def cosines_to(embedding: Embedding, vector: ArrayLike) -> np.ndarray:
    """Every word's cosine to the vector."""
    # A float64 vector would make NumPy copy the whole table to match it.
    vector = np.asarray(vector, np.float32)
    if vector.shape != (embedding.dim,) or not np.isfinite(vector).all():
        raise LabError(f"The vector must be {embedding.dim} finite numbers, as the words' are.")
    return np.clip(embedding.units @ unit(vector), -1, 1)


@explains_arguments
def nearest(
    embedding: Embedding | RunLike,
    vector: ArrayLike,
    top: int = 10,
    exclude: str | Iterable[str] = (),
    *,
    word_filter: WordFilter = EVERY_WORD,
) -> pd.DataFrame:
    """The words nearest to a vector: word, cosine and count (missing for imported vectors)."""
    embedding = embedding_of(embedding)
    if isinstance(vector, str):
        raise LabError("nearest takes a vector; neighbours takes a word.")
    asked = distinct_words(embedding, [exclude] if isinstance(exclude, str) else exclude)
    cosines, excluded = cosines_to(embedding, vector), known_rows(embedding, asked)
    return ranking(embedding, cosines, top, excluded, "cosine", word_filter, asked)


@explains_arguments
def neighbours(
    embedding: Embedding | RunLike,
    word: str,
    top: int = 10,
    *,
    word_filter: WordFilter = EVERY_WORD,
) -> pd.DataFrame:
    """The word's nearest other words: word, cosine and count (missing for imported vectors)."""
    embedding = embedding_of(embedding)
    vector = vector_of(embedding, word)
    if not vector.any():
        raise LabError(f'"{word}" has a vector of zeros, so no word is nearer than another.')
    return nearest(embedding, vector, top, exclude=[word], word_filter=word_filter)


@explains_arguments
def similarity(embedding: Embedding | RunLike, a: str, b: str) -> float:
    """The cosine of two words' vectors."""
    embedding = embedding_of(embedding)
    first, second = unit_vectors(embedding, [a, b])
    return float(np.clip(first @ second, -1, 1))


def neighbour_rows(units: np.ndarray, queries: np.ndarray, top: int) -> np.ndarray:
    """(queries, top): for each of these rows, the nearest other rows, in no order."""
    top = min(top, len(units) - 1)
    found = []
    for block in np.array_split(queries, len(queries) * len(units) // (1 << 23) + 1):
        distances = -units[block] @ units.T
        distances[np.arange(len(block)), block] = np.inf
        found.append(np.argpartition(distances, top, axis=1)[:, :top])
    return np.vstack(found)


def overlap_shares(lists: np.ndarray, others: np.ndarray) -> np.ndarray:
    """For each row of `lists`, the share of it that the same row of `others` holds too."""
    return (lists[:, :, None] == others[:, None]).any(axis=2).mean(axis=1)
