"""Texts in which the word "x" stands beside river words or money words, as a test decides."""

from dataclasses import replace

import numpy as np
import pytest

from w2vlab.arrays import offsets
from w2vlab.text.corpus import from_sentences
from w2vlab.text.examples import SENSES


@pytest.fixture
def planted():
    """`planted(shares, uses, year=...)`: a document for each share of money uses."""

    def planted(shares, uses=8, seed=0, **columns):
        random = np.random.default_rng(seed)
        lengths = np.broadcast_to(uses, len(shares))
        sentences = [
            ["x", *random.choice(SENSES["money" if random.random() < share else "river"], 4)]
            for share, length in zip(shares, lengths, strict=True)
            for _ in range(length)
        ]
        return replace(
            from_sentences([list(map(str, each)) for each in sentences]),
            document_starts=offsets(lengths),
            sources=tuple(f"document {i}" for i in range(len(shares))),
            metadata={name: tuple(map(str, cells)) for name, cells in columns.items()},
        )

    return planted
