"""The words around given places in the text."""

import numpy as np

from w2vlab.text.stream import Stream


def both_sides(window: int) -> list[int]:
    """The distances of a window's words from its centre: 2 gives -2, -1, 1, 2."""
    return [*range(-window, 0), *range(1, window + 1)]


def contexts_at(stream: Stream, positions: np.ndarray, reach: list[int]) -> np.ndarray:
    """The ids around each position, (positions, reach), padded beyond the sentence's ends."""
    sentences = np.searchsorted(stream.sentence_starts, positions, side="right")[:, None]
    places = positions[:, None] + np.array(reach)
    first, end = stream.sentence_starts[sentences - 1], stream.sentence_starts[sentences]
    inside = (first <= places) & (places < end)
    return np.where(inside, stream.ids.take(places, mode="clip"), len(stream.counts))
