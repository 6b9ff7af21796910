"""A word with two senses, with sentences and probes, for any embedding."""

from typing import NamedTuple

import numpy as np

from w2vlab.analysis.context.sentences import InContext, in_context
from w2vlab.arrays import unit
from w2vlab.errors import LabError
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of, find_row, vector_of


class Example(NamedTuple):
    """In the order that `in_context` takes them; sentence i suits the sense of probes i."""

    word: str
    sentences: tuple[str, ...]
    probes: tuple[tuple[str, ...], ...]


_CLASSICS = (
    Example(
        "bank",
        ("river bank fish", "bank loan cash"),
        (("water", "shore", "boat"), ("money", "deposit", "account")),
    ),
    Example(
        "power",
        ("electric power plants", "constitutional power vested"),
        (("energy", "fuel", "dams"), ("authority", "jurisdiction", "constitution")),
    ),
)
_SEARCHED = 20_000
_CANDIDATES = 300
_NEIGHBOURS = 40


def bank_bars(embedding: Embedding | RunLike) -> InContext:
    """The classic picture for "bank", or for the word that plays its part in these vectors."""
    embedding = embedding_of(embedding)
    return in_context(embedding, *context_example(embedding))


def context_example(embedding: Embedding | RunLike) -> Example:
    """A classic if these vectors know both of its senses, else a word found in the vectors."""
    embedding = embedding_of(embedding)
    suitable = (example for example in _CLASSICS if _suits(embedding, example))
    return next(suitable, None) or _discovered(embedding)


def example_for(embedding: Embedding, word: str) -> Example:
    """Sentences and probes for any word, from the two most different groups of its neighbours."""
    vector, rows = unit(vector_of(embedding, word)), _ordinary_rows(embedding)
    rows = rows[rows != find_row(embedding, word)]
    if len(rows) < 2:
        raise LabError(f"Two senses need at least three words; this model has {len(embedding)}.")
    units = embedding.units[rows]
    _, *groups = _two_groups(units, units @ vector)
    sentences, probes = [], []
    for group in groups:
        words = [embedding.words[row] for row in rows[group]]
        # Probes are not the sentence's own words, which would flatter the result.
        said = words[1::2] or words
        sentences.append(" ".join([said[0], word, *said[1:]]))
        probes.append(tuple(words[::2]))
    return Example(word, tuple(sentences), tuple(probes))


def _suits(embedding: Embedding, example: Example) -> bool:
    """Whether all its words are there and, among many, the word stands out for both senses."""
    needed = " ".join(example.sentences).split() + [w for group in example.probes for w in group]
    if not all(word in embedding.rows for word in needed):
        return False
    if len(embedding) < 200:
        return True
    rows = [[embedding.rows[word] for word in group] for group in example.probes]
    senses = embedding.units[rows].mean(axis=1)
    others = np.quantile(embedding.units[:_SEARCHED] @ senses.T, 0.6, axis=0)
    return bool((senses @ embedding.units[embedding.rows[example.word]] > others).all())


def _discovered(embedding: Embedding) -> Example:
    rows = _ordinary_rows(embedding)
    if len(rows) < 3:
        return example_for(embedding, embedding.words[0])
    units = embedding.units[rows]
    cosines = units[:_CANDIDATES] @ units.T
    np.fill_diagonal(cosines, -np.inf)
    merits = [_two_groups(units, each)[0] for each in cosines]
    return example_for(embedding, embedding.words[rows[np.argmax(merits)]])


def _ordinary_rows(embedding: Embedding) -> np.ndarray:
    """Frequent words, without the function words at the top, numbers or punctuation."""
    size = len(embedding)
    span = range(min(150, size // 20), min(size, max(size // 2, 200), 8_000))
    plain = [i for i in range(min(size, span.stop)) if len(embedding.words[i].split()) == 1]
    ordinary = [i for i in plain if i in span and embedding.words[i][0].isalpha()]
    return np.array(ordinary if len(ordinary) > 10 else plain, np.int64)


def _two_groups(units: np.ndarray, cosines: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
    """Two tight groups of a word's neighbours, near it but far from each other, and their merit."""
    count = min(_NEIGHBOURS, max(len(cosines) // 3, 2))
    near = np.argpartition(-cosines, count - 1)[:count]
    between = units[near] @ units[near].T
    size = min(5, count // 2)
    groups = np.argsort(-between, axis=1, kind="stable")[:, :size]  # each with its own nearest
    centres = unit(units[near][groups].sum(axis=1))
    closeness = cosines[near][groups].mean(axis=1)
    merits = np.minimum.outer(closeness, closeness) - centres @ centres.T
    first, second = np.unravel_index(merits.argmax(), merits.shape)
    rest = [i for i in np.argsort(-between[second], kind="stable") if i not in groups[first]]
    return float(merits.max()), near[groups[first]], near[rest[:size]]
