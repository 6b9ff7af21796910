"""What word2vec draws at random, laid out for looking at: noise words, and the words it drops."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from w2vlab.training.sampling import keep_probability, noise_distribution
from w2vlab.vectors.embedding import Embedding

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
