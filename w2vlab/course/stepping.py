"""One nudge, made visible: which pair it works on, how it looks flat, and its sums as tables."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from w2vlab.course.geometry import plane_along
from w2vlab.errors import LabError
from w2vlab.text.cooccurrence import both_sides, contexts_at
from w2vlab.text.corpus import Corpus
from w2vlab.text.stream import Stream
from w2vlab.training.nudge import Position, numerical_gradient
from w2vlab.training.run import Run
from w2vlab.training.sampling import noise_distribution
from w2vlab.training.word2vec.settings import Word2vecSettings
from w2vlab.vectors.embedding import row_of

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


def in_brackets(vector: np.ndarray) -> str:
    """The first two numbers, to three decimals: (1, 0.1)."""
    numbers = [f"{round(float(each), 3) + 0:g}" for each in vector[:2]]
    return f"({', '.join(numbers)}{', …' * (len(vector) > 2)})"
