"""From a word as the user typed it to its row or vector."""

from difflib import get_close_matches

import numpy as np

from w2vlab.errors import UnknownWordError
from w2vlab.folding import fold
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.subwords import known_pieces


def find_row(embedding: Embedding, word: str) -> int | None:
    """The word's row, as typed or else folded as the corpus was; None if it has none."""
    for spelling in (word, fold(word.strip(), True), fold(word.strip(), embedding.keep_case)):
        if (row := embedding.rows.get(spelling)) is not None:
            return row
    return None


def row_of(embedding: Embedding, word: str) -> int:
    """The word's row, or an error that says why it has none."""
    if (row := find_row(embedding, word)) is not None:
        return row
    folded = fold(word.strip(), embedding.keep_case)
    reason = "is not in the vocabulary"
    if seen := embedding.rare.get(folded):
        times = "once" if seen == 1 else f"{seen} times"
        reason = f"was seen {times}; the minimum is {embedding.min_count}"
    near = get_close_matches(folded, embedding.words[:50_000], n=5, cutoff=0.7)
    raise UnknownWordError(word, reason, tuple(near))


def vector_of(embedding: Embedding, word: str) -> np.ndarray:
    """The word's vector; with subwords, an unseen word gets the sum of its pieces."""
    if embedding.subwords and find_row(embedding, word) is None:
        known, vectors = known_pieces(embedding.subwords, fold(word.strip(), embedding.keep_case))
        if known:
            return vectors.sum(axis=0)
    return embedding.vectors[row_of(embedding, word)]
