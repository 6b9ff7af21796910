"""The settings that every method has, and how the automatic ones follow from the corpus."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, TypeVar

import numpy as np

from w2vlab.errors import LabError
from w2vlab.options import Checked, option, options_of
from w2vlab.parallel import default_threads
from w2vlab.text.corpus import Corpus
from w2vlab.text.stream import has_pairs, vocabulary_size

MOST_DIMENSIONS = 500
AUTOMATIC: Any = None
"""Stands for a value until `adapt` has seen the corpus."""


@dataclass(frozen=True)
class Settings(Checked):
    method: ClassVar[str]

    dim: int = option(
        AUTOMATIC,
        "Dimensions",
        "How many numbers describe each word.",
        low=2,
        high=MOST_DIMENSIONS,
        main=True,
    )
    window: int = option(
        AUTOMATIC, "Window", "How many words on each side are context.", low=1, high=20, main=True
    )
    min_count: int = option(
        AUTOMATIC, "Minimum count", "Rarer words get no vector.", low=1, high=1_000_000
    )
    seed: int = option(0, "Seed", "The same seed gives the same vectors.", low=0, high=2**32 - 1)
    threads: int = option(AUTOMATIC, "Threads", "How many cores to use.", low=1, high=64)

    @property
    def source(self) -> str | None:
        """The name or key of the vectors that these settings build on, if any."""
        return None


COMMON_SETTINGS = tuple(each.name for each in options_of(Settings))


def epochs_option() -> Any:
    return option(AUTOMATIC, "Epochs", "How many passes to make.", low=1, high=500, main=True)


AnySettings = TypeVar("AnySettings", bound=Settings)


def fill_automatic(settings: AnySettings, **values: Any) -> AnySettings:
    """Give these values to the settings that are still automatic."""
    unset = {name: value for name, value in values.items() if getattr(settings, name) is None}
    return replace(settings, **unset)


def log_interpolate(x: float, *points: tuple[float, float]) -> float:
    """The value at x of a curve through (x, y) points, straight on log axes and level beyond.

    Automatic settings follow such curves, so that a little more text changes them only a little.
    """
    return float(np.exp(np.interp(np.log(x), *np.log(points).T)))


def rounded(value: float) -> float:
    """To two significant digits, as a setting would be typed."""
    return float(f"{value:.2g}")


def adapt_common(settings: AnySettings, corpus: Corpus) -> AnySettings:
    """Fill in the settings that every method has, and refuse what the corpus cannot support."""

    settings = fill_automatic(settings, min_count=_min_count(corpus), threads=default_threads())
    size = vocabulary_size(corpus, settings.min_count)
    if size < 2:
        raise LabError(_too_few_words(corpus, settings.min_count))
    longest = int((corpus.sentence_starts[1:] - corpus.sentence_starts[:-1]).max())
    if not has_pairs(corpus, size):
        raise LabError(
            f"No sentence holds two words that reach the minimum count of {settings.min_count}, "
            "so no word has a context to learn from."
        )
    settings = fill_automatic(settings, dim=automatic_dim(corpus, size), window=min(5, longest))
    if settings.dim > size and not settings.source:
        raise LabError(
            f"{settings.dim} dimensions are more than the data has: only {size} words reach the "
            f"minimum count of {settings.min_count}. Choose {size} dimensions or fewer."
        )
    return settings


def _min_count(corpus: Corpus) -> int:
    """Five, or less where that would drop over a fifth of the text."""
    total = len(corpus.ids)
    for count in (5, 4, 3, 2):
        kept = corpus.counts[corpus.counts >= count]
        if len(kept) >= 2 and kept.sum() >= 0.8 * total:
            return count
    return 1 if total < 2000 else 2


def automatic_dim(corpus: Corpus, size: int) -> int:
    """The dimensions that the text can fill, for a vocabulary of this size."""
    by_text = log_interpolate(len(corpus.ids), (1e4, 32), (2e5, 80), (1e6, 100))
    by_vocabulary = log_interpolate(size, (100, 16), (2000, 100))
    return max(2, min(2 * round(min(by_text, by_vocabulary) / 2), size // 2))


def _too_few_words(corpus: Corpus, min_count: int) -> str:
    if len(corpus.words) < 2:
        return f"Training needs two different words, and the text has {len(corpus.words)}."
    who = "Only one word" if corpus.counts[0] >= min_count else "No word"
    return (
        f"{who} reaches the minimum count of {min_count}. "
        f"Lower it to {corpus.counts[1]} or less, or add more text."
    )
