"""Lesson 6: the dot products that skip-gram aims at (Levy and Goldberg, 2014).

A pair is met #(w, c) times as a real pair and k #(w) P(c) times as noise, where P is the noise
distribution. Its part of the loss is lowest when w . c is the logarithm of the ratio of the two.
"""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from w2vlab.analysis.neighbours import best_rows
from w2vlab.errors import LabError
from w2vlab.progress import Progress, part, silent
from w2vlab.prose import counted
from w2vlab.text.cooccurrence import count_cooccurrences, pmi
from w2vlab.text.corpus import Corpus
from w2vlab.text.stream import Stream, keep_words, stream_of
from w2vlab.training.run import Run
from w2vlab.training.word2vec.sampling import keep_probability, noise_distribution, window_weights
from w2vlab.training.word2vec.settings import Word2vecSettings

COMPARED_WORDS = 500
THRESHOLDS = (0, 1, 3, 10, 30)
"""For leaving out the pairs that an epoch meets no more often than this."""
THINNED_WORDS = 2_000_000
"""A shorter text is thinned several times, as over several epochs, and the counts averaged."""


@dataclass(frozen=True, eq=False)
class PmiTables:
    """For the most frequent words, each (words, words). A pair never seen has no PMI: NaN."""

    words: tuple[str, ...]
    counts: np.ndarray
    """How often an average epoch trains on each pair."""
    dots: np.ndarray
    as_trained: np.ndarray
    textbook: np.ndarray
    """PMI - log k from plain counts: no subsampling, a full window, and noise by frequency."""


def training_pairs(
    stream: Stream,
    settings: Word2vecSettings,
    progress: Progress = silent,
    most: int | None = None,
) -> csr_array:
    """The weight of each pair in an average epoch: after subsampling, by the shrinking window.

    With `most`, all rarer words share one last row and column, which keeps the totals right.
    """
    keep = keep_probability(stream.counts, settings.subsample).astype(np.float32)
    draws = 1 if keep.min() == 1 else min(settings.epochs, 1 + THINNED_WORDS // len(stream.ids))
    random, weights = np.random.default_rng(settings.seed), window_weights(settings.window) / draws
    tables = []
    for draw in range(draws):
        thinned = keep_words(stream, random.random(len(stream.ids), np.float32) < keep[stream.ids])
        stage = part(progress, draw / draws, (draw + 1) / draws)
        tables.append(count_cooccurrences(pooled(thinned, most or len(keep)), weights, stage))
    return sum(tables[1:], tables[0])


def compare_tables(corpus: Corpus, run: Run, progress: Progress = silent) -> PmiTables:
    settings = run.settings
    assert isinstance(settings, Word2vecSettings)
    stream = stream_of(corpus, settings.min_count)
    size = min(COMPARED_WORDS, len(stream.counts))
    pairs = training_pairs(stream, settings, part(progress, 0, 0.5), size).toarray().astype(float)
    noise = noise_distribution(stream.counts, settings.noise_power)[:size]
    as_noise = settings.negatives * np.outer(pairs.sum(axis=1)[:size], noise)
    counts = pairs[:size, :size]
    plain = count_cooccurrences(
        pooled(stream, size), np.ones(settings.window), part(progress, 0.5, 1)
    )
    textbook = pmi(plain).toarray()[:size, :size] - np.log(settings.negatives)
    return PmiTables(
        run.embedding.words[:size],
        counts,
        run.word_vectors[:size] @ run.context_vectors[:size].T,
        np.log(np.where(counts > 0, counts, np.nan) / as_noise),
        np.where(plain.toarray()[:size, :size] > 0, textbook, np.nan),
    )


def pooled(stream: Stream, most: int) -> Stream:
    """The stream with every word after the first `most` counted as one and the same."""
    return Stream(np.minimum(stream.ids, most), stream.sentence_starts, stream.counts[: most + 1])


@dataclass(frozen=True, eq=False)
class Fit:
    """How well a model's scores follow a counted quantity, over some pairs of words."""

    correlation: float
    pairs: int
    sample: pd.DataFrame
    """word, context, counted and learned, for as many of the pairs as a picture can hold."""


def fit_between(
    words: tuple[str, ...], counted: np.ndarray, learned: np.ndarray, chosen: np.ndarray
) -> Fit:
    """Pearson's correlation between two tables, over the chosen cells that have a value."""
    rows, columns = np.nonzero(chosen & np.isfinite(counted))
    x, y = counted[rows, columns], learned[rows, columns]
    if len(x) < 3 or min(np.ptp(x), np.ptp(y)) < 1e-6:
        raise LabError(f"These {len(x)} pairs are too few, or too alike, to give a correlation.")
    shown = np.random.default_rng(0).permutation(len(x))[:1500]
    names = np.array(words, object)
    sample = {"word": names[rows[shown]], "context": names[columns[shown]]}
    frame = pd.DataFrame(sample | {"counted": x[shown], "learned": y[shown]})
    return Fit(float(np.corrcoef(x, y)[0, 1]), len(x), frame)


def agreement(tables: PmiTables, textbook: bool = False, least: float = 0) -> Fit:
    """Dot products against shifted PMI, over the pairs met more than `least` times an epoch."""
    counted = tables.textbook if textbook else tables.as_trained
    return fit_between(tables.words, counted, tables.dots, tables.counts > least)


def describe_agreement(tables: PmiTables, textbook: bool = False, least: float = 0) -> str:
    """How close the match is and, if leaving out the rare pairs improves it, that they are why."""
    fit = agreement(tables, textbook, least)
    levels = {0.9: "close", 0.6: "clear", 0.2: "loose"}
    verdict = next((word for level, word in levels.items() if fit.correlation > level), "absent")
    said = f"Over {fit.pairs:,} pairs, the match is {verdict}."
    enough = (n for n in THRESHOLDS[::-1] if n > least and (tables.counts > n).sum() >= 100)
    if not (often := next(enough, 0)):
        return said
    with suppress(LabError):
        frequent = agreement(tables, textbook, often)
        if frequent.correlation > fit.correlation + 0.05:
            said += (
                f" Rare pairs blur it, since their counts are mostly luck: over the "
                f"{frequent.pairs:,} pairs met more than {counted(often, 'time')} an epoch, the "
                f"correlation is {frequent.correlation:.2f}."
            )
    return said


def commonest_contexts(
    tables: PmiTables, word: str, textbook: bool = False, size: int = 14
) -> pd.DataFrame:
    """context, counted and learned for the word's commonest contexts, the strongest first."""
    if word not in tables.words:
        raise LabError(f'Only the {len(tables.words)} commonest words are compared, not "{word}".')
    row = tables.words.index(word)
    columns = best_rows(tables.counts[row], size)
    counted = (tables.textbook if textbook else tables.as_trained)[row, columns]
    contexts = [tables.words[column] for column in columns]
    found = {"context": contexts, "counted": counted, "learned": tables.dots[row, columns]}
    return pd.DataFrame(found).dropna().sort_values("counted", ascending=False, ignore_index=True)
