"""The n-gram language model and full-softmax CBOW, as methods."""

from dataclasses import replace

from w2vlab.errors import LabError
from w2vlab.progress import Progress
from w2vlab.text.corpus import Corpus
from w2vlab.text.stream import vocabulary_size
from w2vlab.training.method import Cost, Learned, Method
from w2vlab.training.settings import fill_automatic, log_interpolate, rounded
from w2vlab.training.softmax.settings import (
    HIDDEN_UNITS,
    NGramSettings,
    SoftmaxCbowSettings,
    SoftmaxSettings,
    batch_size,
)


def adapt(settings: SoftmaxSettings, corpus: Corpus) -> SoftmaxSettings:
    """Hold the vocabulary to its cap, and give a short text more epochs."""

    if vocabulary_size(corpus, settings.min_count) > settings.max_vocabulary:
        min_count = int(corpus.counts[settings.max_vocabulary]) + 1
        if (size := vocabulary_size(corpus, min_count)) < settings.dim:
            raise LabError(
                f"With the largest vocabulary at {settings.max_vocabulary}, only {size} words "
                f"remain, too few for {settings.dim} dimensions. Allow more words or choose fewer "
                "dimensions."
            )
        settings = replace(settings, min_count=min_count)
    words = min(len(corpus.ids), settings.max_words)
    epochs = min(max(round(1200 / words**0.5), 4), 60)
    # Over many steps, a high rate gives the n-gram model worse held-out loss.
    gentle = rounded(log_interpolate(words, (1000, 0.01), (5000, 0.003)))
    rate = gentle if isinstance(settings, NGramSettings) else 0.02
    return fill_automatic(settings, epochs=epochs, rate=rate)


def cost(settings: SoftmaxSettings, corpus: Corpus) -> Cost:
    size = vocabulary_size(corpus, settings.min_count)
    words = min(int(corpus.counts[:size].sum()), settings.max_words)
    batch = batch_size(words)
    weights = size * settings.dim
    if isinstance(settings, NGramSettings):
        weights = (size + settings.window * settings.dim) * HIDDEN_UNITS
    step = 4e-4 + batch * (size * 4e-9 + weights * 6e-11) + size * settings.dim * 3e-9
    memory = 16 * (weights + size * settings.dim + batch * size) + 20 * len(corpus.ids)
    return Cost(0.02 + 1e-8 * len(corpus.ids) + step * settings.epochs * -(-words // batch), memory)


def train(corpus: Corpus, settings: SoftmaxSettings, progress: Progress) -> Learned:
    from w2vlab.training.softmax.networks import fit_network

    return fit_network(corpus, settings, progress).learned


NGRAM = Method(
    label="N-gram language model",
    summary="A small neural network that predicts the next word. Slow, so its text is capped.",
    citation="Bengio, Ducharme, Vincent and Jauvin (2003)",
    settings=NGramSettings,
    adapt=adapt,
    cost=cost,
    train=train,
    uses_torch=True,
)
SOFTMAX_CBOW = Method(
    label="CBOW, full softmax",
    summary="Fills the gap by scoring every word in the vocabulary. Slow, so its text is capped.",
    citation="Mikolov, Chen, Corrado and Dean (2013)",
    settings=SoftmaxCbowSettings,
    adapt=adapt,
    cost=cost,
    train=train,
    uses_torch=True,
)
