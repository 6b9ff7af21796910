"""From blocks of text to what one step needs: ids, the weight of each pair, and noise words."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from w2vlab.training.blocks import Blocks
from w2vlab.training.layout import GROUP, Layout
from w2vlab.training.predicting import PredictingSettings
from w2vlab.training.sampling import noise_distribution, window_weights

AT_ONCE = 8
"""How many batches are made together, to save on calls."""


class Batch(NamedTuple):
    ids: np.ndarray  # (B, L)
    noise: np.ndarray  # (G, K)
    pairs: Tensor  # (B, L, L)


def band(window: int, length: int) -> np.ndarray:
    """The weight of each pair of positions in a block, (L, L).

    A pair d apart lies whole in a block with chance (L - d) / L. Dividing by that chance makes up
    for the pairs that a cut separates, so each pair has word2vec's weight on average.
    """
    distances = np.abs(np.arange(length)[:, None] - np.arange(length))
    by_distance = np.zeros(length)
    by_distance[1 : window + 1] = window_weights(window)
    return (by_distance[distances] * length / (length - distances)).astype(np.float32)


class Batcher:
    def __init__(
        self, counts: np.ndarray, settings: PredictingSettings, layout: Layout, device: torch.device
    ) -> None:
        self._draws = layout.draws
        self._band = torch.from_numpy(band(settings.window, layout.length)).to(device)
        # Each word fills its share of an urn, so that drawing noise is one look-up.
        chances = noise_distribution(counts, settings.noise_power)
        ends = np.round(chances.cumsum() * max(32 * len(chances), 1 << 16)).astype(np.int64)
        self._urn = np.repeat(np.arange(len(chances), dtype=np.int32), np.diff(ends, prepend=0))

    def batches(
        self, blocks: Blocks, steps: np.ndarray, random: np.random.Generator
    ) -> Iterator[Batch]:
        """A batch for each row of block numbers."""
        for start in range(0, len(steps), AT_ONCE):
            chosen = steps[start : start + AT_ONCE]
            ids = blocks.ids.take(chosen, axis=0).astype(np.int64)
            shape = len(ids), ids[0].size // GROUP, self._draws
            noise = self._urn.take(random.integers(len(self._urn), size=shape)).astype(np.int64)
            opens = torch.from_numpy(blocks.opens.take(chosen, axis=0))
            sentences = opens.to(self._band).cumsum_(-1)
            together = sentences.new_empty(*chosen.shape, *self._band.shape)
            torch.eq(sentences[..., :, None], sentences[..., None, :], out=together)
            yield from map(Batch, ids, noise, together.mul_(self._band))
