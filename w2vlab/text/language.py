"""Which language a text is in, its function words, and its lemmas."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

import numpy as np

from w2vlab.text.corpus import Corpus
from w2vlab.vectors.embedding import Embedding
from w2vlab.words.languages import detect_language, lemma_of, stop_list

_SAMPLE = 2000
_MOST_FUNCTION_WORDS = 100
_PARTS = 10

Vocabulary = Corpus | Embedding | Sequence[str]
"""Anything that has words, most frequent first."""


def language_of(source: Vocabulary) -> str:
    """The language's code, such as "fr", or "" if it cannot be told."""
    rules = source.rules if isinstance(source, Embedding) else None
    rules = source.settings if isinstance(source, Corpus) else rules
    if rules and (rules.language or rules.detected_language):
        return rules.language_in_force
    return _language_of_words(tuple(_words(source)[:_SAMPLE]))


def function_words(source: Vocabulary) -> frozenset[str]:
    """Those of its words that carry grammar and not a topic, spelt as the source has them.

    They come from the language's stop-word list. Without one, they are the commonest words and,
    in a corpus, only those that are spread evenly through it.
    """
    words = _words(source)
    if listed := stop_list(language_of(source)):
        return _among(words, listed)
    commonest = words[: min(_MOST_FUNCTION_WORDS, len(words) // 50)]
    if isinstance(source, Corpus):
        evenly = _unevenness(source, len(commonest)) < 0.15
        return frozenset(word for word, even in zip(commonest, evenly, strict=True) if even)
    is_alphabetical = list(commonest) == sorted(commonest)  # Then the order says nothing.
    return frozenset(() if is_alphabetical else commonest)


def lemmas_of(words: Iterable[str], source: Vocabulary) -> list[str]:
    """Each word's dictionary form in the source's language; the word itself if none is known."""
    language = language_of(source)
    return [lemma_of(word, language) for word in words]


def _words(source: Vocabulary) -> Sequence[str]:
    return source.words if isinstance(source, Corpus | Embedding) else source


@lru_cache(16)
def _language_of_words(words: tuple[str, ...]) -> str:
    return detect_language(" ".join(words))


def _among(words: Sequence[str], listed: frozenset[str]) -> frozenset[str]:
    return _in_each_case(listed).intersection(words)


@cache
def _in_each_case(listed: frozenset[str]) -> frozenset[str]:
    return listed | {word.capitalize() for word in listed}


def _unevenness(corpus: Corpus, size: int) -> np.ndarray:
    """Gries's DP for the commonest words: 0 if each tenth of the text has an equal share."""
    parts = np.array_split(corpus.ids, _PARTS)
    counts = np.array([np.bincount(part[part < size], minlength=size) for part in parts])
    return np.abs(counts / corpus.counts[:size] - 1 / _PARTS).sum(axis=0) / 2
