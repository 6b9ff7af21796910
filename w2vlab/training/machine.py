"""What training costs on this machine, and whether it fits."""

from dataclasses import replace
from functools import cache
from time import perf_counter

import numpy as np

from w2vlab.errors import LabError
from w2vlab.parallel import default_threads
from w2vlab.system import free_bytes
from w2vlab.text.corpus import Corpus
from w2vlab.text.stream import vocabulary_size
from w2vlab.training.method import Cost, Method
from w2vlab.training.settings import Settings

REFERENCE_SECONDS = 0.00023
"""What the probe in `slowness` takes on the machine where the methods' costs were measured."""


@cache
def slowness() -> float:
    """How many times longer array work takes here than on the reference machine."""
    blocks = np.ones((256, 16, 100), np.float32)
    scores, moved = np.empty((256, 16, 16), np.float32), np.empty_like(blocks)

    def probe() -> float:
        started = perf_counter()
        np.tanh(np.matmul(blocks, blocks[::-1].mT, out=scores), out=scores)
        np.add(np.matmul(scores, blocks, out=moved), blocks, out=moved)
        return perf_counter() - started

    return float(np.clip(min(probe() for _ in range(7)) / REFERENCE_SECONDS, 0.5, 8))


def speedup(threads: int) -> float:
    return min(threads, default_threads()) ** 0.7


def counting_cost(
    corpus: Corpus, settings: Settings, most_words: float = np.inf
) -> tuple[Cost, int, float]:
    """The cost of counting pairs, the size of the vocabulary, and how many cells will be filled."""
    counts = corpus.counts[: vocabulary_size(corpus, settings.min_count)]
    reach = min(settings.window, len(corpus.ids) / corpus.sentence_count / 2)
    pairs = 2 * reach * min(counts.sum(), most_words)
    # If words fell at random, a cell would be filled with chance 1 - exp(-its expected count).
    edges = np.unique(np.geomspace(1, len(counts) + 1, 50).round().astype(int)) - 1
    sizes = np.diff(edges)
    shares = np.add.reduceat(counts, edges[:-1]) / sizes / counts.sum()
    cells = 0.7 * sizes @ -np.expm1(-pairs * np.outer(shares, shares)) @ sizes
    seconds = 0.01 + 2e-8 * pairs / speedup(settings.threads)
    memory = 6 * len(corpus.ids) + 40 * cells + min(20 * pairs, 2e8 * settings.threads)
    return Cost(seconds, memory), len(counts), cells


def require_memory(method: Method, corpus: Corpus, settings: Settings) -> None:
    """Refuse a job that cannot fit, and name a change of setting that would let it."""
    needed, free = method.cost(settings, corpus).bytes, free_bytes()
    if needed <= free:
        return
    changes = (
        change
        for factor in (2, 4, 10, 100)
        for change in (
            {"min_count": min(settings.min_count * factor, 1_000_000)},
            {"dim": max(settings.dim // factor, 2)},
            {"window": max(settings.window // factor, 1)},
        )
        if change.get("min_count", 0) <= corpus.counts[settings.dim - 1]
        and method.cost(replace(settings, **change), corpus).bytes <= free
    )
    advice = "Use less text, or raise min_count and lower dim together."
    for name, value in next(changes, {}).items():
        advice = f"It would fit with {name} set to {value}."
    raise LabError(
        f"This training needs about {needed / 1e9:.1f} GB of memory "
        f"and {free / 1e9:.1f} GB is free. {advice}"
    )
