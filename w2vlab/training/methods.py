"""The list of methods, and the one way to run any of them."""

from dataclasses import replace
from importlib import import_module
from time import perf_counter
from typing import Any

import numpy as np

from w2vlab.arguments import explains_arguments
from w2vlab.arrays import freeze_in_place
from w2vlab.errors import LabError
from w2vlab.options import options_of
from w2vlab.parallel import one_blas_thread
from w2vlab.progress import Progress, part, silent
from w2vlab.text.corpus import Corpus
from w2vlab.text.stream import vocabulary_size
from w2vlab.training import glove, ppmi
from w2vlab.training.borrowing import Start, build_on, check_start, open_start, start_in
from w2vlab.training.machine import require_memory, slowness
from w2vlab.training.method import Method
from w2vlab.training.run import Run
from w2vlab.training.settings import MOST_DIMENSIONS, Settings, adapt_common, automatic_dim
from w2vlab.training.softmax.methods import NGRAM, SOFTMAX_CBOW
from w2vlab.training.word2vec.methods import CBOW, FASTTEXT, SKIPGRAM
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.joining import DIM
from w2vlab.vectors.pretrained import PRETRAINED

BUILDING = 0.7
"""Building on other vectors takes about this share of the training's time again."""

METHODS: dict[str, Method] = {
    method.settings.method: method
    for method in (
        SKIPGRAM,
        CBOW,
        FASTTEXT,
        ppmi.METHOD,
        glove.METHOD,
        NGRAM,
        SOFTMAX_CBOW,
    )
}


@explains_arguments
def train(
    corpus: Corpus, method: str = "sgns", *, progress: Progress = silent, **chosen: Any
) -> Run:
    """Train vectors on a corpus. Settings that are not chosen adapt to it.

    Besides its names, `start` takes a Run to continue, or an Embedding or a file to borrow from.
    """
    if start := start_in(chosen):
        chosen["start"] = start
    return fit(corpus, settings_for(corpus, method, **chosen), progress, start)


def settings_for(corpus: Corpus, method: str = "sgns", **chosen: Any) -> Settings:
    """The values in force: those chosen, and the rest adapted to the corpus."""
    if method not in METHODS:
        raise LabError(f"There is no method {method!r}; choose from {', '.join(METHODS)}.")
    definition = METHODS[method]
    chosen = {name: value for name, value in chosen.items() if value is not None}
    names = [option.name for option in options_of(definition.settings)]
    if strangers := [name for name in chosen if name not in names]:
        raise LabError(f"{method} has no setting {strangers[0]}; it has {', '.join(names)}.")
    if isinstance(start := chosen.get("start"), Start):
        chosen = {"dim": min(start.embedding.dim, MOST_DIMENSIONS), **chosen, "start": start.key}
    elif isinstance(start, str) and start in PRETRAINED:
        chosen = {"dim": DIM, **chosen}
    return definition.adapt(adapt_common(definition.settings(**chosen), corpus), corpus)


def on_text_alone(settings: Settings, corpus: Corpus) -> Settings:
    """The settings with nothing to build on, and no more dimensions than the text can fill."""
    if not settings.source:
        return settings
    dim = automatic_dim(corpus, vocabulary_size(corpus, settings.min_count))
    alone: dict[str, Any] = {"start": "counts", "dim": min(dim, settings.dim)}
    return replace(settings, **alone)


def estimate_seconds(corpus: Corpus, settings: Settings) -> float:
    """About how long `fit` will take on this machine."""
    seconds = METHODS[settings.method].cost(on_text_alone(settings, corpus), corpus).seconds
    return float(seconds * (1 + BUILDING * bool(settings.source)) * slowness())


@one_blas_thread()
def fit(
    corpus: Corpus, settings: Settings, progress: Progress = silent, start: Start | None = None
) -> Run:
    """Train with settings that `settings_for` has completed, and the `start` that they name."""
    if not settings.source:
        return _fit_on_text(corpus, settings, progress)
    start, trained = start or open_start(settings.source), 1 / (1 + BUILDING)
    check_start(start, corpus, settings)
    run = _fit_on_text(corpus, on_text_alone(settings, corpus), part(progress, 0, trained))
    started = perf_counter()
    embedding = build_on(start, run.embedding, corpus, settings, part(progress, trained, 1))
    seconds = run.seconds + perf_counter() - started
    return replace(run, settings=settings, embedding=embedding, seconds=seconds)


def _fit_on_text(corpus: Corpus, settings: Settings, progress: Progress) -> Run:
    method = METHODS[settings.method]
    require_memory(method, corpus, settings)
    if method.uses_torch:  # before the clock starts, so that a first run is timed like any other
        import_module("torch")
    progress(0, None)
    started = perf_counter()
    learned = method.train(corpus, settings, progress)
    seconds = perf_counter() - started
    if not np.isfinite(learned.vectors).all():
        raise LabError(f"{method.label} diverged: the vectors are not finite. Lower the rate.")
    size = len(learned.vectors)
    embedding = Embedding(
        corpus.words[:size],
        freeze_in_place(learned.vectors),
        corpus.counts[:size],
        keep_case=corpus.settings.keep_case,
        rare=dict(zip(corpus.words[size:], corpus.counts[size:].tolist(), strict=True)),
        min_count=settings.min_count,
        subwords=learned.subwords,
        rules=corpus.settings.word_rules,
    )
    progress(1, None)
    return Run(
        settings,
        corpus.digest,
        embedding,
        learned.word_vectors,
        learned.context_vectors,
        learned.history,
        seconds,
        learned.words_seen / seconds,
        learned.biases,
        learned.device,
    )
