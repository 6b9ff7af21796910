"""Words and their vectors, and how a typed word finds its row. Nothing here knows of training."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

import numpy as np

from w2vlab.arguments import explains_arguments
from w2vlab.arrays import frozen, read_only, unit
from w2vlab.errors import LabError
from w2vlab.vectors.subwords import Subwords, known_pieces
from w2vlab.words.lookup import Lexicon, find_word, missing_word
from w2vlab.words.rules import WordRules, spelt


@dataclass(frozen=True, eq=False, repr=False)
class Borrowed:
    """What came from where, in vectors that were built on others. Rows follow the embedding's."""

    source: str
    continued: bool
    """Whether the source is an earlier run, whose words were all kept."""
    shares: np.ndarray  # (words,): how much of each vector is the text's
    text_vectors: np.ndarray  # (words, dim): from the text alone; zeros for a word that it lacks
    source_vectors: np.ndarray  # (words, dim): zeros for a word that the source lacks
    text_counts: np.ndarray | None = None  # (words,), if the embedding's include an earlier run's

    def __post_init__(self) -> None:
        for name in ("shares", "text_vectors", "source_vectors"):
            object.__setattr__(self, name, read_only(getattr(self, name), np.float32))
        if self.text_counts is not None:
            object.__setattr__(self, "text_counts", read_only(self.text_counts, np.int64))


@dataclass(frozen=True, eq=False, repr=False)
class Embedding:
    words: tuple[str, ...]
    """Distinct, most frequent first."""
    vectors: np.ndarray  # (words, dim), float32
    counts: np.ndarray | None = None  # (words,); a vector file has none
    keep_case: bool = False
    """Whether a query must match in case too."""
    rare: Mapping[str, int] = field(default_factory=dict)
    """Counts of the words that were seen fewer than `min_count` times."""
    min_count: int = 1
    subwords: Subwords | None = None
    rules: WordRules | None = None
    """How its text became words, which a query then follows; a vector file has none."""
    borrowed: Borrowed | None = None

    def __post_init__(self) -> None:
        try:
            object.__setattr__(self, "words", tuple(self.words))
            object.__setattr__(self, "vectors", frozen(self.vectors, np.float32))
            if self.counts is not None:
                object.__setattr__(self, "counts", frozen(self.counts, np.int64))
        except (TypeError, ValueError) as error:
            raise LabError(f"Give a list of words and a table of numbers: {error}") from error
        size = len(self.words)
        if self.vectors.ndim != 2 or len(self.vectors) != size:
            raise LabError(
                f"{size} words need one row each, but the vectors have shape {self.vectors.shape}."
            )
        if self.counts is not None and self.counts.shape != (size,):
            raise LabError(f"{size} words need one count each, not shape {self.counts.shape}.")
        if len(self.rows) < size:
            twice = next(word for row, word in enumerate(self.words) if self.rows[word] != row)
            raise LabError(f'"{twice}" is listed twice. Each word has one vector.')
        if not (finite := np.isfinite(self.vectors).all(axis=1)).all():
            raise LabError(f'The vector of "{self.words[finite.argmin()]}" holds NaN or infinity.')

    @property
    def dim(self) -> int:
        return self.vectors.shape[1]

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def lexicon(self) -> Lexicon:
        rules = self.rules or WordRules(keep_case=self.keep_case)
        return Lexicon(self.words, self.rows, rules, bool(self.rules), self.rare, self.min_count)

    @cached_property
    def units(self) -> np.ndarray:
        """The vectors at length one, so that a dot product is a cosine."""
        return read_only(unit(self.vectors))

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        """Whether the word is in the vocabulary, under any spelling that a query would try."""
        return isinstance(word, str) and find_row(self, word) is not None

    def __getitem__(self, words: str | Iterable[str]) -> np.ndarray:
        """A word's vector, (dim,), or those of several words, (words, dim)."""
        if isinstance(words, str):
            return vector_of(self, words)
        return np.array([vector_of(self, word) for word in words], np.float32).reshape(-1, self.dim)

    def __repr__(self) -> str:
        return f"Embedding({len(self):,} words, {self.dim} dimensions)"


class RunLike(Protocol):
    """A Run, or anything else that holds its vectors as `embedding`."""

    @property
    def embedding(self) -> Embedding: ...


def embedding_of(model: Embedding | RunLike) -> Embedding:
    if not isinstance(embedding := getattr(model, "embedding", model), Embedding):
        raise LabError(f"This needs an Embedding or a Run, not a {type(model).__name__}.")
    return embedding


def find_row(embedding: Embedding, word: str) -> int | None:
    """The word's row, as typed or else read as the text was; None if it has none."""
    return find_word(embedding.lexicon, word)


def row_of(embedding: Embedding, word: str) -> int:
    """The word's row, or an error that says why it has none."""
    if (row := find_row(embedding, word)) is None:
        raise missing_word(embedding.lexicon, word, "is not in the vocabulary")
    return row


def spelling_of(embedding: Embedding, word: str) -> str:
    """The word as the vocabulary has it, or as it would."""
    row = find_row(embedding, word)
    return spelt(word.strip(), embedding.lexicon.rules) if row is None else embedding.words[row]


@explains_arguments
def vector_of(embedding: Embedding | RunLike, word: str) -> np.ndarray:
    """The word's vector; with subwords, an unseen word gets the sum of its pieces."""
    embedding = embedding_of(embedding)
    if embedding.subwords and find_row(embedding, word) is None:
        known, vectors = known_pieces(embedding.subwords, spelling_of(embedding, word))
        if known:
            return vectors.sum(axis=0)
    return embedding.vectors[row_of(embedding, word)]
