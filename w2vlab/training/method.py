"""What a method must provide."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from w2vlab.progress import Progress
from w2vlab.text.corpus import Corpus
from w2vlab.training.run import History
from w2vlab.training.settings import Settings
from w2vlab.vectors.subwords import Subwords


@dataclass(frozen=True)
class Cost:
    seconds: float
    """On the reference machine; `methods.estimate_seconds` scales it to this one."""
    bytes: float


@dataclass(frozen=True, eq=False)
class Learned:
    """Tables of shape (words, dim), for a prefix of the corpus's words."""

    vectors: np.ndarray
    word_vectors: np.ndarray
    context_vectors: np.ndarray
    history: History
    words_seen: int
    """Words of text gone through: once to count them, or once in each epoch."""
    subwords: Subwords | None = None
    biases: np.ndarray | None = None  # (2, words): as a word, then as a context
    device: str = "cpu"


@dataclass(frozen=True)
class Method:
    """The callables take this method's own settings class."""

    label: str
    summary: str
    citation: str
    settings: type[Settings]
    adapt: Callable[[Any, Corpus], Settings]
    """Fills in the automatic settings that `adapt_common` has left."""
    cost: Callable[[Any, Corpus], Cost]
    train: Callable[[Corpus, Any, Progress], Learned]
    uses_torch: bool = False
