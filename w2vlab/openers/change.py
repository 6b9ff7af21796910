"""The words and columns that the Change page opens on."""

from typing import NamedTuple

from w2vlab.openers.presets import presets_of
from w2vlab.openers.words import content_words
from w2vlab.text.corpus import Corpus
from w2vlab.text.metadata.groups import groupings
from w2vlab.vectors.embedding import Embedding


class Columns(NamedTuple):
    """The columns that put documents in groups, each list with the likeliest first."""

    over: list[str]
    between: list[str]
    ordered: list[str]


def grouping_columns(corpus: Corpus) -> Columns:
    """Columns that are the same throughout, or name each document, are left out."""
    columns = [next(groupings(corpus, name)) for name in corpus.metadata]
    columns = sorted((each for each in columns if len(each.names) > 1), key=lambda c: len(c.names))
    ordered = [each.column for each in columns if each.ordered]
    ordered.sort(
        key=lambda name: not any(part in name.lower() for part in ("year", "date", "time"))
    )
    shares = {c.column: len(c.names) / corpus.document_count for c in columns if not c.ordered}
    ample = [name for name, share in shares.items() if share <= 0.2]
    thin = [name for name, share in shares.items() if 0.2 < share <= 0.8]
    return Columns([*ordered, *ample, *thin], [*ample, *ordered, *thin], ordered)


def change_words(embedding: Embedding, corpus: Corpus) -> list[str]:
    """One word to follow over time, then some to compare between groups."""
    used = set(corpus.words[:2000])
    common = [word for word in content_words(embedding, 200) if word in used]
    fixed = [word for word in presets_of(corpus).changing if word in used]
    return next((each for each in (fixed, common[:6]) if len(each) > 1), list(corpus.words[:6]))
