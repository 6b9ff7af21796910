"""What word2vec draws at random, laid out for looking at: noise words, and the words it drops."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from w2vlab.training.sampling import keep_probability, noise_distribution
from w2vlab.vectors.embedding import Embedding

WORKED_COUNTS = (1, 16)


def spread_rows(size: int, most: int) -> np.ndarray:
    """Rows from the commonest word to the rarest, evenly spaced on a logarithmic scale."""
    return np.unique(np.geomspace(1, size, most).round().astype(int)) - 1


def noise_shares(counts: Sequence[int] | np.ndarray, power: float) -> pd.DataFrame:
    """By rank, each word's share of the text and of the noise, for at most 300 of the words."""
    counts = np.asarray(counts)
    rows = np.arange(len(counts)) if len(counts) <= 300 else spread_rows(len(counts), 300)
    text, noise = (noise_distribution(counts, each)[rows] for each in (1, power))
    return pd.DataFrame({"rank": rows + 1, "text": text, "noise": noise, "boost": noise / text})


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
