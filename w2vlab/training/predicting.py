"""What the three negative-sampling methods share: settings, their defaults and the cost."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, TypeVar

from w2vlab.options import option
from w2vlab.training.method import Cost
from w2vlab.training.settings import AUTOMATIC, Settings, epochs_option, filled

if TYPE_CHECKING:
    from w2vlab.text.corpus import Corpus


@dataclass(frozen=True)
class PredictingSettings(Settings):
    largest_step: ClassVar[int] = 4096
    """The most words in one step."""

    negatives: int = option(
        5, "Negatives", "How many noise words stand against a real pair.", low=1, high=25, main=True
    )
    epochs: int = epochs_option()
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
        "auto", "Device", "auto uses a GPU if there is one.", choices=("auto", "cpu", "cuda")
    )

    @property
    def pairs_per_word(self) -> int:
        """How many real pairs a word in a long sentence makes, given the shrinking window."""
        return self.window + 1


AnyPredicting = TypeVar("AnyPredicting", bound=PredictingSettings)


def adapt_predicting(settings: AnyPredicting, corpus: Corpus, rate: float) -> AnyPredicting:
    """A small text gets more epochs and less subsampling.

    The rate is lower for a small text, which would overfit, and a large one, which has steps enough.
    """
    from w2vlab.text.stream import vocabulary_size

    words, size = len(corpus.ids), vocabulary_size(corpus, settings.min_count)
    return filled(
        settings,
        epochs=min(max(round(5 * (2e6 / words) ** 0.3), 5), 100),
        subsample=0.0 if size < 200 else 1e-2 if words < 100_000 else 1e-3,
        rate=round(rate * (0.5 if words < 100_000 else 1 if words < 5_000_000 else 0.7), 3),
    )


def predicting_cost(settings: PredictingSettings, corpus: Corpus, pieces: float = 0) -> Cost:
    """`pieces` is how many further rows make up each word."""
    from w2vlab.text.stream import vocabulary_size
    from w2vlab.training.layout import layout_for
    from w2vlab.training.machine import speedup
    from w2vlab.training.sampling import keep_probability

    counts = corpus.counts[: vocabulary_size(corpus, settings.min_count)]
    kept = counts * keep_probability(counts, settings.subsample)
    layout = layout_for(settings, kept)
    columns = layout.length + layout.draws
    word = 1e-9 * (1.5 * columns + (settings.dim + 20) * (0.8 + 0.035 * columns + 0.35 * pieces))
    step = 1.3e-4 * (2 if pieces else 1) + layout.step * word / speedup(layout.threads)
    epoch = 1e-3 + 6e-9 * len(corpus.ids) + (kept.sum() / layout.step + 1) * step
    table = 4 * len(counts) * settings.dim
    return Cost(
        seconds=settings.epochs * epoch + 5e-7 * pieces * len(counts),
        bytes=17 * len(corpus.ids) + table * (4 + 0.5 * pieces) + 1e5 * settings.dim,
    )
