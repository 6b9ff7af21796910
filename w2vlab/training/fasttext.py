"""Subwords: skip-gram in which a word is the sum of its own and its character n-grams' vectors."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from w2vlab.errors import LabError
from w2vlab.options import option
from w2vlab.training.method import Cost, Learned, Method
from w2vlab.training.predicting import PredictingSettings, adapt_predicting, predicting_cost

if TYPE_CHECKING:
    from w2vlab.progress import Progress
    from w2vlab.text.corpus import Corpus


@dataclass(frozen=True)
class FasttextSettings(PredictingSettings):
    method = "fasttext"
    largest_step = 2048

    shortest: int = option(3, "Shortest piece", "Fewest characters in a piece.", low=1, high=8)
    longest: int = option(6, "Longest piece", "Most characters in a piece.", low=1, high=8)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.shortest > self.longest:
            raise LabError(f"shortest ({self.shortest}) must not exceed longest ({self.longest}).")


def train(corpus: Corpus, settings: FasttextSettings, progress: Progress) -> Learned:
    from w2vlab.text.stream import chunks, vocabulary_size
    from w2vlab.training.objectives import skipgram
    from w2vlab.training.subword_tables import SubwordTables
    from w2vlab.training.word2vec import learn
    from w2vlab.vectors.subwords import buckets_of, pieces

    lengths = settings.shortest, settings.longest
    vocabulary = corpus.words[: vocabulary_size(corpus, settings.min_count)]
    hashed = []
    for start, stop in chunks(len(vocabulary), 5000):
        progress(0, None)
        hashed += [buckets_of(pieces(word, *lengths)) for word in vocabulary[start:stop]]
    tables = partial(SubwordTables, hashed, lengths)
    return learn(corpus, settings, progress, skipgram, tables)


def cost(settings: FasttextSettings, corpus: Corpus) -> Cost:
    from w2vlab.vectors.subwords import pieces

    sample = [word[:50] for word in corpus.words[:500]]
    total = sum(len(pieces(word, settings.shortest, settings.longest)) for word in sample)
    return predicting_cost(settings, corpus, pieces=total / len(sample))


METHOD = Method(
    label="Subwords (fastText)",
    summary="Skip-gram on words and their pieces, so that typos and unseen words get vectors.",
    citation="Bojanowski, Grave, Joulin and Mikolov (2017)",
    settings=FasttextSettings,
    adapt=partial(adapt_predicting, rate=0.07),
    cost=cost,
    train=train,
    slow_imports=("torch",),
)
