"""What the pages about a corpus's documents open on: a search, columns, splits and words."""

import re
from itertools import islice
from typing import NamedTuple

import numpy as np
import pandas as pd

from w2vlab.analysis.documents.index import DocumentIndex
from w2vlab.analysis.documents.search import search
from w2vlab.openers.presets import presets_of
from w2vlab.openers.words import content_words
from w2vlab.text.concordance import find_uses
from w2vlab.text.corpus import Corpus
from w2vlab.text.metadata.filters import typed_column
from w2vlab.text.metadata.groups import groupings
from w2vlab.text.tokenise.words import split_words
from w2vlab.vectors.embedding import Embedding


def example_query(index: DocumentIndex) -> str:
    """A meaningful word of the corpus, if possible one for which the two searches differ."""
    corpus = index.corpus
    common = set(corpus.words[:5_000])
    if (preset := presets_of(corpus).query) in common:
        return preset
    size = min(60, len(index.embedding) // 2 + 1)  # The last of a tiny vocabulary are its dullest.
    words = [word for word in content_words(index.embedding, size) if word in common]
    words = [word for word in words[::-1] if split_words(word, corpus.settings) == [word]][:6]
    for word in words:
        if (~search(index, word, 8).by_meaning.shares_a_word).sum() >= 2:
            return word
    return words[0] if words else corpus.words[0]


class GroupingColumns(NamedTuple):
    """The columns that put documents in groups, each list with the likeliest first."""

    over: list[str]
    between: list[str]
    ordered: list[str]


def grouping_columns(corpus: Corpus) -> GroupingColumns:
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
    return GroupingColumns([*ordered, *ample, *thin], [*ample, *ordered, *thin], ordered)


def change_words(embedding: Embedding, corpus: Corpus) -> list[str]:
    """One word to follow over time, then some to compare between groups."""
    used = set(corpus.words[:2000])
    common = [word for word in content_words(embedding, 200) if word in used]
    if len(fixed := [word for word in presets_of(corpus).changing if word in used]) > 1:
        return fixed
    comparable = []
    if columns := grouping_columns(corpus).between:
        groups = next(groupings(corpus, columns[0])).of_document
        spread = (word for word in common[:60] if _in_two_groups(corpus, word, groups))
        comparable = list(islice(spread, 6))
    return next(
        (each for each in (comparable, common[:6]) if len(each) > 1), list(corpus.words[:6])
    )


def _in_two_groups(corpus: Corpus, word: str, groups: np.ndarray) -> bool:
    """Whether at least two groups have several documents that use the word."""
    used_in = groups[np.unique(find_uses(corpus, word).documents)]
    return bool(np.count_nonzero(np.bincount(used_in[used_in >= 0]) >= 5) > 1)


def suggested_splits(corpus: Corpus) -> list[tuple[str, str]]:
    """A (where, against) for each metadata column that divides the documents usefully."""
    splits = []
    for name, cells in corpus.metadata.items():
        column = typed_column(cells)
        values = pd.Series(column.values).replace("", None).dropna()
        common = values.value_counts()
        if len(common) < 2 or set(name) & set("=<>~;"):
            continue
        if column.kind == "number":
            splits.append(_either_side(name, f"{_round_middle(values):.15g}"))
        elif column.kind == "date":
            middle = values[values > values.min()].quantile(0.5, interpolation="lower")
            splits.append(_either_side(name, str(middle).removesuffix(" 00:00:00")))
        elif common.iloc[:2].sum() >= len(values) / 5:
            one, other = (v if re.fullmatch(r"\w[\w-]*", v) else f'"{v}"' for v in common.index[:2])
            splits.append((f"{name}={one}", f"{name}={other}"))
    return splits


def _either_side(name: str, value: str) -> tuple[str, str]:
    return f"{name}<{value}", f"{name}>={value}"


def _round_middle(numbers: pd.Series) -> float:
    """The roundest number that leaves at least 40% on each side; failing that, the median."""
    middle = float(numbers[numbers > numbers.min()].quantile(0.5, interpolation="lower"))
    rounded = (round(middle, digits) for digits in range(-6, 3))
    return next((each for each in rounded if 0.4 <= (numbers < each).mean() <= 0.6), middle)
