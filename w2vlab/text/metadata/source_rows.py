"""Every row of the source in order, with those that held no words, so that results join back."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from w2vlab.text.corpus import BlankRows, Corpus
from w2vlab.text.metadata.filters import matching_documents

_NONE = BlankRows((), (), {})


class SourceRows(NamedTuple):
    documents: np.ndarray  # (rows,), each row's document in the corpus, or -1 if it has no words
    sources: list[str]
    metadata: Mapping[str, list[str]]


def source_rows(corpus: Corpus) -> SourceRows:
    """All rows but those that the filter or `drop_duplicates` dropped."""
    blank, count = corpus.blank_rows or _NONE, corpus.document_count
    order = np.insert(np.arange(count), list(blank.before), count + np.arange(len(blank.before)))
    places = order.tolist()

    def merged(cells: tuple[str, ...]) -> list[str]:
        return [cells[place] for place in places]

    gaps = ("",) * len(blank.before)
    return SourceRows(
        np.where(order < count, order, -1),
        merged((*corpus.sources, *blank.sources)),
        {
            column: merged((*cells, *blank.metadata.get(column, gaps)))
            for column, cells in corpus.metadata.items()
        },
    )


def blank_rows_of(rows: SourceRows, blank: np.ndarray, kept: np.ndarray) -> BlankRows | None:
    """The `blank` ones among these rows, placed among those `kept` as documents."""
    if not (places := np.flatnonzero(blank).tolist()):
        return None
    return BlankRows(
        tuple(np.cumsum(kept)[blank].tolist()),
        tuple(rows.sources[place] for place in places),
        {key: tuple(cells[place] for place in places) for key, cells in rows.metadata.items()},
    )


def blank_rows_after(corpus: Corpus, kept: np.ndarray, emptied: bool = False) -> BlankRows | None:
    """The blank rows once only the `kept` documents remain. `emptied` adds the others to them."""
    if corpus.blank_rows is None and (kept.all() or not emptied):
        return None
    rows = source_rows(corpus)
    kept = kept[rows.documents] & (rows.documents >= 0)
    return blank_rows_of(rows, ~kept if emptied else rows.documents < 0, kept)


def matching_blank_rows(corpus: Corpus, where: str) -> BlankRows | None:
    """The blank rows that pass the filter."""
    if corpus.blank_rows is None:
        return None
    rows = source_rows(corpus)
    as_documents = replace(
        corpus,
        document_starts=np.arange(len(rows.sources) + 1),
        metadata={key: tuple(cells) for key, cells in rows.metadata.items()},
    )
    blank = rows.documents < 0
    return blank_rows_of(rows, blank & matching_documents(as_documents, where), ~blank)
