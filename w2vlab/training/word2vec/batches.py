"""From text to batches: subsample it, cut it into blocks, weight its pairs and draw noise words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from w2vlab.parallel import cancellable, in_threads
from w2vlab.progress import Progress, silent
from w2vlab.text.stream import Stream, chunks, sentence_numbers
from w2vlab.training.word2vec.sampling import noise_distribution, window_weights
from w2vlab.training.word2vec.settings import GROUP, BatchPlan, Word2vecSettings


@dataclass(frozen=True, eq=False)
class Blocks:
    ids: np.ndarray  # (blocks, L)
    opens: np.ndarray  # (blocks, L); true where a word opens a sentence


def cut_blocks(
    texts: list[Stream],
    keep: np.ndarray,
    length: int,
    random: np.random.Generator,
    threads: int = 1,
    progress: Progress = silent,
) -> Blocks:
    """Keep each word with its chance in `keep`, and cut at a random offset."""
    keep = keep.astype(np.float32)
    stretches = [(text, *bounds) for text in texts for bounds in chunks(len(text.ids), 1 << 18)]
    generators = random.spawn(len(stretches))

    def thin(number: int) -> tuple[np.ndarray, np.ndarray]:
        (stream, start, stop), draws = stretches[number], generators[number]
        ids = stream.ids[start:stop]
        kept = np.flatnonzero(draws.random(len(ids), np.float32) < keep.take(ids))
        sentences = sentence_numbers(stream, start, stop).take(kept)
        return ids.take(kept), np.diff(sentences, prepend=np.int32(-1)) > 0

    ids, opens = zip(*in_threads(thin, range(len(stretches)), threads, progress), strict=True)
    # Pads fill block 0 and the gaps at both ends. Each is a sentence of its own, with no pairs.
    before = length + int(random.integers(length))
    after = -(before + sum(map(len, ids))) % length

    def padded(parts: tuple[np.ndarray, ...], pad: int) -> np.ndarray:
        pads = np.full(before + after, pad, parts[0].dtype)
        return np.concatenate([pads[:before], *parts, pads[before:]]).reshape(-1, length)

    return cancellable(lambda: Blocks(padded(ids, 0), padded(opens, True)), progress)


def shuffle_blocks(
    blocks: Blocks, step: int, threads: int, random: np.random.Generator
) -> np.ndarray:
    """Shuffle the block numbers into rows of `step` words, equally many rows for each thread."""
    count, per_step = len(blocks.ids), step // blocks.ids.shape[1]
    filler = np.zeros(-count % (per_step * threads), np.int64)  # block 0 is all pads
    return random.permutation(np.append(np.arange(count), filler)).reshape(-1, per_step)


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
        self, counts: np.ndarray, settings: Word2vecSettings, plan: BatchPlan, device: torch.device
    ) -> None:
        self._draws = plan.draws
        self._band = torch.from_numpy(band(settings.window, plan.length)).to(device)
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
