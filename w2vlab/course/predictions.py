"""Lesson 4: a trained softmax network, asked about a sentence that the learner types."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from w2vlab.analysis.neighbours import ranking
from w2vlab.errors import LabError
from w2vlab.progress import Progress, silent
from w2vlab.text.corpus import Corpus
from w2vlab.text.reading import Source, read_corpus
from w2vlab.text.settings import ReadSettings
from w2vlab.text.tokenise.words import split_words
from w2vlab.training.run import History
from w2vlab.training.softmax.settings import NGramSettings, SoftmaxSettings
from w2vlab.vectors.embedding import Embedding

if TYPE_CHECKING:
    from w2vlab.training.softmax.networks import Network

PASSAGE_NAME = "Short passage"
PASSAGE = (
    "The baker wakes before the sun and lights the oven. The fisher wakes before the sun and rows "
    "the boat. The baker makes bread and the bread smells good. The fisher catches fish and the "
    "fish smells of the sea. At noon the baker walks to the market and sells the bread. At noon "
    "the fisher walks to the market and sells the fish. A child runs to the market and buys the "
    "bread. A cat runs to the market and steals the fish. At night the baker goes home and counts "
    "the coins. At night the fisher goes home and mends the net. The child sleeps in a warm bed. "
    "The cat sleeps in a warm basket."
)
BEYOND = "(no word)"
_GAP = re.compile(r"(?<!\w)_+(?!\w)")


@dataclass(frozen=True, eq=False)
class Predictor:
    network: "Network"
    settings: SoftmaxSettings
    reading: ReadSettings
    embedding: Embedding
    history: History


@dataclass(frozen=True, eq=False)
class Prediction:
    context: list[str]
    """The words that the network saw, with BEYOND where the sentence had none to give."""
    unknown: list[str]
    """Typed words without a vector. They are passed over, as in training."""
    vectors: np.ndarray  # (context, dim)
    summary: np.ndarray  # the hidden layer, or the mean
    guesses: pd.DataFrame
    """word, probability and count, the likeliest first."""


def passage_corpus(text: str) -> Corpus:
    return read_corpus(Source(PASSAGE_NAME, text.encode(errors="replace")))


def train_predictor(
    corpus: Corpus, settings: SoftmaxSettings, progress: Progress = silent
) -> Predictor:
    """The same training as the method's, keeping the layers that a Run leaves out."""
    from w2vlab.training.softmax.networks import fit_network

    fitted = fit_network(corpus, settings, progress)
    vectors = fitted.learned.vectors
    words, counts = corpus.words[: len(vectors)], corpus.counts[: len(vectors)]
    embedding = Embedding(
        words, vectors, counts, corpus.settings.keep_case, rules=corpus.settings.word_rules
    )
    return Predictor(fitted.network, settings, corpus.settings, embedding, fitted.learned.history)


def predict(predictor: Predictor, text: str, top: int = 8) -> Prediction:
    """Guess the word that follows the text or, for CBOW, the one at its underscore."""
    from w2vlab.training.softmax.networks import trace

    embedding = predictor.embedding
    sides = [text, ""] if isinstance(predictor.settings, NGramSettings) else _GAP.split(text)
    if len(sides) != 2:
        raise LabError("Mark one missing word with an underscore that has a space on each side.")
    typed = [split_words(side, predictor.reading, embedding.rows) for side in sides]
    before, after = ([word for word in side if word in embedding.rows] for side in typed)
    places = dict(enumerate(before, -len(before))) | dict(enumerate(after, 1))
    context = [places.get(place) for place in predictor.settings.reach]
    ids = [len(embedding) if word is None else embedding.rows[word] for word in context]
    vectors, summary, probabilities = trace(predictor.network, np.array(ids))
    return Prediction(
        [word or BEYOND for word in context],
        [word for side in typed for word in side if word not in embedding.rows],
        vectors,
        summary,
        ranking(embedding, probabilities, top, (), "probability"),
    )


def measure_costs(progress: Progress = silent) -> pd.DataFrame:
    from w2vlab.training.softmax.step_cost import step_costs

    return step_costs(progress=progress)
