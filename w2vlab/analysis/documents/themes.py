"""The themes of a corpus: groups of its documents, checked against shuffled text, and their map."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from w2vlab.analysis.clusters import k_means
from w2vlab.analysis.documents.averaging import text_vectors
from w2vlab.analysis.documents.copies import count_matrix
from w2vlab.analysis.documents.index import (
    DocumentIndex,
    document_ids,
    full_texts,
    with_source_columns,
)
from w2vlab.analysis.documents.shares import shares_by
from w2vlab.analysis.map.tsne import tsne
from w2vlab.analysis.neighbours import best_rows
from w2vlab.analysis.projection import fit_projection, project
from w2vlab.analysis.word_filter import CONTENT_WORDS, WordFilter, filter_rows, word_mask
from w2vlab.arguments import explains_arguments
from w2vlab.arrays import offsets, read_only, spans, unit
from w2vlab.errors import LabError
from w2vlab.progress import Progress, part, silent
from w2vlab.prose import counted, shortened
from w2vlab.results import Result
from w2vlab.text.corpus import documents_of
from w2vlab.vectors.embedding import Embedding

TOP_WORDS = 10
MOST_TERMS = 20_000
RESAMPLES = 10
MOST_RESAMPLED = 5_000
MOST_SHUFFLED = 3_000
SHUFFLED_GROUPS = 20
LEAST_CHANCE = 3.5
"""A few shuffles may miss how high chance goes, so it is taken to reach at least this."""
MARGIN = 1.0
"""A theme's coherence is this much above the highest of any group in shuffled text."""


@dataclass(frozen=True, eq=False)
class Texts:
    """Runs of word ids, of which only the words with content are left."""

    words: tuple[str, ...]
    ids: np.ndarray
    bounds: np.ndarray  # (texts + 1,), into ids

    def __len__(self) -> int:
        return len(self.bounds) - 1


@dataclass(frozen=True, eq=False)
class Clustering:
    features: np.ndarray  # (texts, features), unit length
    members: np.ndarray  # (texts,), the largest group numbered 0
    centres: np.ndarray  # (groups, features)
    words: list[np.ndarray]
    """The ids of each group's distinctive words, the best first."""
    coherence: np.ndarray  # (groups,)


def group_texts(embedding: Embedding, texts: Texts, count: int, seed: int) -> Clustering:
    """k-means on the main components of the texts' vectors and of their TF-IDF (LSA), joined."""
    counts = count_matrix(texts.ids, texts.bounds, len(texts.words))
    vectors = text_vectors(embedding, texts.words, texts.ids, texts.bounds)
    size = max(10, count)
    main = unit(project(fit_projection(vectors, 2 * size), vectors)) * vectors.any(1, keepdims=True)
    features = unit(np.hstack([main, _lsa(counts, 3 * size, seed)], dtype=np.float32))
    members, centres = k_means(features, count, seed)
    present = (counts > 0).astype(np.float32)
    words = [distinctive_words(present, members == group) for group in range(len(centres))]
    coherence = np.array([_coherence(counts, each) for each in words])
    return Clustering(features, members, centres, words, coherence)


def _lsa(counts: csr_array, size: int, seed: int) -> np.ndarray:
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.utils.extmath import randomized_svd

    terms = best_rows(np.bincount(counts.indices), MOST_TERMS)
    weighted = TfidfTransformer(sublinear_tf=True).fit_transform(counts[:, terms])
    left, strengths, _ = randomized_svd(weighted, size, n_iter=3, random_state=seed)
    return unit(left * strengths)


def distinctive_words(present: csr_array, inside: np.ndarray) -> np.ndarray:
    """The words with the highest p ln(p / q), for shares p of the texts inside and q outside."""
    here, elsewhere = (each.astype(np.float32) @ present for each in (inside, ~inside))
    p, q = (here + 1) / (inside.sum() + 2), (elsewhere + 1) / ((~inside).sum() + 2)
    scores = np.where(here > 1, p * np.log(p / q), 0)
    best = best_rows(scores, TOP_WORDS)
    return best[scores[best] > 0]


def _coherence(counts: csr_array, words: np.ndarray) -> float:
    """How much more the words share texts than the texts' lengths explain, as a z-score."""
    if len(words) < 2:
        return 0
    lengths, uses = counts.sum(axis=1), counts[:, words].toarray()
    surprise = (uses > 0) + np.expm1(-np.outer(lengths, uses.sum(axis=0) / lengths.sum()))
    surprise -= surprise.mean(axis=0)
    together = surprise.sum(axis=1) ** 2 - (surprise**2).sum(axis=1)  # a text's sum over pairs
    return float(together.sum() / max(np.linalg.norm(together), 1e-9))


