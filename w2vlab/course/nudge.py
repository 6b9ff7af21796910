"""Lesson 2: a window's training pairs, one update, the noise words and subsampling."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from w2vlab.course.vectors import in_brackets, plane_along
from w2vlab.errors import LabError
from w2vlab.text.cooccurrence import both_sides, contexts_at
from w2vlab.text.corpus import Corpus
from w2vlab.text.stream import Stream
from w2vlab.training.nudge import Position, numerical_gradient
from w2vlab.training.run import Run
from w2vlab.training.word2vec.sampling import keep_probability, noise_distribution, window_weights
from w2vlab.training.word2vec.settings import Word2vecSettings
from w2vlab.vectors.embedding import Embedding, row_of


def context_places(size: int, centre: int, window: int) -> list[int]:
    """The places within `window` of the centre, in a sentence of `size` words."""
    reach = range(max(0, centre - window), min(size, centre + window + 1))
    return [place for place in reach if place != centre]


def skipgram_pairs(words: Sequence[str], window: int) -> pd.DataFrame:
    """Every pair, with the chance that the shrinking window includes it."""
    weights = window_weights(window)
    rows = [
        (word, words[place], abs(place - centre), weights[abs(place - centre) - 1])
        for centre, word in enumerate(words)
        for place in context_places(len(words), centre, window)
    ]
    return pd.DataFrame(rows, columns=["centre", "context", "distance", "weight"])


def cbow_contexts(words: Sequence[str], window: int) -> pd.DataFrame:
    """One row for each word: the words around it, from which it is to be guessed."""
    contexts = [
        " ".join(np.array(words, object)[context_places(len(words), centre, window)])
        for centre in range(len(words))
    ]
    return pd.DataFrame({"context": contexts, "centre": list(words)})


ROLES = ("centre", "context", "noise")


@dataclass(frozen=True, eq=False)
class RealPair:
    words: tuple[str, ...]
    """In the order of ROLES."""
    vectors: np.ndarray  # (3, dim): a word vector, then two context vectors


def real_pair(corpus: Corpus, run: Run, word: str, draw: int = 0) -> RealPair:
    """A word, one that stands near it somewhere in the text, and a noise word, all as trained."""
    settings, embedding = run.settings, run.embedding
    assert isinstance(settings, Word2vecSettings)
    random = np.random.default_rng(draw)
    centre = row_of(embedding, word)
    uses = random.permutation(np.flatnonzero(corpus.ids == centre))[:200]
    text = Stream(corpus.ids, corpus.sentence_starts, corpus.counts)
    near = contexts_at(text, uses, both_sides(settings.window), len(text.counts))
    near = near[near < len(embedding)]
    if not len(near):
        raise LabError(f'"{word}" never stands near another word of the vocabulary.')
    context = int(random.choice(near))
    chances = noise_distribution(corpus.counts[: len(embedding)], settings.noise_power)
    noise = int(random.choice(len(embedding), p=chances))
    vectors = np.vstack([run.word_vectors[centre], run.context_vectors[[context, noise]]])
    return RealPair(tuple(embedding.words[row] for row in (centre, context, noise)), vectors)


def flat_path(path: Sequence[Position]) -> np.ndarray:
    """(steps + 1, 3, 2). More dimensions are seen in a plane that holds the starting centre.

    Both starting scores are then the same in the picture as in the full space.
    """
    vectors = np.array([position.vectors for position in path])
    if vectors.shape[2] == 2:
        return vectors
    return vectors @ plane_along(vectors[0, 0], vectors[0]).T


def score_table(before: Position, after: Position, words: Sequence[str]) -> pd.DataFrame:
    """For each pair, before the step and after: its score, sigmoid, target and loss."""
    rows = [
        (f"{words[0]} · {word}", when, at.scores[i], at.sigmoids[i], at.labels[i], at.losses[i])
        for i, word in enumerate(words[1:])
        for when, at in (("before", before), ("after", after))
    ]
    return pd.DataFrame(rows, columns=["pair", "when", "score", "sigmoid", "target", "loss"])


def gradient_table(before: Position, after: Position, words: Sequence[str]) -> pd.DataFrame:
    """For each vector: where it was, its gradient found in both ways, and where it went."""
    columns = {
        "before": before.vectors,
        "gradient by hand": before.gradient,
        "numerical gradient": numerical_gradient(before.vectors),
        "after": after.vectors,
    }
    written = {name: list(map(in_brackets, rows)) for name, rows in columns.items()}
    return pd.DataFrame({"vector": list(words), **written})


def gradient_decimals(position: Position) -> int:
    """To how many decimal places the gradient by hand and the numerical one agree."""
    gap = np.abs(position.gradient - numerical_gradient(position.vectors)).max()
    return int(-np.log10(np.clip(2 * gap, 1e-15, 1)))


WORKED_COUNTS = (1, 16)


def noise_shares(counts: ArrayLike, power: float) -> pd.DataFrame:
    """Each word's share of the text and of the noise."""
    text, noise = (noise_distribution(np.asarray(counts), each) for each in (1, power))
    return pd.DataFrame({"text": text, "noise": noise})


@dataclass(frozen=True, eq=False)
class Thinning:
    commonest: pd.DataFrame
    """The most frequent words: word, uses, and the uses kept in an average epoch."""
    removed: float
    """The share of the whole text."""
    touched: int
    """How many distinct words lose any of their uses."""
    kept: list[bool]
    """One draw for each word of the sentence."""


def thinning(
    embedding: Embedding, subsample: float, sentence: Sequence[str], draw: int = 0, top: int = 10
) -> Thinning:
    """What subsampling takes from the text. A word outside the vocabulary is always dropped."""
    counts = embedding.counts
    assert counts is not None
    keep = keep_probability(counts, subsample)
    kept = keep * counts
    commonest = {"word": embedding.words[:top], "uses": counts[:top], "kept": kept[:top]}
    chances = [keep[embedding.rows[word]] if word in embedding.rows else 0 for word in sentence]
    return Thinning(
        pd.DataFrame(commonest),
        removed=float(1 - kept.sum() / counts.sum()),
        touched=int((keep < 1).sum()),
        kept=(np.random.default_rng(draw).random(len(sentence)) < chances).tolist(),
    )
