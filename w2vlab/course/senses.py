"""Lesson 7: attention over three made-up vectors, small enough to work by hand."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from w2vlab.analysis.context.attention import Attention, attend
from w2vlab.arrays import unit

WORDS = {"river": (1.0, 0.0), "bank": (1.0, 1.0), "fish": (1.0, 0.0)}
"""The first number says how watery a word is, the second how financial."""


@dataclass(frozen=True, eq=False)
class Blend:
    attention: Attention
    steps: pd.DataFrame
    """What "bank" makes of each word: query, key, value, score, scaled, weight, contribution."""
    before: float
    after: float
    """The cosine of "bank" to the watery direction, (1, 0)."""

    @property
    def vector(self) -> np.ndarray:
        return self.attention.output[1]


def worked_blend(sharpness: float = 1.0) -> Blend:
    vectors = np.array(list(WORDS.values()))
    step = attend(vectors, vectors, vectors, scale=sharpness / np.sqrt(2))
    written = [f"({x:g}, {y:g})" for x, y in vectors]
    steps = pd.DataFrame(
        {
            "word": list(WORDS),
            "query": written[1],
            "key": written,
            "value": written,
            "score": step.scores[1],
            "scaled": step.scaled[1],
            "weight": step.weights[1],
            "contribution": [f"({x:.2f}, {y:.2f})" for x, y in step.weights[1, :, None] * vectors],
        }
    )
    return Blend(step, steps, float(unit(vectors)[1, 0]), float(unit(step.output)[1, 0]))