def chance_coherence(embedding: Embedding, texts: Texts, count: int, seed: int) -> float:
    """The coherence that a theme needs, from groups found after dealing the words out at random."""
    random = np.random.default_rng(seed)
    highest = LEAST_CHANCE
    for _ in range(-(-SHUFFLED_GROUPS // count)):
        some = random.permutation(len(texts))[:MOST_SHUFFLED]
        lengths = np.diff(texts.bounds)[some]
        ids = random.permutation(texts.ids[spans(texts.bounds[some], lengths)])
        shuffled = replace(texts, ids=ids, bounds=offsets(lengths))
        highest = max(highest, *group_texts(embedding, shuffled, count, seed).coherence)
    return highest + MARGIN


def resampled_overlap(groups: Clustering, seed: int) -> np.ndarray:
    """Each group's mean Jaccard overlap with its best match in a resample (Hennig, 2007)."""
    random, count = np.random.default_rng(seed), len(groups.centres)
    overlaps = []
    for draw in range(RESAMPLES):
        drawn = random.choice(len(groups.members), min(len(groups.members), MOST_RESAMPLED))
        again, _ = k_means(groups.features[drawn], count, seed + draw)
        both = np.zeros((count, count))
        np.add.at(both, (groups.members[drawn], again), 1)
        either = both.sum(axis=1, keepdims=True) + both.sum(axis=0) - both
        overlaps.append((both / either.clip(1)).max(axis=1))
    return np.mean(overlaps, axis=0)


MOST_THEMES = 30
FEWEST_TEXTS_A_THEME = 10
LANDMARKS = 1_500
TYPICAL = 5
FIRM = 0.75
"""From this overlap under resampling, a theme counts as firm."""
NO_THEME = "(no theme)"


@dataclass(frozen=True, eq=False)
class Themes(Result):
    table: pd.DataFrame
    """A row for each theme, the largest first: theme, size, share, holds (0 to 1) and words."""
    typical: pd.DataFrame
    """theme, source and text of the texts nearest each theme's centre; the index numbers them."""
    members: np.ndarray  # (texts,), a row of the table, or -1
    points: np.ndarray  # (texts, 2)
    dropped: int
    """How many groups were no more coherent than those in shuffled text."""

    @property
    def names(self) -> list[str]:
        """Indexed by `members`, so the last is for texts with no theme."""
        return [*self.table.theme, NO_THEME]


@explains_arguments
def find_themes(
    index: DocumentIndex, count: int = 10, *, seed: int = 0, progress: Progress = silent
) -> Themes:
    """Sort the index's texts into up to `count` themes. A group that chance explains is dropped."""
    if not 2 <= count <= MOST_THEMES:
        raise LabError(f"count must be from 2 to {MOST_THEMES}, not {count}.")
    texts, used = _content(index)
    if (count := min(count, len(used) // FEWEST_TEXTS_A_THEME)) < 2:
        raise LabError(
            f"Themes need {2 * FEWEST_TEXTS_A_THEME} {index.by}s with words other than numbers "
            f"and function words; there are {len(used)}."
        )
    progress(0.05, None)
    groups = group_texts(index.embedding, texts, count, seed)
    progress(0.35, None)
    kept = np.flatnonzero(groups.coherence > chance_coherence(index.embedding, texts, count, seed))
    progress(0.5, None)
    holds = resampled_overlap(groups, seed)[kept].round(2)
    members, numbers = np.full(len(index.vectors), -1), np.full(len(groups.centres), -1)
    numbers[kept] = np.arange(len(kept))
    members[used] = numbers[groups.members]
    points = np.full((len(members), 2), np.nan, np.float32)
    points[used] = _layout(groups.features, seed, part(progress, 0.7, 1))

    one_form = WordFilter(no_other_forms=True)
    words = [
        [texts.words[i] for i in filter_rows(index.corpus, groups.words[group], one_form)]
        for group in kept
    ]
    names = [f"{number}: {', '.join(each[:3])}" for number, each in enumerate(words, 1)]
    sizes = np.bincount(groups.members)[kept]
    columns = {"theme": names, "size": sizes, "share": sizes / len(members), "holds": holds}
    table = pd.DataFrame(columns | {"words": [", ".join(each) for each in words]})
    typical = _typical(index, groups, used, dict(zip(kept, names, strict=True)))
    dropped = len(groups.centres) - len(kept)
    return Themes(table, typical, read_only(members), read_only(points), dropped)


def _content(index: DocumentIndex) -> tuple[Texts, np.ndarray]:
    """The texts less their numbers and function words, and which texts have anything left."""
    corpus = index.corpus
    kept = word_mask(corpus, CONTENT_WORDS)[corpus.ids]
    lengths = np.add.reduceat(kept, index.bounds[:-1], dtype=np.int64)
    used = np.flatnonzero(lengths)
    return Texts(corpus.words, corpus.ids[kept], offsets(lengths[used])), used


def _layout(features: np.ndarray, seed: int, progress: Progress) -> np.ndarray:
    """t-SNE of a sample; every other text goes among the three of those that are most like it."""
    random = np.random.default_rng(seed)
    landmarks = np.sort(random.permutation(len(features))[:LANDMARKS])
    drawn = tsne(features[landmarks], progress=progress)
    points = []
    for block in np.array_split(features, len(features) // 4_000 + 1):
        nearest = np.argpartition(-block @ features[landmarks].T, 3, axis=1)[:, :3]
        points.append(np.median(drawn[nearest], axis=1))
    placed = np.vstack(points) + random.normal(0, drawn.std() / 40, (len(features), 2))
    placed[landmarks] = drawn
    return placed


def _typical(
    index: DocumentIndex, groups: Clustering, used: np.ndarray, names: dict[int, str]
) -> pd.DataFrame:
    chosen: dict[int, str] = {}
    for group, name in names.items():
        rows = np.flatnonzero(groups.members == group)
        cosines = (groups.features[rows] @ groups.centres[group]).round(4)
        _, different = np.unique(-cosines, return_index=True)  # Copies have one cosine.
        chosen |= dict.fromkeys(used[rows[different[:TYPICAL]]].tolist(), name)
    texts = np.array(list(chosen), np.int64)
    columns = {
        "theme": list(chosen.values()),
        "source": document_ids(index, texts),
        "text": [shortened(text, 300) for text in full_texts(index, texts)],
    }
    return pd.DataFrame(columns, index=texts, dtype=str)


@explains_arguments
def theme_table(themes: Themes, index: DocumentIndex) -> pd.DataFrame:
    """Every row of the source, with its metadata and text, then its theme and its x and y."""
    return themed_rows(themes, index).reset_index(drop=True)


def themed_rows(themes: Themes, index: DocumentIndex) -> pd.DataFrame:
    """As `theme_table`, but indexed by the number of each text."""
    names = np.array([*themes.table.theme, None], object)[themes.members]
    x, y = themes.points.astype(float).round(2).T
    return with_source_columns(
        index, pd.DataFrame({"theme": pd.array(names, "str"), "x": x, "y": y})
    )


@explains_arguments
def theme_shares(themes: Themes, index: DocumentIndex, column: str) -> pd.DataFrame:
    """A row for each group of a column's values: each theme's share, then the number of texts."""
    documents = documents_of(index.corpus, index.starts[:-1])
    members = themes.members % len(themes.names)
    return shares_by(index.corpus, column, documents, members, themes.names, f"{index.by}s")


def texts_within(themes: Themes, xs: Sequence[float], ys: Sequence[float]) -> np.ndarray:
    """The texts in the polygon with these corners, by the even-odd rule."""
    x, y = themes.points.T
    inside = np.zeros(len(x), bool)
    for x0, y0, x1, y1 in zip(xs, ys, np.roll(xs, 1), np.roll(ys, 1), strict=True):
        if y0 != y1:
            inside ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
    return np.flatnonzero(inside)


def describe_themes(themes: Themes, by: str) -> str:
    """How many themes there are and how well they hold, in plain text."""
    table = themes.table
    if table.empty:
        return f"No theme was found: these {by}s group no better than with their words shuffled."
    dropped = f" Dropped as no better than chance: {counted(themes.dropped, 'group')}."
    placed, firm = f"{table.share.sum():.0%} of the", (table.holds >= FIRM).sum()
    return (
        f"{placed.replace('100% of the', 'The')} {counted(len(themes.members), by)} fall into "
        f"{counted(len(table), 'theme')}. Under resampling, {firm or 'none'} of them "
        f"{'keep' if firm > 1 else 'keeps'} an overlap of {FIRM:.0%} or more."
    ) + dropped * bool(themes.dropped)
