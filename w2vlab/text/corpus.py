"""Text as word ids, in sentences, in documents."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
import pyarrow as pa

from w2vlab.arguments import explains_arguments
from w2vlab.arrays import offsets, read_only, spans
from w2vlab.errors import LabError
from w2vlab.prose import counted
from w2vlab.text.arrow import strings, take_runs, to_arrow
from w2vlab.text.report import ReadReport
from w2vlab.text.settings import ReadSettings
from w2vlab.words.lookup import Lexicon
from w2vlab.words.rules import WordRules, words_of


@dataclass(frozen=True)
class BlankRows:
    """The source's rows that hold no words, and so are not documents. See `source_rows`."""

    before: tuple[int, ...]
    """For each, how many documents come before it."""
    sources: tuple[str, ...]
    metadata: Mapping[str, tuple[str, ...]]


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    name: str
    words: tuple[str, ...]
    """Every distinct word, most frequent first, so a minimum count keeps a prefix."""
    counts: np.ndarray  # (words,)
    ids: np.ndarray  # (tokens,), int32 indexes into words
    sentence_starts: np.ndarray  # (sentences + 1,), into ids; no sentence is empty
    document_starts: np.ndarray  # (documents + 1,), into sentences; no document is empty
    passages: pa.Array | pa.ChunkedArray
    """Each sentence as its author wrote it."""
    sources: tuple[str, ...]
    """Each document's name, such as "tickets.csv, row 12"."""
    metadata: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each column, one text value per document."""
    settings: ReadSettings = field(default_factory=ReadSettings)
    report: ReadReport = field(default_factory=ReadReport)
    blank_rows: BlankRows | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "ids", read_only(self.ids, np.int32))
        for name in ("counts", "sentence_starts", "document_starts"):
            object.__setattr__(self, name, read_only(getattr(self, name), np.int64))

    @property
    def sentence_count(self) -> int:
        return len(self.sentence_starts) - 1

    @property
    def document_count(self) -> int:
        return len(self.document_starts) - 1

    @cached_property
    def lexicon(self) -> Lexicon:
        numbers = dict(zip(self.words, range(len(self.words)), strict=True))
        return Lexicon(self.words, numbers, self.settings)

    @cached_property
    def digest(self) -> str:
        """SHA-256 of all that training sees: the words, their order and the boundaries."""
        digest = hashlib.sha256(f"{len(self.ids)} {self.sentence_count} ".encode())
        digest.update("\n".join(self.words).encode())
        for array in (self.ids, self.sentence_starts, self.document_starts):
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()

    def __repr__(self) -> str:
        sizes = counted(len(self.ids), "word"), counted(self.document_count, "document")
        return f"Corpus({self.name!r}, {', '.join(sizes)})"


def count_ids(ids: np.ndarray, size: int) -> np.ndarray:
    """How often each id occurs. In chunks, since bincount widens its input to 64 bits."""
    chunks = np.array_split(ids, len(ids) // (1 << 22) + 1)
    return np.sum([np.bincount(chunk, minlength=size) for chunk in chunks], axis=0)


def by_frequency(
    words: Sequence[str], ids: np.ndarray
) -> tuple[tuple[str, ...], np.ndarray, np.ndarray]:
    """Renumber so that frequent words come first and unused ones go: (words, counts, ids)."""
    counts = count_ids(ids, len(words))
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    renumbered = np.zeros(len(words), np.int32)
    renumbered[order] = np.arange(len(order))
    return tuple(words[i] for i in order.tolist()), counts[order], renumbered[ids]


@explains_arguments
def from_sentences(sentences: Iterable[Sequence[str] | str], name: str = "sentences") -> Corpus:
    """A corpus of one document, from lists of words, which stay as they are, or from strings."""
    if isinstance(sentences, str):
        raise LabError("Give a list of sentences, even for one.")
    split = (words_of(each, WordRules()) if isinstance(each, str) else each for each in sentences)
    kept = [sentence for sentence in split if len(sentence)]
    numbers: dict[str, int] = {}
    flat = [numbers.setdefault(word, len(numbers)) for sentence in kept for word in sentence]
    return Corpus(
        name,
        *by_frequency(list(numbers), np.array(flat, np.int32)),
        sentence_starts=offsets([len(sentence) for sentence in kept]),
        document_starts=offsets([len(kept)]),
        passages=strings([" ".join(sentence) for sentence in kept]),
        sources=(name,),
    )


@explains_arguments
def sentences_of(corpus: Corpus, start: int = 0, stop: int | None = None) -> Iterator[list[str]]:
    """The sentences as read, each a list of words."""
    bounds = corpus.sentence_starts[start : None if stop is None else stop + 1]
    for first, last in pairwise(bounds):
        yield [corpus.words[i] for i in corpus.ids[first:last].tolist()]


def documents_of(corpus: Corpus, sentences: np.ndarray) -> np.ndarray:
    """The document that each of these sentences belongs to."""
    return np.searchsorted(corpus.document_starts, sentences, side="right") - 1


def select_sentences(corpus: Corpus, sentences: np.ndarray) -> Corpus:
    """A corpus of the given sentences, in the given order; one may come more than once."""
    sentences = np.asarray(sentences, np.int64)
    ids, sentence_starts = take_runs(corpus.ids, corpus.sentence_starts, sentences)
    words, counts, ids = by_frequency(corpus.words, ids)
    documents = documents_of(corpus, sentences)
    firsts = np.flatnonzero(np.diff(documents, prepend=-1))
    kept = documents[firsts].tolist()
    return replace(
        corpus,
        words=words,
        counts=counts,
        ids=ids,
        sentence_starts=sentence_starts,
        document_starts=np.append(firsts, len(sentences)),
        passages=corpus.passages.take(to_arrow(sentences)),
        sources=tuple(corpus.sources[i] for i in kept),
        metadata={key: tuple(cells[i] for i in kept) for key, cells in corpus.metadata.items()},
        blank_rows=None,
    )


def select_documents(corpus: Corpus, documents: np.ndarray) -> Corpus:
    """A corpus of the given documents, in the given order; one may come more than once."""
    lengths = np.diff(corpus.document_starts)[documents]
    return select_sentences(corpus, spans(corpus.document_starts[documents], lengths))
