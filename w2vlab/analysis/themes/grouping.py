"""Sort texts into groups, and check each group against resampling and against shuffled text."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from w2vlab.analysis.clusters import k_means
from w2vlab.analysis.documents.averaging import text_vectors
from w2vlab.analysis.neighbours import best_rows
from w2vlab.analysis.projection import fit_projection, project
from w2vlab.arrays import offsets, spans, unit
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

    def counts(self) -> csr_array:
        parts = np.ones(len(self.ids), np.float32), self.ids.copy(), self.bounds.copy()
        counts = csr_array(parts, shape=(len(self), len(self.words)))
        counts.sum_duplicates()
        return counts


@dataclass(frozen=True, eq=False)
class Groups:
    features: np.ndarray  # (texts, features), unit length
    members: np.ndarray  # (texts,), the largest group numbered 0
    centres: np.ndarray  # (groups, features)
    words: list[np.ndarray]
    """The ids of each group's distinctive words, the best first."""
    coherence: np.ndarray  # (groups,)


def group_texts(embedding: Embedding, texts: Texts, count: int, seed: int) -> Groups:
    """k-means on the main components of the texts' vectors and of their TF-IDF (LSA), joined."""
    counts = texts.counts()
    vectors = text_vectors(embedding, texts.words, texts.ids, texts.bounds)
    size = max(10, count)
    main = unit(project(fit_projection(vectors, 2 * size), vectors)) * vectors.any(1, keepdims=True)
    features = unit(np.hstack([main, _lsa(counts, 3 * size, seed)], dtype=np.float32))
    members, centres = k_means(features, count, seed)
    present = (counts > 0).astype(np.float32)
    words = [distinctive_words(present, members == group) for group in range(len(centres))]
    coherence = np.array([_coherence(counts, each) for each in words])
    return Groups(features, members, centres, words, coherence)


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


def resampled_overlap(groups: Groups, seed: int) -> np.ndarray:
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
