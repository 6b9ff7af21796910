"""Many words on one map, and how far the map can be believed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from w2vlab.analysis.clusters import k_means
from w2vlab.analysis.neighbours import (
    best_rows,
    distinct_words,
    neighbour_rows,
    overlap_shares,
    spelling_of,
    unit_vectors,
)
from w2vlab.analysis.projection import component_titles, fit_projection, project
from w2vlab.analysis.word_filter import CONTENT_WORDS, WordFilter, filter_rows
from w2vlab.arguments import explains_arguments
from w2vlab.errors import LabError, at_least
from w2vlab.progress import Progress, silent
from w2vlab.results import Result
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of

MAP_METHODS = ("t-SNE", "PCA")
MOST_WORDS = 5000


@dataclass(frozen=True, eq=False)
class WordMap(Result, figure="map_figure"):
    method: str
    words: tuple[str, ...]
    units: np.ndarray  # (words, dim), their vectors at length one
    points: np.ndarray  # (words, 2 or 3)
    titles: Sequence[str]
    compared: int
    """How many of each word's nearest neighbours `kept` looks at."""
    kept: float
    """The share of true neighbours, among the map's words, that are as near in the picture."""


@explains_arguments
def word_map(
    embedding: Embedding | RunLike,
    words: Sequence[str] | None = None,
    *,
    top: int = 1000,
    method: str = "t-SNE",
    dimensions: int = 2,
    word_filter: WordFilter = CONTENT_WORDS,
    progress: Progress = silent,
) -> WordMap:
    """Lay out the given words, or else the `top` most frequent that pass the filter."""
    embedding = embedding_of(embedding)
    name = {"tsne": "t-SNE", "pca": "PCA"}.get(method.lower().replace("-", ""))
    if name is None or dimensions not in (2, 3):
        raise LabError(f"A map is t-SNE or PCA in 2 or 3 dimensions, not {method} in {dimensions}.")
    if words is None:
        rows = filter_rows(embedding, range(len(embedding)), word_filter, top=max(top, 0))
        words, units = [embedding.words[row] for row in rows], embedding.units[rows]
    else:
        words = distinct_words(embedding, words)
        units = unit_vectors(embedding, words)
    if not 3 <= len(words) <= MOST_WORDS:
        raise LabError(f"A map takes from 3 to {MOST_WORDS:,} words, not {len(words):,}.")
    if name == "PCA":
        projection = fit_projection(units, dimensions)
        points, titles = project(projection, units), component_titles(projection)
    else:
        from w2vlab.analysis.map.tsne import tsne

        points = tsne(units, dimensions, progress=progress)
        titles = [f"t-SNE {number + 1}" for number in range(dimensions)]
    compared = min(10, max(1, len(words) // 5))
    kept = kept_share(units, points, compared)
    return WordMap(name, tuple(words), units, points, titles, compared, kept)


def kept_share(units: np.ndarray, points: np.ndarray, top: int) -> float:
    """Of each word's `top` nearest by cosine, the share also among its `top` nearest points."""
    from scipy.spatial import KDTree

    rows = np.arange(len(units))
    true = neighbour_rows(units, rows, top)
    drawn = KDTree(points).query(points, top + 1)[1]
    # Where points coincide, a word need not come first in its own list.
    others = np.argsort(drawn == rows[:, None], axis=1, kind="stable")[:, :top]
    drawn = np.take_along_axis(drawn, others, axis=1)
    return float(overlap_shares(true, drawn).mean())


@explains_arguments
def map_clusters(
    layout: WordMap, clusters: int = 8, seed: int = 0, progress: Progress = silent
) -> list[str]:
    """For each word, its k-means cluster in the full space, named after three of its words."""
    at_least(1, clusters=clusters)
    members, centres = k_means(layout.units, min(clusters, len(layout.words) // 3), seed)
    progress(1, None)
    names = []
    for cluster, centre in enumerate(centres):
        rows = np.flatnonzero(members == cluster)
        central = np.sort(rows[best_rows(layout.units[rows] @ centre, max(3, len(rows) // 4))])
        names.append(", ".join(layout.words[row] for row in central[:3]))
    return [names[cluster] for cluster in members]


@explains_arguments
def map_table(layout: WordMap, clusters: Sequence[str] | None = None) -> pd.DataFrame:
    """word, x, y, perhaps z, and the cluster if given."""
    columns = {"word": layout.words, **dict(zip("xyz", layout.points.T, strict=False))}
    return pd.DataFrame(columns | ({} if clusters is None else {"cluster": clusters}))


def with_word(
    embedding: Embedding, layout: WordMap, clusters: Sequence[str], word: str
) -> tuple[WordMap, list[str]]:
    """The map and its clusters with this word added, if it is not there. No other word moves.

    PCA projects it like the rest. t-SNE has no formula, so it goes among its three nearest words.
    """
    if (spelling := spelling_of(embedding, word)) in layout.words:
        return layout, list(clusters)
    vector = unit_vectors(embedding, [word])
    cosines = layout.units @ vector[0]
    near = best_rows(cosines, 3)
    if layout.method == "PCA":
        point = project(fit_projection(layout.units, layout.points.shape[1]), vector)
    else:
        point = np.average(layout.points[near], axis=0, weights=np.exp(10 * cosines[near]))
    units, points = np.vstack([layout.units, vector]), np.vstack([layout.points, point])
    larger = replace(layout, words=(*layout.words, spelling), units=units, points=points)
    return larger, [*clusters, clusters[near[0]]]


@dataclass(frozen=True)
class Focus:
    row: int | None
    """Where the word is in the map's list, if it is on the map."""
    near: tuple[int, ...]
    """Its nearest words among those on the map."""


def focus_on(embedding: Embedding, layout: WordMap, word: str, top: int = 10) -> Focus:
    spelling = spelling_of(embedding, word)
    row = layout.words.index(spelling) if spelling in layout.words else None
    cosines = layout.units @ unit_vectors(embedding, [word])[0]
    return Focus(row, tuple(best_rows(cosines, top, [] if row is None else [row]).tolist()))
