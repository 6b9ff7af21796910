"""How large the blocks and steps of word2vec are, and how far each word may move in one."""

from dataclasses import dataclass

import numpy as np

from w2vlab.training.predicting import PredictingSettings

GROUP = 64
"""How many words share one draw of noise words."""
STEP = 4096
SMALL = 256
DAMP = 2.0
KICK = 1.75
PER = 100
KMIN = 16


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
    draws = int(
        np.clip(8 * round(settings.pairs_per_word * settings.negatives / KICK / 8), KMIN, 96)
    )
    # A small text needs small steps, to get enough of them; those are too brief to share out.
    step = int(np.clip(kept.sum() / PER, SMALL, STEP)) // GROUP * GROUP
    threads = settings.threads if step >= 1024 else 1
    # A frequent word stands many times in the steps under way, and all those moves start from the
    # same place. Together they would overshoot, so its rate is damped to keep their sum in bounds.
    at_once = kept / kept.sum() * step * threads
    damping = 1 / (1 + DAMP * at_once * settings.pairs_per_word * settings.rate)
    return Layout(length, draws, step, threads, damping.astype(np.float32))
