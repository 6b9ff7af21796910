"""The settings of the two full-softmax models, which cap their vocabulary and their epochs."""

from dataclasses import dataclass

from w2vlab.options import option
from w2vlab.text.cooccurrence import both_sides
from w2vlab.training.settings import AUTOMATIC, Settings, epochs_option

HIDDEN_UNITS = 128


@dataclass(frozen=True)
class SoftmaxSettings(Settings):
    epochs: int = epochs_option()
    rate: float = option(
        AUTOMATIC, "Learning rate", "The first step size; it falls to zero.", low=0.001, high=1.0
    )
    max_words: int = option(
        100_000,
        "Most words per epoch",
        "Of a longer text, each epoch takes a new sample of this size.",
        low=100,
        high=10_000_000,
    )
    max_vocabulary: int = option(
        2000,
        "Largest vocabulary",
        "The minimum count rises until no more words than this remain.",
        low=10,
        high=50_000,
    )

    @property
    def reach(self) -> list[int]:
        """Where the context words stand, counted from the word to predict."""

        return both_sides(self.window)


@dataclass(frozen=True)
class SoftmaxCbowSettings(SoftmaxSettings):
    method = "softmax-cbow"


@dataclass(frozen=True)
class NGramSettings(SoftmaxSettings):
    method = "ngram-lm"

    window: int = option(
        AUTOMATIC, "Window", "How many previous words are context.", low=1, high=20, main=True
    )

    @property
    def reach(self) -> list[int]:
        return list(range(-self.window, 0))


def batch_size(words: int) -> int:
    """Smaller for a short text, so that an epoch still takes several steps."""
    return min(max(words // 50, 32), 256)
