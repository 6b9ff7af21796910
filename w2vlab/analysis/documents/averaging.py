"""One vector for a whole text: a weighted average of its words (Arora, Liang and Ma, 2017)."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from scipy.sparse import csr_array

from w2vlab.arrays import offsets, unit
from w2vlab.errors import UnknownWordError
from w2vlab.progress import Progress, silent
from w2vlab.vectors.embedding import Embedding, vector_of

SMOOTHING = 1e-3
"""A word that makes up this share of the text counts half as much as a rare one."""
_CHUNK = 20_000


def rarity_weights(embedding: Embedding) -> np.ndarray:
    """Each word's rarity, from 0 to 1. Without counts, Zipf's law gives them from the rank."""
    counts = embedding.counts
    counts = 1 / np.arange(1, len(embedding) + 1) if counts is None else counts
    return (SMOOTHING / (SMOOTHING + counts / counts.sum())).astype(np.float32)


def average_direction(embedding: Embedding) -> np.ndarray:
    """The direction of an average text. All texts share it, so it is taken away."""
    shares = 1 - rarity_weights(embedding)  # frequency * weight = SMOOTHING * (1 - weight)
    return shares @ embedding.units / shares.sum()


def rows_of(embedding: Embedding, words: Sequence[str]) -> np.ndarray:
    """The row of each word as read, or else in another letter case, or else -1."""
    rows = embedding.rows

    def recased(word: str) -> int:
        return rows.get(word.lower(), rows.get(word.title(), rows.get(word.upper(), -1)))

    return np.array([rows[word] if word in rows else recased(word) for word in words], np.int32)


def word_terms(embedding: Embedding, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """What each word adds to a text's sum: (terms, dim), and each word's row there, or -1.

    With subwords, an unseen word counts as a rare one.
    """
    rows = rows_of(embedding, words)
    known = np.flatnonzero(rows >= 0)
    guessed = {}
    for place in np.flatnonzero(rows < 0).tolist() if embedding.subwords else ():
        with suppress(UnknownWordError):
            guessed[place] = unit(vector_of(embedding, words[place]))
    terms = np.vstack([embedding.units[rows[known]], *guessed.values()])
    terms -= average_direction(embedding)
    terms[: len(known)] *= rarity_weights(embedding)[rows[known], None]
    rows[[*known, *guessed]] = np.arange(len(terms))
    return terms, rows


def text_vectors(
    embedding: Embedding,
    words: Sequence[str],
    ids: np.ndarray,
    bounds: np.ndarray,
    progress: Progress = silent,
) -> np.ndarray:
    """A unit vector for each run of `ids` between `bounds`; zeros where no word has a vector."""
    terms, rows = word_terms(embedding, words)
    vectors = np.zeros((len(bounds) - 1, embedding.dim), np.float32)
    for first in range(0, len(vectors) if len(terms) else 0, _CHUNK):
        progress(first / len(vectors), None)
        some = bounds[first : first + _CHUNK + 1]
        used = rows[ids[some[0] : some[-1]]]
        parts = (used >= 0).astype(np.float32), used.clip(0), some - some[0]
        uses = csr_array(parts, shape=(len(some) - 1, len(terms)))
        vectors[first : first + _CHUNK] = unit(uses @ terms)
    return vectors


def average_words(embedding: Embedding, texts: Sequence[Sequence[str]]) -> np.ndarray:
    """As `text_vectors`, for texts that are lists of words."""
    numbers: dict[str, int] = {}
    ids = [numbers.setdefault(word, len(numbers)) for text in texts for word in text]
    bounds = offsets([len(text) for text in texts])
    return text_vectors(embedding, list(numbers), np.array(ids, np.int32), bounds)
