"""A vector for each document or passage of a corpus."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from w2vlab.analysis.documents.embedder import Embedder, average, rows_of
from w2vlab.arrays import read_only
from w2vlab.errors import LabError
from w2vlab.progress import Progress, silent
from w2vlab.results import Result
from w2vlab.text.corpus import Corpus, documents_of
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of

PASSAGE_WORDS = 40
_CHUNK = 20_000


@dataclass(frozen=True, eq=False, repr=False)
class DocumentIndex(Result):
    corpus: Corpus
    embedder: Embedder
    by: str
    """What a text is below: a document or a passage."""
    starts: np.ndarray  # (texts + 1,), into the corpus's sentences
    vectors: np.ndarray  # (texts, dim), unit length, or zero if no word is known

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
    embedder = Embedder(embedding, corpus.settings)
    rows = rows_of(embedder, corpus.words)
    if (rows < 0).all():
        raise LabError(f"No word of {corpus.name} has a vector in this model.")
    starts = corpus.document_starts if by == "document" else _passage_starts(corpus)
    bounds = corpus.sentence_starts[starts]
    vectors = np.empty((len(starts) - 1, embedding.dim), np.float32)
    for first in range(0, len(vectors), _CHUNK):
        progress(first / len(vectors), None)
        some = bounds[first : first + _CHUNK + 1]
        words = rows[corpus.ids[some[0] : some[-1]]]
        vectors[first : first + _CHUNK] = average(embedder, words, some - some[0])
    return DocumentIndex(corpus, embedder, by, read_only(starts), read_only(vectors))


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


def document_table(index: DocumentIndex, first: int | None = None) -> pd.DataFrame:
    """A row for each text: its source, its document's metadata, then d0, d1 and so on."""
    corpus = index.corpus
    vectors = pd.DataFrame(index.vectors[:first]).add_prefix("d")
    documents = documents_of(corpus, index.starts[: len(vectors)])
    labels = {"source": document_ids(index, np.arange(len(vectors)))}
    for column, cells in corpus.metadata.items():
        while column in labels or column in vectors:
            column += "_"
        labels[column] = [cells[document] for document in documents.tolist()]
    return pd.concat([pd.DataFrame(labels, dtype=str), vectors], axis=1)
