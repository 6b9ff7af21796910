"""Two sets of vectors side by side. Their axes mean nothing to each other, but their words do."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd

from w2vlab.analysis.neighbours import (
    cosines_to,
    known_rows,
    neighbour_rows,
    neighbours,
    overlap_shares,
    rank_of,
    unit_vectors,
)
from w2vlab.analysis.projection import Projection, fit_projection, project
from w2vlab.arguments import explains_arguments
from w2vlab.arrays import procrustes, unit
from w2vlab.errors import LabError, at_least
from w2vlab.results import Result
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of, find_row, vector_of

CANDIDATES = 10_000
ANCHORS = 5000


@dataclass(frozen=True, eq=False)
class AlignedMap(Result):
    words: tuple[str, ...]
    points: np.ndarray  # (2 models, words, 2)
    cosines: np.ndarray
    """For each word, the cosine between its two aligned vectors in the full space."""
    projection: Projection

    def _table(self) -> pd.DataFrame:
        return pd.DataFrame({"word": self.words, "cosine": self.cosines})


def shared_rows(first: Embedding, second: Embedding, most: int) -> np.ndarray:
    """(2, words): where the most frequent words that both have are in each."""
    pairs = ((row, second.rows.get(word)) for row, word in enumerate(first.words))
    rows = list(islice((pair for pair in pairs if pair[1] is not None), most))
    if len(rows) < 3:
        raise LabError(f"These two models have {len(rows)} words in common: too few to compare.")
    return np.array(rows).T


@explains_arguments
def compare_neighbours(
    first: Embedding | RunLike, second: Embedding | RunLike, word: str, top: int = 10
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each model's nearest words, with `other_rank`: their place in the other model's list."""
    first, second = embedding_of(first), embedding_of(second)

    def listed(own: Embedding, other: Embedding) -> pd.DataFrame:
        table = neighbours(own, word, top)
        cosines, itself = cosines_to(other, vector_of(other, word)), known_rows(other, [word])
        ranks = [rank_of(cosines, other.rows.get(each), itself) for each in table.word]
        return table.assign(other_rank=pd.array(ranks, "Int64"))

    return listed(first, second), listed(second, first)


@explains_arguments
def neighbour_overlap(
    first: Embedding | RunLike, second: Embedding | RunLike, top: int = 10, words: int = 500
) -> pd.DataFrame:
    """word, overlap: the share of its nearest words that the models agree on; the least first.

    It covers the most frequent `words`. Neighbours are drawn from the words that both models
    have, so that a larger vocabulary does not count as disagreement.
    """
    first, second = embedding_of(first), embedding_of(second)
    at_least(1, top=top, words=words)
    rows = shared_rows(first, second, CANDIDATES)
    asked = np.arange(min(words, rows.shape[1]))
    one, other = (
        neighbour_rows(unit(model.vectors[own]), asked, top)
        for model, own in zip((first, second), rows, strict=True)
    )
    overlap = overlap_shares(one, other)
    table = pd.DataFrame({"word": [first.words[i] for i in rows[0, asked]], "overlap": overlap})
    return table.sort_values("overlap", kind="stable", ignore_index=True)


@explains_arguments
def aligned_map(
    first: Embedding | RunLike, second: Embedding | RunLike, words: Sequence[str]
) -> AlignedMap:
    """Turn the second space onto the first (orthogonal Procrustes), and flatten both by one PCA.

    Words that either model lacks are left out.
    """
    first, second = embedding_of(first), embedding_of(second)
    models, dim = (first, second), max(first.dim, second.dim)
    known = (word for word in words if all(find_row(each, word) is not None for each in models))
    if not (shown := tuple(dict.fromkeys(known))):
        raise LabError("None of these words is in both models.")
    anchors, placed = [], []
    for model, rows in zip(models, shared_rows(first, second, ANCHORS), strict=True):
        units = np.vstack([unit_vectors(model, shown), unit(model.vectors[rows])])
        centred = unit(units - units[len(shown) :].mean(axis=0))
        padded = np.pad(centred, ((0, 0), (0, dim - model.dim)))
        placed.append(padded[: len(shown)])
        anchors.append(padded[len(shown) :])
    both = np.array([placed[0], placed[1] @ procrustes(anchors[1], anchors[0])])
    projection = fit_projection(both.mean(axis=0) if len(shown) > 2 else np.vstack(list(both)))
    return AlignedMap(shown, project(projection, both), both.prod(axis=0).sum(axis=1), projection)
