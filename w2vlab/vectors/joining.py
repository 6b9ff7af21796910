"""One set of word vectors from the token tables of one or more language models."""

import unicodedata
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from w2vlab.arrays import freeze_in_place, unit
from w2vlab.vectors.embedding import Embedding
from w2vlab.words.normalise import normalise

DIM = 300
_COMMON_DIRECTIONS = 2
"""A table's leading components mostly say how frequent a token is (Mu and Viswanath, 2018)."""
_FRAGMENT_SCORE = 0.55


def word_table(rows: dict[str, int], table: np.ndarray) -> Embedding:
    """The tokens that are words, in lower case, with what all their vectors share taken out."""
    kept: dict[str, int] = {}
    for token, row in rows.items():
        if _is_word(token):
            kept.setdefault(normalise(token), row)  # Of two spellings, the commoner comes first.
    vectors = unit(table[list(kept.values())].astype(np.float32, copy=False))
    vectors -= vectors.mean(axis=0)
    axes = _components(vectors.T @ vectors)[:, _COMMON_DIRECTIONS:]
    return Embedding(tuple(kept), freeze_in_place(unit(vectors @ axes[:, : DIM + 100])))


def without_fragments(table: Embedding, known: Embedding) -> Embedding:
    """Drop English tokens such as "refriger", which only ever start a word.

    Of those that neither a dictionary nor the `known` words have, some are names. Their vectors
    tell which: a regression learns that from the ones that begin a longer token, against known
    words that begin no other.
    """
    from simplemma import is_known as in_dictionary

    begins = {first for first, second in pairwise(sorted(table.words)) if second.startswith(first)}
    is_start = np.array([word in begins for word in table.words])
    is_known = np.array(
        [w in known.rows or (len(w) > 3 and in_dictionary(w, "en")) for w in table.words]
    )
    fragments, words = is_start & ~is_known, is_known & ~is_start
    if not fragments.any():
        return table
    weights = (fragments * words.sum() / fragments.sum() + words).astype(np.float32)
    features = np.column_stack([table.vectors, np.ones(len(table), np.float32)])
    weighted = features.T * weights
    scores = features @ _ridge(weighted @ features, weighted @ fragments)
    scores[-len(table) // 100 :] = np.inf  # The rarest are debris that the model hardly saw.
    kept = np.flatnonzero(is_known | (scores < _FRAGMENT_SCORE))
    return Embedding(tuple(table.words[row] for row in kept), table.vectors[kept])


def joined(tables: Sequence[Embedding]) -> Embedding:
    """Set the tables side by side, and keep the leading principal components.

    A word that only some tables have is placed by a regression from those, fitted on the words
    that all have. Tokenizers list frequent tokens first, so the words are ordered by mean row.
    """
    words = list(dict.fromkeys(word for table in tables for word in table.words))
    words.sort(key=lambda word: _mean_row(word, tables))
    rows = np.array([[table.rows.get(word, -1) for table in tables] for word in words])
    present = rows >= 0  # (words, tables)
    wide = np.hstack([table.vectors[rows[:, i]] for i, table in enumerate(tables)])
    shared = wide[present.all(axis=1)]
    gram = shared.T @ shared
    targets = gram @ _components(gram)[:, :DIM]
    vectors = np.empty((len(words), targets.shape[1]), np.float32)
    for pattern in np.unique(present, axis=0):
        columns = np.repeat(pattern, [table.dim for table in tables])
        these = (present == pattern).all(axis=1)
        mapping = _ridge(gram[np.ix_(columns, columns)], targets[columns])
        vectors[these] = wide[these].compress(columns, axis=1) @ mapping
    return Embedding(tuple(words), freeze_in_place(unit(vectors)))


def _is_word(token: str) -> bool:
    """Not punctuation, nor a name from program code such as setTextColor."""
    letters = token.isalnum() or all(unicodedata.category(each)[0] in "LM" for each in token)
    return letters and not (token[0].islower() and token != token.lower())


def _mean_row(word: str, tables: Sequence[Embedding]) -> float:
    rows = [table.rows.get(word, len(table)) for table in tables]
    # A tokenizer may list single characters first, however rare they are.
    return 2 * max(rows) if len(word) == 1 else sum(rows) / len(rows)


def _components(gram: np.ndarray) -> np.ndarray:
    """Principal axes as columns, largest first, signed alike on every machine."""
    axes = np.linalg.eigh(gram.astype(np.float64))[1][:, ::-1]
    signs = np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(len(axes))])
    return (axes * signs).astype(np.float32)


def _ridge(gram: np.ndarray, targets: np.ndarray) -> np.ndarray:
    return np.linalg.solve(gram + np.eye(len(gram)), targets).astype(np.float32)
