"""Copies of the vectors as training goes, for watching it afterwards."""

from collections.abc import Callable

import numpy as np

from w2vlab.training.run import History

FRAMES = 24
NUMBERS_PER_FRAME = 200_000


class Snapshots:
    """Frames are closer together early on, when the vectors change fastest."""

    def __init__(self, first_rows: Callable[[int], np.ndarray], dim: int) -> None:
        """`first_rows(n)` gives the present vectors of the n most frequent words."""
        self._read = lambda: first_rows(NUMBERS_PER_FRAME // dim)
        self._times: list[float] = []
        self._frames: list[np.ndarray] = []
        self.offer(0)

    def offer(self, done: float) -> None:
        """Take a frame if one is due at this share of training; at 1, one always is."""
        due = (len(self._times) / (FRAMES - 1)) ** 2
        if done >= due:
            self._times.append(done)
            self._frames.append(self._read().clip(-6e4, 6e4).astype(np.float16))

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
        frames = np.stack(self._frames)
        return History(tuple(losses), held_out, baseline_loss, tuple(self._times), frames)
