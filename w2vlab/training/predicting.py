"""What the three negative-sampling methods share: settings, their defaults and the cost."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING, ClassVar, TypeVar

from w2vlab.options import option
from w2vlab.training.method import Cost
from w2vlab.training.settings import AUTOMATIC, Settings, epochs_option, filled

if TYPE_CHECKING:
    from w2vlab.text.corpus import Corpus

SMALL_TEXT = 400_000
"""Words; about two novels."""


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

    def pairs_per_word(self, sentence_length: float) -> float:
        """About how many real pairs a word makes, given the shrinking window; at least one."""
        fitting = [max(1 - distance / sentence_length, 0) for distance in range(1, self.window + 1)]
        return max(2 * sum(share * (1 - i / self.window) for i, share in enumerate(fitting)), 1)


AnyPredicting = TypeVar("AnyPredicting", bound=PredictingSettings)


def adapt_predicting(settings: AnyPredicting, corpus: Corpus, rate: float) -> AnyPredicting:
    """A small text gets more epochs and less subsampling."""
    from w2vlab.text.stream import vocabulary_size

    words, size = len(corpus.ids), vocabulary_size(corpus, settings.min_count)
    settings = filled(
        settings,
        epochs=min(max(round(5 * (2e6 / words) ** 0.3), 5), 100),
        subsample=0.0 if size < 200 else 1e-2 if words < SMALL_TEXT else 1e-3,
    )
    # More pairs or negatives push a word harder, so each gets a smaller share.
    rate *= min(36 / (settings.pairs_per_word(inf) * (1 + settings.negatives)), 1) ** 0.2
    if words < SMALL_TEXT and settings.epochs > 7:
        rate *= 0.5  # so many passes over so little would overfit
    elif words >= 5_000_000:
        rate *= 0.7  # there are steps enough, and smaller ones are less noisy
    return filled(settings, rate=round(rate, 3))


def predicting_cost(settings: PredictingSettings, corpus: Corpus, pieces: float = 0) -> Cost:
    """The constants are fitted to benchmarks/scale.py. `pieces` is a word's further rows."""
    from w2vlab.training.layout import layout_for
    from w2vlab.training.machine import speedup

    layout = layout_for(settings, corpus)
    columns = layout.length + layout.draws
    word = 1e-9 * (1.5 * columns + (settings.dim + 20) * (0.8 + 0.035 * columns + 0.35 * pieces))
    step = 1.3e-4 * (2 if pieces else 1) + layout.step * word / speedup(layout.threads)
    epoch = 1e-3 + 6e-9 * len(corpus.ids) + (layout.kept.sum() / layout.step + 1) * step
    table = 4 * len(layout.kept) * settings.dim
    return Cost(
        seconds=settings.epochs * epoch + 5e-7 * pieces * len(layout.kept),
        bytes=14 * len(corpus.ids) + table * (4 + 0.5 * pieces) + 1e5 * settings.dim,
    )
