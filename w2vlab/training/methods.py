"""The list of methods, and the one way to run any of them.

Listing them imports nothing slow, so that the command line can build its help at once.
"""

from __future__ import annotations

from importlib import import_module
from time import perf_counter
from typing import TYPE_CHECKING, Any

from w2vlab.errors import LabError
from w2vlab.options import options_of
from w2vlab.progress import Progress, silent
from w2vlab.training import cbow, fasttext, glove, language_models, ppmi, skipgram
from w2vlab.training.method import Method
from w2vlab.training.settings import Settings, adapt_common

if TYPE_CHECKING:
    from w2vlab.text.corpus import Corpus
    from w2vlab.training.run import Run

METHODS: dict[str, Method] = {
    method.settings.method: method
    for method in (
        skipgram.METHOD,
        cbow.METHOD,
        fasttext.METHOD,
        ppmi.METHOD,
        glove.METHOD,
        language_models.NGRAM,
        language_models.SOFTMAX_CBOW,
    )
}


def train(
    corpus: Corpus, method: str = "sgns", *, progress: Progress = silent, **chosen: Any
) -> Run:
    """Train vectors on a corpus. Settings that are not chosen adapt to it."""
    return fit(corpus, settings_for(corpus, method, **chosen), progress)


def settings_for(corpus: Corpus, method: str = "sgns", **chosen: Any) -> Settings:
    """The values in force: those chosen, and the rest adapted to the corpus."""
    if method not in METHODS:
        raise LabError(f"There is no method {method!r}; choose from {', '.join(METHODS)}.")
    definition = METHODS[method]
    chosen = {name: value for name, value in chosen.items() if value is not None}
    names = [option.name for option in options_of(definition.settings)]
    if strangers := [name for name in chosen if name not in names]:
        raise LabError(f"{method} has no setting {strangers[0]}; it has {', '.join(names)}.")
    return definition.adapt(adapt_common(definition.settings(**chosen), corpus), corpus)


def estimate_seconds(corpus: Corpus, settings: Settings) -> float:
    """About how long `fit` will take on this machine."""
    from w2vlab.training.machine import slowness

    return float(METHODS[settings.method].cost(settings, corpus).seconds * slowness())


def fit(corpus: Corpus, settings: Settings, progress: Progress = silent) -> Run:
    """Train with settings that `settings_for` has completed."""
    import numpy as np

    from w2vlab.training.machine import require_memory
    from w2vlab.training.run import Run
    from w2vlab.vectors.embedding import Embedding

    method = METHODS[settings.method]
    require_memory(method, corpus, settings)
    for module in method.slow_imports:
        import_module(module)
    progress(0, None)
    started = perf_counter()
    learned = method.train(corpus, settings, progress)
    seconds = perf_counter() - started
    if not np.isfinite(learned.vectors).all():
        raise LabError(f"{method.label} diverged: the vectors are not finite. Lower the rate.")
    size = len(learned.vectors)
    embedding = Embedding(
        corpus.words[:size],
        learned.vectors,
        corpus.counts[:size],
        keep_case=corpus.settings.keep_case,
        rare=dict(zip(corpus.words[size:], corpus.counts[size:].tolist(), strict=True)),
        min_count=settings.min_count,
        subwords=learned.subwords,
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
    )
