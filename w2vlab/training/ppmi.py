"""PPMI + SVD: count which words meet more often than chance, then compress the table."""

from dataclasses import dataclass

import numpy as np

from w2vlab.options import option
from w2vlab.parallel import cancellable
from w2vlab.progress import Progress, part
from w2vlab.text.cooccurrence import count_cooccurrences, ppmi
from w2vlab.text.corpus import Corpus
from w2vlab.text.stream import stream_of
from w2vlab.training.machine import counting_cost, speedup
from w2vlab.training.method import Cost, Learned, Method
from w2vlab.training.run import History
from w2vlab.training.settings import Settings
from w2vlab.training.svd import truncated_svd
from w2vlab.training.word2vec.sampling import window_weights


@dataclass(frozen=True)
class PpmiSettings(Settings):
    method = "ppmi-svd"

    context_power: float = option(
        0.75, "Context power", "Below 1, rare contexts score less by luck.", low=0.25, high=1.0
    )


def train(corpus: Corpus, settings: PpmiSettings, progress: Progress) -> Learned:

    stream = cancellable(lambda: stream_of(corpus, settings.min_count), part(progress, 0, 0))
    weights = window_weights(settings.window)
    counts = count_cooccurrences(stream, weights, part(progress, 0, 0.35), settings.threads)
    table = cancellable(lambda: ppmi(counts, settings.context_power), part(progress, 0.35, 0.4))
    u, s, vt = truncated_svd(
        table, settings.dim, settings.seed, settings.threads, part(progress, 0.4, 1)
    )
    # Words and contexts share the singular values evenly: words @ contexts.T rebuilds the table.
    words, contexts = u * np.sqrt(s), vt.T * np.sqrt(s)
    return Learned(words, words, contexts, History(), len(corpus.ids))


def cost(settings: PpmiSettings, corpus: Corpus) -> Cost:
    counting, words, cells = counting_cost(corpus, settings)
    width = settings.dim + 12
    svd = (2e-9 * cells * width + 4e-10 * words * width**2) / speedup(settings.threads)
    return Cost(counting.seconds + svd, counting.bytes + 24 * words * width)


METHOD = Method(
    label="PPMI + SVD",
    summary="Counts which words meet more often than chance, and compresses that table.",
    citation="Levy, Goldberg and Dagan (2015)",
    settings=PpmiSettings,
    adapt=lambda settings, corpus: settings,
    cost=cost,
    train=train,
)
