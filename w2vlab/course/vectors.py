"""Lesson 1: dot products, cosines and flat views, small enough to check by hand."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from w2vlab.analysis.neighbours import nearest
from w2vlab.analysis.projection import fit_projection
from w2vlab.arrays import unit
from w2vlab.vectors.embedding import Embedding, vector_of

MADE_UP = Embedding(("man", "woman", "king", "queen"), np.array([(1, 0), (1, 1), (3, 0), (3, 1)]))


@dataclass(frozen=True)
class Angle:
    """A zero vector has no direction, and so neither cosine nor angle."""

    dot: float
    lengths: tuple[float, float]
    cosine: float | None
    degrees: float | None


def angle_between(first: ArrayLike, second: ArrayLike) -> Angle:
    a, b = both = np.array([first, second], float)
    length_a, length_b = np.linalg.norm(both, axis=1).tolist()
    if not (length_a and length_b):
        return Angle(0.0, (length_a, length_b), None, None)
    cosine = float(np.clip(unit(a) @ unit(b), -1, 1))
    return Angle(float(a @ b), (length_a, length_b), cosine, float(np.degrees(np.arccos(cosine))))


@dataclass(frozen=True, eq=False)
class PlainSum:
    total: np.ndarray
    ranking: pd.DataFrame
    """Every word by its cosine to the total, the sum's own words included."""
    exactly: str | None
    """The word whose vector is the total, if there is one."""


def plain_sum(embedding: Embedding, start: str, minus: str, plus: str) -> PlainSum:
    """start - minus + plus, on the vectors as they are, with no scaling to length one."""
    total = vector_of(embedding, start) - vector_of(embedding, minus) + vector_of(embedding, plus)
    equal = np.flatnonzero(np.isclose(embedding.vectors, total).all(axis=1))
    exactly = embedding.words[equal[0]] if len(equal) else None
    return PlainSum(total, nearest(embedding, total, len(embedding)), exactly)


def plane_along(direction: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """Two axes, (2, dim): the direction itself, and the vectors' widest spread across it."""
    along = unit(np.asarray(direction, float))
    across = vectors - np.outer(vectors @ along, along)
    return np.vstack([along, fit_projection(across, 1).axes[0]])


def in_brackets(vector: np.ndarray) -> str:
    """The first two numbers, to three decimals: (1, 0.1)."""
    numbers = [f"{round(float(each), 3) + 0:g}" for each in vector[:2]]
    return f"({', '.join(numbers)}{', …' * (len(vector) > 2)})"


def written_out(vector: np.ndarray, most: int = 16) -> list[str]:
    """The first numbers, to two decimals, then how many are left."""
    numbers = [f"{round(float(each), 2) + 0:.2f}".replace("-", "−") for each in vector[:most]]
    return numbers + [f"and {len(vector) - most:,} more"] * (len(vector) > most)
