"""What word2vec draws at random: the words it keeps, how far it looks, and noise words."""

import numpy as np


def noise_distribution(counts: np.ndarray, power: float = 0.75) -> np.ndarray:
    """Each word's chance of being drawn as noise."""
    weights = np.asarray(counts, np.float64) ** power
    return weights / weights.sum()


def keep_probability(counts: np.ndarray, subsample: float) -> np.ndarray:
    """Each word's chance of surviving subsampling, by word2vec's formula; 0 keeps them all."""
    if subsample == 0:
        return np.ones(len(counts))
    rarity = subsample * np.sum(counts) / np.asarray(counts, np.float64)
    return np.minimum(np.sqrt(rarity) + rarity, 1)


def window_weights(window: int) -> np.ndarray:
    """The chance that word2vec's shrinking window reaches a word 1, 2, ... `window` away."""
    return np.arange(window, 0, -1) / window
