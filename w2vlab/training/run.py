"""What training leaves behind: vectors, losses, and snapshots for watching it afterwards."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from w2vlab.arrays import read_only
from w2vlab.results import Result
from w2vlab.training.settings import Settings
from w2vlab.vectors.embedding import Embedding


@dataclass(frozen=True, eq=False)
class History(Result):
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
    snapshot_losses: tuple[float, ...] = ()
    """The mean training loss of the steps around each snapshot. Runs from 0.1.0 have none."""

    def __post_init__(self) -> None:
        if self.snapshots is not None:
            object.__setattr__(self, "snapshots", read_only(self.snapshots, np.float16))


@dataclass(frozen=True, eq=False, repr=False)
class Run(Result):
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
    device: str | None = None
    """Where it ran: "cpu" or "cuda". Runs from 0.1.0 do not say."""

    def __post_init__(self) -> None:
        for name in ("word_vectors", "context_vectors", "biases"):
            if (table := getattr(self, name)) is not None:
                object.__setattr__(self, name, read_only(table, np.float32))

    def __repr__(self) -> str:
        return f"Run({self.settings.method}, {self.embedding!r}, {self.seconds:.1f} s)"

    def _table(self) -> Any:
        import pandas as pd

        return pd.Series(asdict(self.settings), name=self.settings.method, dtype=object).to_frame()


FRAMES = 24
NUMBERS_PER_FRAME = 200_000


class Snapshots:
    """Frames are closer together early on, when the vectors change fastest."""

    def __init__(self, first_rows: Callable[[int], np.ndarray], dim: int) -> None:
        """`first_rows(n)` gives the present vectors of the n most frequent words."""
        self._read = lambda: first_rows(NUMBERS_PER_FRAME // dim)
        self._times: list[float] = []
        self._frames: list[np.ndarray] = []
        self._steps: list[tuple[float, float, float]] = []

    def offer(self, done: float) -> None:
        """Take a frame if one is due at this share of training; at 1, one always is."""
        due = (len(self._times) / (FRAMES - 1)) ** 2
        if done >= due:
            self._times.append(done)
            self._frames.append(self._read().clip(-6e4, 6e4).astype(np.float16))

    def add_loss(self, done: float, total: float, examples: float) -> None:
        """Note one step's summed loss over its examples. Any thread may call this."""
        if examples:
            self._steps.append((done, total, examples))

    def _losses(self) -> tuple[float, ...]:
        """Pool each step with the nearest frame; a frame without a step is interpolated."""
        if not self._steps:
            return ()
        times, (done, totals, examples) = np.array(self._times), np.array(sorted(self._steps)).T
        frames = np.unique(np.abs(done[:, None] - times).argmin(axis=1), return_inverse=True)[1]
        when, loss = (
            np.bincount(frames, each) / np.bincount(frames, examples)
            for each in (done * examples, totals)
        )
        return tuple(np.interp(times, when, loss).tolist())

    def history(
        self,
        losses: list[float],
        held_out_losses: list[float] | None = None,
        baseline_loss: float | None = None,
    ) -> History:
        """Take the last frame, and put the frames together with the losses."""
        if self._times[-1] < 1:
            self.offer(1)
        held_out = tuple(held_out_losses or ())
        times, frames = tuple(self._times), np.stack(self._frames)
        return History(tuple(losses), held_out, baseline_loss, times, frames, self._losses())
