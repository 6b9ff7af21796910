"""Words and their vectors, with no memory of how they were made."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from w2vlab.arrays import read_only, unit
from w2vlab.errors import LabError
from w2vlab.vectors.subwords import Subwords


@dataclass(frozen=True, eq=False, repr=False)
class Embedding:
    words: tuple[str, ...]
    """Distinct, most frequent first."""
    vectors: np.ndarray  # (words, dim), float32
    counts: np.ndarray | None = None  # (words,); a vector file has none
    keep_case: bool = False
    """Whether a query must match in case too."""
    rare: Mapping[str, int] = field(default_factory=dict)
    """Counts of the words that were seen fewer than `min_count` times."""
    min_count: int = 1
    subwords: Subwords | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "words", tuple(self.words))
        object.__setattr__(self, "vectors", read_only(self.vectors, np.float32))
        if self.counts is not None:
            object.__setattr__(self, "counts", read_only(self.counts, np.int64))
        if self.vectors.ndim != 2 or len(self.vectors) != len(self.words):
            raise LabError(
                f"{len(self.words)} words need one row each, "
                f"but the vectors have shape {self.vectors.shape}."
            )

    @property
    def dim(self) -> int:
        return self.vectors.shape[1]

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def units(self) -> np.ndarray:
        """The vectors at length one, so that a dot product is a cosine."""
        return read_only(unit(self.vectors))

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"Embedding({len(self):,} words, {self.dim} dimensions)"
