"""The vectors that word2vec learns, and how a step reads and changes them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from w2vlab.arrays import offsets, spans
from w2vlab.training.word2vec.batches import Batch
from w2vlab.training.word2vec.objectives import Vectors
from w2vlab.vectors.subwords import Subwords

LARGEST_MOVE = 1.0
"""No number moves further in one step, so no setting can make the vectors overflow."""


class Change(NamedTuple):
    table: Tensor
    rows: np.ndarray
    moves: Tensor

    def apply(self) -> None:
        rows = on_device_of(self.table, self.rows)
        if self.table.is_cpu:
            self.table.index_add_(0, rows, self.moves)
        else:  # on a GPU, index_add_ would sum a repeated row in no fixed order
            self.table.index_put_((rows,), self.moves, accumulate=True)


class Weights:
    """A word's two vectors, as a word and as a context, lie side by side to be fetched at once."""

    def __init__(
        self, damping: np.ndarray, dim: int, random: np.random.Generator, device: torch.device
    ) -> None:
        self.dim = dim
        self.damping = damping
        start = np.zeros((len(damping), 2 * dim), np.float32)
        start[:, :dim] = (random.random((len(damping), dim), np.float32) - 0.5) * (0.5 / dim**0.5)
        self.both = torch.from_numpy(start).to(device)  # (V, 2D)
        self.halves = self.both.view(-1, dim)  # (2V, D): context c is row 2c + 1

    def begin_at(self, both: np.ndarray) -> None:
        """Replace the random start by these word and context vectors, (V, 2D)."""
        self.both.copy_(torch.from_numpy(both))

    def read(self, batch: Batch) -> Vectors:
        text = gather_rows(self.both, batch.ids).view(*batch.ids.shape, 2, self.dim)
        return Vectors(text, gather_rows(self.halves, 2 * batch.noise + 1))

    def changes(self, batch: Batch, downhill: Vectors, rate: float) -> list[Change]:
        noise = batch.noise.ravel()
        noise_rates = on_device_of(self.both, rate * self.damping.take(noise)[:, None])
        noise_moves = limited(downhill.noise.view(-1, self.dim).mul_(noise_rates))
        return [
            summed(self.both, batch.ids, downhill.text, rate * self.damping.take(batch.ids)),
            Change(self.halves, 2 * noise + 1, noise_moves),
        ]

    def words(self, count: int | None = None) -> np.ndarray:
        """The word vectors, or those of the `count` most frequent words."""
        return self.both[:count, : self.dim].cpu().numpy().copy()

    def contexts(self) -> np.ndarray:
        return self.both[:, self.dim :].cpu().numpy().copy()

    def subwords(self) -> Subwords | None:
        return None


def on_device_of(table: Tensor, values: np.ndarray) -> Tensor:
    """The values as a tensor on the table's device."""
    tensor = torch.from_numpy(values)
    return tensor if table.is_cpu else tensor.to(table.device)


def limited(moves: Tensor) -> Tensor:
    return moves.clamp_(-LARGEST_MOVE, LARGEST_MOVE)


def bag_sums(
    table: Tensor, rows: np.ndarray, firsts: np.ndarray, weights: np.ndarray | None = None
) -> Tensor:
    """The sum of table[rows] x weights within each bag; bags begin at `firsts`."""
    scales = None if weights is None else on_device_of(table, weights)
    indexes = on_device_of(table, rows), on_device_of(table, firsts)
    return torch.embedding_bag(table, *indexes, per_sample_weights=scales)[0]


def gather_rows(table: Tensor, ids: np.ndarray) -> Tensor:
    """table[ids], by way of bags of one row, which is the fastest gather that PyTorch has."""
    return bag_sums(table, ids.ravel(), np.arange(ids.size)).view(*ids.shape, -1)


def summed(
    table: Tensor,
    ids: np.ndarray,
    directions: Tensor,
    rates: np.ndarray,
    sources: np.ndarray | None = None,
) -> Change:
    """Add up, for each distinct id, rate x direction over the places where it stands.

    Place i takes direction i, or `sources[i]` if given. Summing first keeps a thread's turn short.
    """
    keys = ids.ravel() << 32 | np.arange(ids.size)
    keys.sort()
    ids, places = keys >> 32, keys & 0xFFFFFFFF
    is_first = np.ones(len(ids), bool)
    np.not_equal(ids[1:], ids[:-1], out=is_first[1:])
    (firsts,) = is_first.nonzero()
    rows = places if sources is None else sources.take(places)
    moves = bag_sums(directions.view(-1, table.shape[1]), rows, firsts, rates.take(places))
    return Change(table, ids.take(firsts), limited(moves))


PIECE_DAMPING = 3.0
"""Less lets the pieces that many words share run away; more holds back what they learn."""


class SubwordWeights(Weights):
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
        vectors.text[:, :, 0] += gather_rows(self._piece_sums(distinct), places)
        return vectors

    def changes(self, batch: Batch, downhill: Vectors, rate: float) -> list[Change]:
        text, noise = super().changes(batch, downhill, rate)
        shared = text.moves[:, : self.dim].mul_(
            on_device_of(self.both, self.shares[text.rows, None])
        )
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
