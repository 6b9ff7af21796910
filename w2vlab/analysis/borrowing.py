"""What came from where, in vectors that were built on other vectors."""

from dataclasses import replace

import numpy as np
import pandas as pd

from w2vlab.analysis.neighbours import neighbours
from w2vlab.arguments import explains_arguments
from w2vlab.arrays import centred
from w2vlab.errors import LabError
from w2vlab.vectors.embedding import Borrowed, Embedding, RunLike, embedding_of, row_of

FEWEST_USES = 30
PEERS = 201
"""A word is judged against this many words of about its frequency."""


def text_alone(embedding: Embedding) -> Embedding:
    """The vectors that the text gives without any that were borrowed."""
    if not (borrowed := embedding.borrowed):
        return embedding
    return _side(embedding, borrowed.text_vectors, _text_counts(embedding))


def borrowed_words(embedding: Embedding | RunLike) -> pd.DataFrame:
    """For each word, how much of it is the text's, and whether the text uses it differently.

    The columns are word, count (in this text), text_share; agreement (the cosine between the text's
    vector and the source's, empty if either has none); usual (that of words of like frequency); and
    different. The words that the text uses most differently come first.
    """
    embedding = embedding_of(embedding)
    borrowed = _borrowed(embedding)
    sides = borrowed.text_vectors, borrowed.source_vectors
    both = sides[0].any(axis=1) & sides[1].any(axis=1)
    table = pd.DataFrame({"word": embedding.words, "count": _text_counts(embedding)})
    table["text_share"] = borrowed.shares.astype(float)
    table.loc[both, "agreement"] = np.vecdot(*(centred(side[both]) for side in sides)).astype(float)
    by_count = table[both].sort_values("count", ascending=False, kind="stable").agreement
    table["usual"] = by_count.rolling(PEERS, min_periods=1, center=True).median()
    # Turning one space onto the other makes even noise agree a little. Where the usual word does
    # no better than that, disagreement says nothing about one word.
    chance = np.sqrt(min(embedding.dim, 100) / both.sum())
    judged = (table["count"] >= FEWEST_USES) & (table.usual > chance + 0.15)
    table["different"] = judged & (table.agreement < table.usual / 2)
    gap = (table.usual - table.agreement).where(judged)
    order = gap.add(table.different * 2).sort_values(ascending=False, kind="stable").index
    return table.loc[order].reset_index(drop=True)


@explains_arguments
def borrowed_neighbours(embedding: Embedding | RunLike, word: str, top: int = 10) -> pd.DataFrame:
    """A word's nearest words in the `blend`, in the `text` alone and in the `source` alone.

    All three are drawn from this model's words. A side that lacks the word has an empty column.
    """
    embedding = embedding_of(embedding)
    borrowed, word = _borrowed(embedding), embedding.words[row_of(embedding, word)]
    sides = {
        "blend": embedding,
        "text": text_alone(embedding),
        "source": _side(embedding, borrowed.source_vectors, embedding.counts),
    }
    lists = {
        name: neighbours(side, word, top).word for name, side in sides.items() if word in side.rows
    }
    return pd.DataFrame(lists, columns=list(sides)).fillna("")


def _borrowed(embedding: Embedding) -> Borrowed:
    if embedding.borrowed is None:
        raise LabError("These vectors were not built on any others. Train with a `start` for that.")
    return embedding.borrowed


def _text_counts(embedding: Embedding) -> np.ndarray | None:
    counts = _borrowed(embedding).text_counts
    return embedding.counts if counts is None else counts[: len(embedding)]


def _side(embedding: Embedding, vectors: np.ndarray, counts: np.ndarray | None) -> Embedding:
    """The words that have one of these vectors, the most frequent first."""
    rows = np.flatnonzero(vectors[: len(embedding)].any(axis=1))
    if counts is not None:
        rows = rows[np.argsort(-counts[rows], kind="stable")]
    return replace(
        embedding,
        words=tuple(embedding.words[row] for row in rows),
        vectors=vectors[rows],
        counts=None if counts is None else counts[rows],
        subwords=None,
        borrowed=None,
    )
