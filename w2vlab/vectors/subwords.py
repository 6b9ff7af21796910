"""Character n-grams, which give a vector to a word that training never saw."""

from dataclasses import dataclass
from zlib import crc32

import numpy as np

from w2vlab.arrays import read_only

BUCKETS = 1 << 21


def pieces(word: str, shortest: int, longest: int) -> list[str]:
    """The word's n-grams, with < and > marking its ends: "cat" has <ca, cat, at>, <cat, ..."""
    marked = f"<{word}>"
    sizes = range(shortest, longest + 1)
    return [marked[i : i + n] for n in sizes for i in range(len(marked) - n + 1)]


def buckets_of(pieces: list[str]) -> np.ndarray:
    return np.array([crc32(piece.encode(errors="replace")) for piece in pieces], np.int64) % BUCKETS


@dataclass(frozen=True, eq=False)
class Subwords:
    """Vectors for the hash buckets that some word of the vocabulary used."""

    buckets: np.ndarray  # (pieces,), ascending
    vectors: np.ndarray  # (pieces, dim)
    shortest: int
    longest: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "buckets", read_only(self.buckets, np.int64))
        object.__setattr__(self, "vectors", read_only(self.vectors, np.float32))


def known_pieces(subwords: Subwords, word: str) -> tuple[list[str], np.ndarray]:
    """The word's pieces that were trained, and their vectors, (pieces, dim)."""
    found = pieces(word, subwords.shortest, subwords.longest)
    hashed = buckets_of(found)
    rows = np.searchsorted(subwords.buckets, hashed)
    known = np.flatnonzero(rows < len(subwords.buckets))
    known = known[subwords.buckets[rows[known]] == hashed[known]]
    return [found[i] for i in known], subwords.vectors[rows[known]]
