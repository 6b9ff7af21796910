"""GloVe: vectors whose dot products, with a bias for each word, fit the log counts."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from w2vlab.options import option
from w2vlab.training.method import Cost, Learned, Method
from w2vlab.training.settings import AUTOMATIC, Settings, epochs_option, filled

if TYPE_CHECKING:
    from w2vlab.progress import Progress
    from w2vlab.text.corpus import Corpus


@dataclass(frozen=True)
class GloveSettings(Settings):
    method = "glove"

    epochs: int = epochs_option()
    unseen_weight: float = option(
        AUTOMATIC,
        "Weight of unseen pairs",
        "How much it matters that two words never meet; at 0, textbook GloVe ignores it.",
        low=0.0,
        high=1.0,
        main=True,
    )
    x_max: float = option(
        10.0, "Full weight from", "Rarer pairs than this count for less.", low=1.0, high=1000.0
    )
    rate: float = option(1.0, "Learning rate", "Scales every step of AdaGrad.", low=0.001, high=2.0)


def adapt(settings: GloveSettings, corpus: Corpus) -> GloveSettings:
    from w2vlab.text.stream import vocabulary_size

    small = vocabulary_size(corpus, settings.min_count) < 1000
    return filled(settings, epochs=100 if small else 15, unseen_weight=0.05 if small else 0.0)


def cost(settings: GloveSettings, corpus: Corpus) -> Cost:
    from w2vlab.training.machine import counting_cost, speedup

    counting, words, cells = counting_cost(corpus, settings)
    rows = words * (3e-8 + (2e-9 * settings.dim if settings.unseen_weight else 0))
    epoch = 0.0012 + (settings.dim + 15) * (7e-10 * cells + rows) / speedup(settings.threads)
    return Cost(
        counting.seconds + settings.epochs * epoch, counting.bytes + 28 * words * settings.dim
    )


def train(corpus: Corpus, settings: GloveSettings, progress: Progress) -> Learned:
    from w2vlab.training.glove_fit import fit_glove

    return fit_glove(corpus, settings, progress)


METHOD = Method(
    label="GloVe",
    summary="Fits dot products to the logarithms of the counts.",
    citation="Pennington, Socher and Manning (2014)",
    settings=GloveSettings,
    adapt=adapt,
    cost=cost,
    train=train,
)
