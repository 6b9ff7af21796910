"""How large the blocks and steps of word2vec are, and how far each word may move in one."""

from dataclasses import dataclass

import numpy as np

from w2vlab.text.corpus import Corpus
from w2vlab.text.stream import vocabulary_size
from w2vlab.training.predicting import PredictingSettings
from w2vlab.training.sampling import keep_probability

GROUP = 64
"""How many words share one draw of noise words."""
FEWEST_STEPS = 200
"""In an epoch, where the text is long enough."""
WORTH_THREADS = 300_000
"""The work in a step below which threads would mostly wait for the interpreter."""
DAMPING = 2.0
"""A quarter of this lets real texts diverge; more slows the frequent words."""


@dataclass(frozen=True, eq=False)
class Layout:
    length: int
    """L: words in a block."""
    draws: int
    """K: noise words for a group."""
    step: int
    """Words in a step."""
    threads: int
    kept: np.ndarray
    """How often each word is expected in an epoch, after subsampling."""
    damping: np.ndarray
    """Each word's share of the rate."""


def layout_for(settings: PredictingSettings, corpus: Corpus) -> Layout:
    counts = corpus.counts[: vocabulary_size(corpus, settings.min_count)]
    kept = counts * keep_probability(counts, settings.subsample)
    pairs = settings.pairs_per_word(_sentence_length(corpus) * kept.sum() / len(corpus.ids))
    length = 8 if settings.window <= 3 else 16 if settings.window <= 10 else 32
    # Enough draws that none stands for more than about two of each word's negatives.
    draws = int(np.clip(8 * round(pairs * settings.negatives / 14), 16, 96))
    # A short text gets small steps, to have enough of them; long vectors do, to fit in the cache.
    smallest = np.clip(kept.sum() * settings.epochs / 700, GROUP, 256)
    largest = settings.largest_step if settings.dim <= 150 else 2048
    step = int(np.clip(kept.sum() / FEWEST_STEPS, smallest, largest)) // GROUP * GROUP
    threads = settings.threads if step * (settings.dim + 50) >= WORTH_THREADS else 1
    # A frequent word stands many times in the steps under way, and all those moves start from the
    # same place. Together they would overshoot, so its rate is damped to keep their sum in bounds.
    at_once = kept / kept.sum() * step * threads
    force = pairs * settings.rate * max((1 + settings.negatives) / 6, 1) ** 0.5
    damping = 1 / (1 + DAMPING * at_once * force)
    return Layout(length, draws, step, threads, kept, damping.astype(np.float32))


def _sentence_length(corpus: Corpus) -> float:
    """The length of the sentence that the average word stands in."""
    lengths = np.diff(corpus.sentence_starts)
    return float(lengths @ lengths / len(corpus.ids))
