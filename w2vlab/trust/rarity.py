"""How often a text must use a word before its neighbours can be trusted."""

from collections.abc import Iterable

from w2vlab.analysis.neighbours import known_rows
from w2vlab.prose import counted
from w2vlab.vectors.embedding import Embedding

TRUSTED_USES = 80
"""From this count, about a third of a word's ten nearest recur in an independent text."""


def trusted_words(embedding: Embedding) -> int:
    return 0 if embedding.counts is None else int((embedding.counts >= TRUSTED_USES).sum())


def rare_notice(embedding: Embedding, words: Iterable[str]) -> str:
    """A sentence on those of the words that the text uses too rarely to place; or nothing."""
    rows = known_rows(embedding, words)
    if (counts := embedding.counts) is None or not (
        rare := [row for row in rows if counts[row] < TRUSTED_USES]
    ):
        return ""
    named = ", ".join(
        f"“{embedding.words[row]}” ({counted(counts[row], 'use')})" for row in rare[:5]
    )
    named += f" and {len(rare) - 5} more" * (len(rare) > 5)
    notice = f"Too rare to trust: {named}. It takes about {TRUSTED_USES} uses."
    if embedding.borrowed and (share := 1 - embedding.borrowed.shares[rare].mean()) > 0:
        notice += f" {share:.0%} of what is shown comes from {embedding.borrowed.source}."
    return notice
