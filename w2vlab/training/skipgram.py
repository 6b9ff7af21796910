"""Skip-gram with negative sampling: each word predicts the words around it."""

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
class SkipgramSettings(PredictingSettings):
    method = "sgns"


def train(corpus: Corpus, settings: SkipgramSettings, progress: Progress) -> Learned:
    from w2vlab.training.objectives import skipgram
    from w2vlab.training.word2vec import learn

    return learn(corpus, settings, progress, skipgram)


METHOD = Method(
    label="Skip-gram",
    summary="Learns to tell the words around each word from noise words.",
    citation="Mikolov, Sutskever, Chen, Corrado and Dean (2013)",
    settings=SkipgramSettings,
    adapt=partial(adapt_predicting, rate=0.075),
    cost=predicting_cost,
    train=train,
    slow_imports=("torch",),
)
