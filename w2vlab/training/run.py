"""What training leaves behind."""

from dataclasses import dataclass

import numpy as np

from w2vlab.arrays import read_only
from w2vlab.training.settings import Settings
from w2vlab.vectors.embedding import Embedding


@dataclass(frozen=True, eq=False)
class History:
    """How training went. A method that does not iterate leaves it empty."""

    losses: tuple[float, ...] = ()
    """The mean training loss in each epoch."""
    held_out_losses: tuple[float, ...] = ()
    """The same loss on sentences not yet trained on, after each epoch but the last."""
    baseline_loss: float | None = None
    """The held-out loss of the best model that knows only how frequent each word is."""
    snapshot_times: tuple[float, ...] = ()
    """The share of training done at each snapshot, from 0 to 1."""
    snapshots: np.ndarray | None = None  # (times, the most frequent words, dim), float16

    def __post_init__(self) -> None:
        if self.snapshots is not None:
            object.__setattr__(self, "snapshots", read_only(self.snapshots, np.float16))


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    settings: Settings
    """The values in force: each that adapts to the corpus is filled in."""
    corpus_digest: str
    embedding: Embedding
    """The result, made from the two raw tables as the method prescribes."""
    word_vectors: np.ndarray  # (words, dim)
    context_vectors: np.ndarray  # (words, dim)
    history: History
    seconds: float
    words_per_second: float
    biases: np.ndarray | None = None  # (2, words): GloVe's, as a word and as a context

    def __post_init__(self) -> None:
        for name in ("word_vectors", "context_vectors", "biases"):
            if (table := getattr(self, name)) is not None:
                object.__setattr__(self, name, read_only(table, np.float32))

    def __repr__(self) -> str:
        return f"Run({self.settings.method}, {self.embedding!r}, {self.seconds:.1f} s)"
