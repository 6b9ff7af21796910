"""Tables in which a word's vector is the sum of its own row and the rows of its pieces."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from w2vlab.arrays import offsets, spans
from w2vlab.training.batches import Batch
from w2vlab.training.objectives import Vectors
from w2vlab.training.tables import Change, Tables, bag_sums, beside, rows_of, summed
from w2vlab.vectors.subwords import Subwords

PIECE_DAMPING = 3.0
"""Less lets the pieces that many words share run away; more holds back what they learn."""


class SubwordTables(Tables):
    def __init__(
        self,
        hashed: Sequence[np.ndarray],
        lengths: tuple[int, int],
        damping: np.ndarray,
        dim: int,
        random: np.random.Generator,
        device: torch.device,
    ) -> None:
        """`hashed` holds the buckets of each word's pieces, which are `lengths` characters long."""
        super().__init__(damping, dim, random, device)
        self.lengths = lengths
        self.sizes = np.array([len(each) for each in hashed])
        self.starts = offsets(self.sizes)
        self.buckets, self.members = np.unique(np.concatenate(hashed), return_inverse=True)
        self.pieces = self.both.new_zeros(len(self.buckets), dim)
        # A word's move is shared evenly among its rows, so their sum moves as one row would.
        self.shares = (1 / (self.sizes + 1)).astype(np.float32)
        # A piece that many frequent words hold gets all their moves at once, so it is damped too.
        load = np.bincount(self.members, np.repeat((1 - damping) * self.shares, self.sizes))
        self.piece_damping = (1 / (1 + PIECE_DAMPING * load)).astype(np.float32)

    def read(self, batch: Batch) -> Vectors:
        vectors = super().read(batch)
        distinct, places = np.unique(batch.ids, return_inverse=True)
        vectors.text[:, :, 0] += rows_of(self._piece_sums(distinct), places)
        return vectors

    def changes(self, batch: Batch, downhill: Vectors, rate: float) -> list[Change]:
        text, noise = super().changes(batch, downhill, rate)
        shared = text.moves[:, : self.dim].mul_(beside(self.both, self.shares[text.rows, None]))
        members, sizes = self._members(text.rows)
        owners = np.repeat(np.arange(len(sizes)), sizes)
        rates = self.piece_damping.take(members)
        return [text, noise, summed(self.pieces, members, shared.contiguous(), rates, owners)]

    def words(self, count: int | None = None) -> np.ndarray:
        own = super().words(count)
        return own + self._piece_sums(np.arange(len(own))).cpu().numpy()

    def subwords(self) -> Subwords:
        return Subwords(self.buckets, self.pieces.cpu().numpy(), *self.lengths)

    def _members(self, ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        sizes = self.sizes.take(ids)
        return self.members.take(spans(self.starts.take(ids), sizes)), sizes

    def _piece_sums(self, ids: np.ndarray) -> Tensor:
        members, sizes = self._members(ids)
        return bag_sums(self.pieces, members, offsets(sizes)[:-1])
