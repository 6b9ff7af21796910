"""The training examples that a window cuts from one sentence."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from w2vlab.text.corpus import Corpus, sentences_of
from w2vlab.training.sampling import window_weights

SEARCHED_SENTENCES = 3000
COMMON_WORDS = 1000


def example_sentence(corpus: Corpus, length: int = 9) -> list[str]:
    """A sentence of the corpus in common words, of about this length, and on a king if one is."""
    common = set(corpus.words[:COMMON_WORDS])

    def unsuitability(sentence: list[str]) -> float:
        rare = sum(word not in common or word.isdigit() for word in sentence)
        repeats = len(sentence) - len(set(sentence))
        return abs(len(sentence) - length) + 3 * rare + repeats + ("king" not in sentence) / 2

    return min(sentences_of(corpus, 0, SEARCHED_SENTENCES), key=unsuitability)[: 2 * length]


def context_places(size: int, centre: int, window: int) -> list[int]:
    """The places within `window` of the centre, in a sentence of `size` words."""
    reach = range(max(0, centre - window), min(size, centre + window + 1))
    return [place for place in reach if place != centre]


def skipgram_pairs(words: Sequence[str], window: int) -> pd.DataFrame:
    """Every pair, with the chance that the shrinking window includes it."""
    weights = window_weights(window)
    rows = [
        (word, words[place], abs(place - centre), weights[abs(place - centre) - 1])
        for centre, word in enumerate(words)
        for place in context_places(len(words), centre, window)
    ]
    return pd.DataFrame(rows, columns=["centre", "context", "distance", "weight"])


def cbow_contexts(words: Sequence[str], window: int) -> pd.DataFrame:
    """One row for each word: the words around it, from which it is to be guessed."""
    contexts = [
        " ".join(np.array(words, object)[context_places(len(words), centre, window)])
        for centre in range(len(words))
    ]
    return pd.DataFrame({"context": contexts, "centre": list(words)})
