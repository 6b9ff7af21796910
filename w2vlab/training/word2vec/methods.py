"""Skip-gram, CBOW and subwords: one training loop, with an objective and weights for each."""

from dataclasses import dataclass
from functools import partial

from w2vlab.errors import LabError
from w2vlab.options import option
from w2vlab.progress import Progress
from w2vlab.text.corpus import Corpus
from w2vlab.text.stream import chunks, vocabulary_size
from w2vlab.training.method import Cost, Learned, Method
from w2vlab.training.word2vec.settings import Word2vecSettings, adapt, cost
from w2vlab.vectors.subwords import buckets_of, pieces

_word2vec_method = partial(Method, cost=cost, uses_torch=True)


@dataclass(frozen=True)
class SkipgramSettings(Word2vecSettings):
    method = "sgns"


def train_skipgram(corpus: Corpus, settings: SkipgramSettings, progress: Progress) -> Learned:
    from w2vlab.training.word2vec.gpu import learn_on_device
    from w2vlab.training.word2vec.objectives import skipgram

    return learn_on_device(corpus, settings, progress, skipgram)


SKIPGRAM = _word2vec_method(
    label="Skip-gram",
    summary="Learns to tell the words around each word from noise words.",
    citation="Mikolov, Sutskever, Chen, Corrado and Dean (2013)",
    settings=SkipgramSettings,
    adapt=partial(adapt, rate=0.075),
    train=train_skipgram,
)


@dataclass(frozen=True)
class CbowSettings(Word2vecSettings):
    method = "cbow"

    def pairs_per_word(self, sentence_length: float) -> float:
        return 1


def train_cbow(corpus: Corpus, settings: CbowSettings, progress: Progress) -> Learned:
    from w2vlab.training.word2vec.gpu import learn_on_device
    from w2vlab.training.word2vec.objectives import cbow

    return learn_on_device(corpus, settings, progress, cbow)


CBOW = _word2vec_method(
    label="CBOW",
    summary="Learns to tell each word from noise, given the mean of the words around it.",
    citation="Mikolov, Sutskever, Chen, Corrado and Dean (2013)",
    settings=CbowSettings,
    adapt=partial(adapt, rate=0.25),
    train=train_cbow,
)


@dataclass(frozen=True)
class FasttextSettings(Word2vecSettings):
    method = "fasttext"
    largest_step = 2048
    has_subwords = True

    shortest: int = option(3, "Shortest piece", "Fewest characters in a piece.", low=1, high=8)
    longest: int = option(6, "Longest piece", "Most characters in a piece.", low=1, high=8)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.shortest > self.longest:
            raise LabError(
                f"The shortest piece, {self.shortest}, must not exceed the longest, {self.longest}."
            )


def train_fasttext(corpus: Corpus, settings: FasttextSettings, progress: Progress) -> Learned:
    from w2vlab.training.word2vec.gpu import learn_on_device
    from w2vlab.training.word2vec.objectives import skipgram
    from w2vlab.training.word2vec.weights import SubwordWeights

    lengths = settings.shortest, settings.longest
    vocabulary = corpus.words[: vocabulary_size(corpus, settings.min_count)]
    hashed = []
    for start, stop in chunks(len(vocabulary), 5000):
        progress(0, None)
        hashed += [buckets_of(pieces(word, *lengths)) for word in vocabulary[start:stop]]
    weights = partial(SubwordWeights, hashed, lengths)
    return learn_on_device(corpus, settings, progress, skipgram, weights, subword_cost)


def subword_cost(settings: FasttextSettings, corpus: Corpus) -> Cost:
    sample = [word[:50] for word in corpus.words[:500]]
    total = sum(len(pieces(word, settings.shortest, settings.longest)) for word in sample)
    return cost(settings, corpus, pieces=total / len(sample))


FASTTEXT = _word2vec_method(
    label="Subwords (fastText)",
    summary="Skip-gram on words and their pieces, so that typos and unseen words get vectors.",
    citation="Bojanowski, Grave, Joulin and Mikolov (2017)",
    settings=FasttextSettings,
    adapt=partial(adapt, rate=0.07),
    cost=subword_cost,
    train=train_fasttext,
)
