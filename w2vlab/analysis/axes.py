"""Axes of meaning that the user defines from pairs of words, such as he-she or war-peace."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from w2vlab.analysis.analogies.offsets import directions, distinct_ends
from w2vlab.analysis.analogies.sums import Pair, parse_pairs
from w2vlab.analysis.neighbours import known_rows, ranking, unit_vectors
from w2vlab.arguments import explains_arguments
from w2vlab.arrays import unit
from w2vlab.errors import LabError
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of


def axis_direction(embedding: Embedding, pairs: Sequence[Pair]) -> np.ndarray:
    """The mean direction from each pair's first word to its second, at length one."""
    total = directions(distinct_ends(embedding, pairs)).sum(axis=0)
    if np.linalg.norm(total) < 1e-5:
        raise LabError("These pairs cancel out. Write each with the same end of the axis first.")
    return unit(total)


@explains_arguments
def place_on_axes(
    embedding: Embedding | RunLike, words: Sequence[str], *axes: str | Sequence[Pair]
) -> pd.DataFrame:
    """Each word's cosine to each axis: negative towards the first word of the pairs."""
    embedding = embedding_of(embedding)
    if not len(words) or not axes:
        raise LabError("Give at least one word and one axis.")
    parsed = [parse_pairs(embedding, pairs) for pairs in axes]
    ways = np.array([axis_direction(embedding, pairs) for pairs in parsed])
    names = [" → ".join(pairs[0]) for pairs in parsed]
    names = [f"{name} ({i + 1})" if name in names[:i] else name for i, name in enumerate(names)]
    cosines = (unit_vectors(embedding, words) @ ways.T).astype(float)
    return pd.DataFrame(cosines, pd.Index(words, name="word"), names)


@explains_arguments
def axis_ends(
    embedding: Embedding | RunLike, pairs: str | Sequence[Pair], top: int = 10, among: int = 3000
) -> pd.DataFrame:
    """Of the `among` most frequent words, those farthest each way: towards, word, cosine, count."""
    embedding = embedding_of(embedding)
    pairs = parse_pairs(embedding, pairs)
    cosines = embedding.units[:among] @ axis_direction(embedding, pairs)
    own = known_rows(embedding, [word for pair in pairs for word in pair])
    ends = []
    for pole, sign in zip(pairs[0], (-1, 1), strict=True):
        end = ranking(embedding, sign * cosines, top, own, "cosine").query("cosine > 0")
        ends.append(end.assign(cosine=sign * end.cosine, towards=pole))
    return pd.concat(ends, ignore_index=True)[["towards", "word", "cosine", "count"]]
