"""From a word as the user typed it to its row or vector."""

import unicodedata
from collections.abc import Iterator, Sequence

import numpy as np

from w2vlab.errors import UnknownWordError
from w2vlab.folding import fold
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.subwords import known_pieces

_SUGGESTIONS = 5


def _spellings(word: str, keep_case: bool) -> Iterator[str]:
    """As typed, then folded as a corpus is, then as a vector file from elsewhere may have it."""
    yield word
    yield (cased := fold(word.strip(), True))
    yield (folded := fold(word.strip(), keep_case))
    for spelling in (cased, folded) if keep_case else (cased, folded, cased.title(), cased.upper()):
        yield "_".join(spelling.split())
        yield unicodedata.normalize("NFD", spelling)
        yield spelling.replace("'", "’")


def find_row(embedding: Embedding, word: str) -> int | None:
    """The word's row, as typed or else folded as the corpus was; None if it has none."""
    for spelling in _spellings(word, embedding.keep_case):
        if (row := embedding.rows.get(spelling)) is not None:
            return row
    return None


def closest(typed: str, words: Sequence[str]) -> tuple[str, ...]:
    """The few words that are fewest edits away; of equals, the earlier ones."""
    from rapidfuzz import distance, process

    edits = max(0, min(len(typed) - 1, 1 + len(typed) // 4, 3))
    found = process.extract(
        typed, words, scorer=distance.OSA.distance, score_cutoff=edits, limit=_SUGGESTIONS
    )
    return tuple(word for word, _, _ in found)


def near_spellings(embedding: Embedding, word: str) -> tuple[str, ...]:
    """The word in another case, then the closest words, frequent ones first."""
    recased = [each for each in _spellings(word, keep_case=False) if each in embedding.rows]
    close = closest(fold(word.strip(), embedding.keep_case), embedding.words)
    return tuple(dict.fromkeys([*recased, *close]))[:_SUGGESTIONS]


def row_of(embedding: Embedding, word: str) -> int:
    """The word's row, or an error that says why it has none."""
    if (row := find_row(embedding, word)) is not None:
        return row
    folded = fold(word.strip(), embedding.keep_case)
    reason = "is not in the vocabulary"
    if seen := embedding.rare.get(folded):
        times = "once" if seen == 1 else f"{seen} times"
        reason = f"was seen {times}; the minimum is {embedding.min_count}"
    raise UnknownWordError(word, reason, near_spellings(embedding, word))


def vector_of(embedding: Embedding, word: str) -> np.ndarray:
    """The word's vector; with subwords, an unseen word gets the sum of its pieces."""
    if embedding.subwords and find_row(embedding, word) is None:
        known, vectors = known_pieces(embedding.subwords, fold(word.strip(), embedding.keep_case))
        if known:
            return vectors.sum(axis=0)
    return embedding.vectors[row_of(embedding, word)]
