"""The settings of the negative-sampling methods, and the batch sizes and costs that follow."""

from dataclasses import dataclass
from math import inf
from typing import ClassVar, TypeVar

import numpy as np

from w2vlab.options import option
from w2vlab.text.corpus import Corpus
from w2vlab.text.stream import vocabulary_size
from w2vlab.training.machine import counting_cost, speedup
from w2vlab.training.method import Cost
from w2vlab.training.settings import (
    AUTOMATIC,
    Settings,
    epochs_option,
    fill_automatic,
    log_interpolate,
    rounded,
)
from w2vlab.training.word2vec.sampling import keep_probability

FROM_THE_TEXT = (AUTOMATIC, "auto", "counts", "random")
"""The values of `start` that build on no other vectors."""
MOST_COUNTED = 12_000_000
"""Of a longer text, the start counts an even sample of this many words, to bound its memory."""
FEW_WORDS = 200
"""With a vocabulary below this, every word is frequent, and counting first gains nothing."""


@dataclass(frozen=True)
class Word2vecSettings(Settings):
    largest_step: ClassVar[int] = 4096
    """The most words in one step."""
    has_subwords: ClassVar[bool] = False
    """Counts know nothing of spelling, so subwords rely on them less and train for longer."""

    negatives: int = option(
        5, "Negatives", "How many noise words stand against a real pair.", low=1, high=25, main=True
    )
    epochs: int = epochs_option()
    start: str = option(
        AUTOMATIC,
        "Start from",
        "Training begins from counts, which is best on real text, or from random vectors, as in "
        "the textbook. Or it builds on english, multilingual, a stored run or a vector file.",
        main=True,
    )
    subsample: float = option(
        AUTOMATIC,
        "Subsampling",
        "Words more frequent than this share are thinned out; 0 keeps them all.",
        low=0.0,
        high=0.1,
    )
    rate: float = option(
        AUTOMATIC, "Learning rate", "The first step size; it falls to zero.", low=0.001, high=1.0
    )
    noise_power: float = option(
        0.75, "Noise power", "Noise words are drawn by count to this power.", low=0.0, high=1.0
    )
    device: str = option(
        "auto",
        "Device",
        "auto uses a GPU for a long job, if a trial shows that it is faster.",
        choices=("auto", "cpu", "cuda"),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.start == "auto":
            object.__setattr__(self, "start", AUTOMATIC)

    @property
    def source(self) -> str | None:
        return None if self.start in FROM_THE_TEXT else self.start

    def pairs_per_word(self, sentence_length: float) -> float:
        """About how many real pairs a word makes, given the shrinking window; at least one."""
        fitting = [max(1 - distance / sentence_length, 0) for distance in range(1, self.window + 1)]
        return max(2 * sum(share * (1 - i / self.window) for i, share in enumerate(fitting)), 1)


AnyWord2vec = TypeVar("AnyWord2vec", bound=Word2vecSettings)


def adapt(settings: AnyWord2vec, corpus: Corpus, rate: float) -> AnyWord2vec:
    """`rate` is the method's usual rate from a random start."""
    words, size = len(corpus.ids), vocabulary_size(corpus, settings.min_count)
    # A short text has no words to spare, and a small vocabulary has no uninformative ones.
    subsample = max(
        log_interpolate(words, (1e5, 1e-2), (1e6, 1e-3)),
        log_interpolate(size, (FEW_WORDS, 0.1), (2000, 1e-3)),
    )
    settings = fill_automatic(
        settings,
        start="random" if size < FEW_WORDS else "counts",
        subsample=0.0 if size < FEW_WORDS else rounded(subsample),
    )
    # More pairs or negatives push a word harder, so each gets a smaller share.
    rate *= min(36 / (settings.pairs_per_word(inf) * (1 + settings.negatives)), 1) ** 0.2
    if settings.start == "random":
        settings = fill_automatic(
            settings, epochs=min(max(round(5 * (2e6 / words) ** 0.3), 5), 100)
        )
        # Many passes over a short text would overfit. A long one has steps enough for small ones.
        short = log_interpolate(words, (2e5, 0.5), (8e5, 1))
        rate *= max(short, log_interpolate(settings.epochs, (5, 1), (9, 0.5)))
        rate *= log_interpolate(words, (2.5e6, 1), (1e7, 0.7))
    else:
        # Counting has done most of the work. Large steps on a short text would undo it.
        settings = fill_automatic(settings, epochs=4 if settings.has_subwords else 2)
        rate *= 0.8 if settings.has_subwords else log_interpolate(words, (4e5, 0.25), (1e7, 0.67))
    return fill_automatic(settings, rate=max(rounded(rate), 0.001))


def cost(settings: Word2vecSettings, corpus: Corpus, pieces: float = 0) -> Cost:
    """The constants are fitted to benchmarks/scale.py. `pieces` is a word's further rows."""
    plan = plan_batches(settings, corpus)
    columns = plan.length + plan.draws
    word = 1e-9 * (1.5 * columns + (settings.dim + 20) * (0.8 + 0.035 * columns + 0.35 * pieces))
    step = 1.3e-4 * (2 if pieces else 1) + plan.step * word / speedup(plan.threads)
    epoch = 1e-3 + 6e-9 * len(corpus.ids) + (plan.kept.sum() / plan.step + 1) * step
    table = 4 * len(plan.kept) * settings.dim
    seconds = settings.epochs * epoch + 5e-7 * pieces * len(plan.kept)
    memory = 14 * len(corpus.ids) + table * (4 + 0.5 * pieces) + 1e5 * settings.dim
    if settings.start == "random":
        return Cost(seconds, memory)
    counting, _, cells = counting_cost(corpus, settings, MOST_COUNTED)
    svd = (settings.dim + 32) * (5e-10 * cells + 5e-10 * table / 4) / speedup(settings.threads)
    return Cost(seconds + counting.seconds + svd, max(counting.bytes, memory) + 6 * table)


GROUP = 64
"""How many words share one draw of noise words."""
FEWEST_STEPS = 200
"""In an epoch, where the text is long enough."""
WORTH_THREADS = 300_000
"""The work in a step below which threads would mostly wait for the interpreter."""
DAMPING = 2.0
"""A quarter of this lets real texts diverge; more slows the frequent words."""


@dataclass(frozen=True, eq=False)
class BatchPlan:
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


def plan_batches(settings: Word2vecSettings, corpus: Corpus) -> BatchPlan:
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
    return BatchPlan(length, draws, step, threads, kept, damping.astype(np.float32))


def _sentence_length(corpus: Corpus) -> float:
    """The length of the sentence that the average word stands in."""
    lengths = np.diff(corpus.sentence_starts)
    return float(lengths @ lengths / len(corpus.ids))
