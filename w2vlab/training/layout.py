"""How large the blocks and steps of word2vec are, and how far each word may move in one."""

from dataclasses import dataclass

import numpy as np

from w2vlab.training.predicting import PredictingSettings

GROUP = 64
"""How many words share one draw of noise words."""
FEWEST_STEPS = 200
"""In an epoch, where the text is long enough."""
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
    damping: np.ndarray
    """Each word's share of the rate."""


def layout_for(settings: PredictingSettings, kept: np.ndarray) -> Layout:
    """`kept` is how often each word is expected in an epoch, after subsampling."""
    length = 8 if settings.window <= 3 else 16 if settings.window <= 10 else 32
    # Enough draws that none stands for more than about two of each word's negatives.
    negatives_per_word = settings.pairs_per_word * settings.negatives
    draws = int(np.clip(8 * round(negatives_per_word / 14), 16, 96))
    step = int(np.clip(kept.sum() / FEWEST_STEPS, 256, settings.largest_step)) // GROUP * GROUP
    threads = settings.threads if step >= 2048 else 1  # a smaller step is too brief to share out
    # A frequent word stands many times in the steps under way, and all those moves start from the
    # same place. Together they would overshoot, so its rate is damped to keep their sum in bounds.
    at_once = kept / kept.sum() * step * threads
    damping = 1 / (1 + DAMPING * at_once * settings.pairs_per_word * settings.rate)
    return Layout(length, draws, step, threads, damping.astype(np.float32))
