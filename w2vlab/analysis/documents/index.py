"""A vector for each document or passage of a corpus."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from w2vlab.analysis.documents.averaging import text_vectors
from w2vlab.arguments import explains_arguments
from w2vlab.arrays import offsets, read_only, spans
from w2vlab.errors import LabError
from w2vlab.progress import Progress, silent
from w2vlab.results import Result
from w2vlab.text.corpus import Corpus, documents_of
from w2vlab.text.metadata.source_rows import source_rows
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of

PASSAGE_WORDS = 40


@dataclass(frozen=True, eq=False, repr=False)
class DocumentIndex(Result):
    corpus: Corpus
    embedding: Embedding
    by: str
    """What a text is below: a document or a passage."""
    starts: np.ndarray  # (texts + 1,), into the corpus's sentences
    vectors: np.ndarray  # (texts, dim), unit length, or zero if no word is known

    @property
    def embedder(self) -> Any:
        """The `Embedder` that gives new texts vectors like these."""
        from w2vlab.analysis.documents.embedder import Embedder

        return Embedder(self.embedding, self.corpus.settings)

    @property
    def bounds(self) -> np.ndarray:
        """(texts + 1,), into the corpus's word ids."""
        return self.corpus.sentence_starts[self.starts]

    @cached_property
    def names(self) -> list[str]:
        """Each document's source, numbered where it would otherwise repeat an earlier one."""
        seen: Counter[str] = Counter()
        names = []
        for source in self.corpus.sources:
            seen[source] += 1
            names.append(source if seen[source] == 1 else f"{source} (no. {seen[source]})")
        return names

    def __repr__(self) -> str:
        return f"DocumentIndex({len(self.vectors):,} {self.by}s of {self.corpus.name!r})"


def natural_unit(corpus: Corpus) -> str:
    """Documents if they are short and many; an average over a whole book says little."""
    is_long = len(corpus.ids) > 1_000 * corpus.document_count
    return "passage" if is_long or corpus.document_count < 2 else "document"


@explains_arguments
def index_documents(
    embedding: Embedding | RunLike,
    corpus: Corpus,
    by: str | None = None,
    progress: Progress = silent,
) -> DocumentIndex:
    """Embed each "document" or each "passage"; by default, whichever suits the corpus."""
    embedding = embedding_of(embedding)
    by = by or natural_unit(corpus)
    if by not in ("document", "passage"):
        raise LabError(f'by must be "document" or "passage", not {by!r}.')
    starts = corpus.document_starts if by == "document" else _passage_starts(corpus)
    bounds = corpus.sentence_starts[starts]
    vectors = text_vectors(embedding, corpus.words, corpus.ids, bounds, progress)
    if not vectors.any():
        raise LabError(f"No word of {corpus.name} has a vector in this model.")
    return DocumentIndex(corpus, embedding, by, read_only(starts), read_only(vectors))


def _passage_starts(corpus: Corpus) -> np.ndarray:
    """Whole sentences of one document, about 40 words at a time; fewer in a small corpus."""
    size = int(np.clip(len(corpus.ids) // 2_000, 1, PASSAGE_WORDS))
    first_words = corpus.sentence_starts[corpus.document_starts[:-1]]
    within = corpus.sentence_starts[:-1] - np.repeat(first_words, np.diff(corpus.document_starts))
    return np.union1d(np.flatnonzero(np.diff(within // size)) + 1, corpus.document_starts)


def document_ids(index: DocumentIndex, texts: np.ndarray) -> list[str]:
    """Such as "tickets.csv, row 12" or "moby.txt, passage 3"."""
    documents = documents_of(index.corpus, index.starts[texts])
    names = [index.names[document] for document in documents.tolist()]
    if index.by == "document":
        return names
    places = texts - np.searchsorted(index.starts, index.corpus.document_starts[documents]) + 1
    return [f"{name}, passage {place}" for name, place in zip(names, places.tolist(), strict=True)]


def full_texts(index: DocumentIndex, texts: np.ndarray) -> list[str]:
    """These documents or passages as their authors wrote them, with single spaces."""
    lengths = np.diff(index.starts)[texts]
    sentences = pa.chunked_array(index.corpus.passages.take(spans(index.starts[texts], lengths)))
    whole = sentences.cast(pa.large_string()).combine_chunks()
    space = pa.scalar(" ", pa.large_string())
    joined = pc.binary_join(pa.LargeListArray.from_arrays(offsets(lengths), whole), space)
    return [" ".join(text.split()) for text in joined.to_pylist()]


def with_source_columns(
    index: DocumentIndex, results: pd.DataFrame, with_text: bool = True
) -> pd.DataFrame:
    """The results of the first texts, after each one's source, metadata and perhaps words.

    A row of the source that held no text stays in its place, with no results and -1 as its index.
    """
    rows, texts = source_rows(index.corpus), np.arange(len(results))
    blank = np.flatnonzero(rows.documents < 0)
    documents = documents_of(index.corpus, index.starts[texts])
    places = np.append(np.flatnonzero(rows.documents >= 0)[documents], blank)  # in the source
    columns = {"source": document_ids(index, texts) + [rows.sources[place] for place in blank]}
    for column, cells in rows.metadata.items():
        while column in columns or column in results or (with_text and column == "text"):
            column += "_"
        columns[column] = [cells[place] for place in places.tolist()]
    if with_text:
        columns["text"] = full_texts(index, texts) + [""] * len(blank)
    table = pd.DataFrame(columns, index=np.append(texts, np.full(len(blank), -1)), dtype=str)
    return table.iloc[np.argsort(places, kind="stable")].join(results)


@explains_arguments
def document_table(index: DocumentIndex, first: int | None = None) -> pd.DataFrame:
    """A row for each text: source, metadata, a passage's text, empty, then d0, d1 and so on.

    `empty` marks a row of zeros: its text is blank, or has no word with a vector.
    """
    vectors = pd.DataFrame(index.vectors[:first]).add_prefix("d")
    results = pd.concat([(vectors == 0).all(axis=1).rename("empty"), vectors], axis=1)
    table = with_source_columns(index, results, with_text=index.by == "passage")
    blanks = {"empty": True} | dict.fromkeys(vectors, 0)
    return table[:first].reset_index(drop=True).fillna(blanks).astype(results.dtypes)
