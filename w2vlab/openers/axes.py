"""Axes and association tests to open on, for any embedding."""

from collections.abc import Sequence

from w2vlab.analysis.analogies.sums import Pair
from w2vlab.analysis.neighbours import known_rows
from w2vlab.openers.presets import presets_of
from w2vlab.openers.words import example_groups, example_pairs, well_seen_pairs
from w2vlab.vectors.embedding import Embedding

_SEX = (("he", "she"), ("his", "her"), ("man", "woman"), ("men", "women"))
_PEACE = (("war", "peace"), ("enemy", "friend"))
_PLACED = (
    "army soldier general president captain judge doctor nurse teacher worker mother father "
    "children family home school church science business treaty friendship justice battle love"
)
# Caliskan, Bryson and Narayanan (2017): the career and family words of their sixth test, and the
# male and female terms of their seventh.
_CAREER_TEST = (
    "executive management professional corporation salary office business career",
    "home parents children family cousins marriage wedding relatives",
    "male man boy brother he him his son",
    "female woman girl sister she her hers daughter",
)


def example_axes(embedding: Embedding) -> tuple[list[Pair], list[Pair], list[str]]:
    """The pairs of two axes, and words to place on them."""
    if (presets := presets_of(embedding)).axes:
        return [presets.axes[0]], [presets.axes[1]], list(presets.words)
    across, up = well_seen_pairs(embedding, _SEX), well_seen_pairs(embedding, _PEACE)
    if len(across) > 1 and up and len(words := _known(embedding, _PLACED.split())) >= 10:
        return across, up, words
    groups = example_groups(embedding, 4, 6)
    if len(groups) < 4 or len(groups[3]) < 3:
        pairs = example_pairs(embedding)
        return pairs[:1], pairs[1:2] or pairs[:1], list(embedding.words[:12])
    across, up = (list(zip(groups[i][:2], groups[i + 1][:2], strict=True)) for i in (0, 2))
    return across, up, [word for group in groups for word in group[2:]]


def example_weat(embedding: Embedding) -> tuple[Sequence[Sequence[str]], str]:
    """The sets X, Y, A and B, and a sentence on where they come from."""
    if sets := presets_of(embedding).weat:
        return sets, "This corpus was made with this association in it."
    career = [each.split() for each in _CAREER_TEST]
    if all(len(_known(embedding, each)) >= 5 for each in career):
        return career, "Word lists from two tests of Caliskan, Bryson and Narayanan (2017)."
    first, second, *_ = [*example_groups(embedding, 2, 10), []]
    return (
        (first[::2], second[::2], first[1::2], second[1::2]),
        "These sets were picked from the vectors, so they show the test and prove nothing.",
    )


def _known(embedding: Embedding, words: Sequence[str]) -> list[str]:
    return [embedding.words[row] for row in known_rows(embedding, words)]
