"""Sentences and words for the lessons to open on."""

import numpy as np
from scipy.sparse import csr_array

from w2vlab.openers.presets import PRESETS, presets_of
from w2vlab.openers.words import content_words
from w2vlab.text.corpus import Corpus, sentences_of
from w2vlab.vectors.embedding import Embedding

_SEARCHED_SENTENCES = 3000
_COMMON_WORDS = 1000
_REVERSIBLE = (("dog", "bites", "man"), ("boy", "plays", "king"), ("congress", "needs", "people"))


def example_sentence(corpus: Corpus, length: int = 9) -> list[str]:
    """A sentence of the corpus in common words, of about this length."""
    common, favourite = set(corpus.words[:_COMMON_WORDS]), presets_of(corpus).word

    def unsuitability(sentence: list[str]) -> float:
        rare = sum(word not in common or word.isdigit() for word in sentence)
        repeats = len(sentence) - len(set(sentence))
        return abs(len(sentence) - length) + 3 * rare + repeats + (favourite not in sentence) / 2

    return min(sentences_of(corpus, 0, _SEARCHED_SENTENCES), key=unsuitability)[: 2 * length]


def readable_sentence(corpus: Corpus | None) -> str:
    """A sentence in natural word order, which a made-up corpus does not have."""
    if corpus is None:
        return PRESETS["toy"].sentence
    return presets_of(corpus).sentence or " ".join(example_sentence(corpus))


def example_prompt(corpus: Corpus, gap: bool) -> str:
    """The first half of one of the corpus's sentences, or all of it with a gap in the middle."""
    words = example_sentence(corpus, 10)
    half = len(words) // 2
    return " ".join([*words[:half], "_", *words[half + 1 :]] if gap else words[: max(half, 1)])


def example_typo(embedding: Embedding) -> str:
    """A long, common word with one letter doubled."""
    word = max(content_words(embedding, 45), key=len)
    typo = word + word[-1]
    while typo in embedding.rows:
        typo += word[-1]
    return typo


def example_order(embedding: Embedding) -> list[str]:
    """Three known words, if possible ones that mean something else backwards."""
    known = (words for words in _REVERSIBLE if all(word in embedding.rows for word in words))
    return list(next(known, None) or content_words(embedding, 3))


def example_near_frequent(embedding: Embedding, pairs: csr_array, commonest: int = 10) -> str:
    """Of a few words that carry meaning, the one most often paired with the commonest words."""
    words = content_words(embedding)
    pairs = pairs[[embedding.rows[word] for word in words]]
    shares = pairs[:, :commonest].sum(axis=1) / np.maximum(pairs.sum(axis=1), 1e-9)
    return words[shares.argmax()]
