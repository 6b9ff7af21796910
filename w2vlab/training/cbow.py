"""CBOW: the mean of the context predicts the word in the middle."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from w2vlab.training.method import Learned, Method
from w2vlab.training.predicting import PredictingSettings, adapt_predicting, predicting_cost

if TYPE_CHECKING:
    from w2vlab.progress import Progress
    from w2vlab.text.corpus import Corpus


@dataclass(frozen=True)
class CbowSettings(PredictingSettings):
    method = "cbow"

    def pairs_per_word(self, sentence_length: float) -> float:
        return 1


def train(corpus: Corpus, settings: CbowSettings, progress: Progress) -> Learned:
    from w2vlab.training.objectives import cbow
    from w2vlab.training.word2vec import learn

    return learn(corpus, settings, progress, cbow)


METHOD = Method(
    label="CBOW",
    summary="Learns to tell each word from noise, given the mean of the words around it.",
    citation="Mikolov, Sutskever, Chen, Corrado and Dean (2013)",
    settings=CbowSettings,
    adapt=partial(adapt_predicting, rate=0.25),
    cost=predicting_cost,
    train=train,
    slow_imports=("torch",),
)
