"""A few sentences kept from training until its last epoch, to show whether it generalises."""

import numpy as np
import torch

from w2vlab.arrays import offsets
from w2vlab.text.stream import Stream, keep_sentences, keep_words
from w2vlab.training.word2vec.batches import Batch
from w2vlab.training.word2vec.objectives import Vectors

SHARE = 0.04
MOST_WORDS = 12_000
"""A share of the sentences is held out, or fewer where that would be more words than this."""


def hold_out(stream: Stream, random: np.random.Generator) -> tuple[Stream, Stream]:
    """Split into (the rest, held out). No word loses more than a third of its uses."""
    lengths = np.diff(stream.sentence_starts)
    share = min(SHARE, MOST_WORDS / len(stream.ids))
    drawn = np.flatnonzero((random.random(len(lengths)) < share) & (lengths > 1) & (lengths < 500))
    drawn = _without_copies(stream, drawn)
    held = keep_sentences(stream, drawn)
    starved = np.bincount(held.ids, minlength=len(stream.counts)) * 3 > stream.counts
    drawn = drawn[np.diff(offsets(starved[held.ids])[held.sentence_starts]) == 0]
    kept = np.ones(len(lengths), bool)
    kept[drawn] = False
    return keep_words(stream, np.repeat(kept, lengths)), keep_sentences(stream, drawn)


def _without_copies(stream: Stream, drawn: np.ndarray) -> np.ndarray:
    """Leave out the sentences that look like another, since training would have seen them."""
    starts, lengths = stream.sentence_starts[:-1], np.diff(stream.sentence_starts)
    prints = lengths
    for share in range(4):  # a fingerprint from the length and four evenly spaced words
        places = starts + (lengths - 1) * share // 3
        prints = prints * 1_000_003 + stream.ids.take(places, mode="clip")
    ordered = np.sort(prints)
    copies = ordered.searchsorted(prints[drawn], "right") - ordered.searchsorted(prints[drawn])
    return drawn[copies == 1]


def frequency_only(batch: Batch, odds: np.ndarray) -> Vectors:
    """One-number vectors that score any pair by its context's odds of being real, not noise."""
    scores = torch.from_numpy(np.log(odds)).to(batch.pairs)[:, None]
    contexts = scores[batch.ids]
    return Vectors(torch.stack([torch.ones_like(contexts), contexts], dim=2), scores[batch.noise])
