"""Which neighbours would still be there with another seed, or with another sample of text."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain, repeat
from typing import Any

import numpy as np
import pandas as pd

from w2vlab.analysis.borrowing import text_alone
from w2vlab.analysis.evidence import narrow_sources
from w2vlab.analysis.neighbours import neighbours, ranking
from w2vlab.analysis.word_filter import EVERY_WORD, WordFilter
from w2vlab.arguments import explains_arguments
from w2vlab.arrays import read_only
from w2vlab.errors import LabError, at_least
from w2vlab.progress import Progress, part, silent
from w2vlab.results import Result
from w2vlab.text.concordance import id_of
from w2vlab.text.corpus import Corpus
from w2vlab.training.methods import fit, on_text_alone, train
from w2vlab.training.run import Run
from w2vlab.trust.resampling import resamples, units_of
from w2vlab.vectors.embedding import Embedding, row_of

RUNS, SEEDS = 10, 3
FEWEST_RUNS, MOST_RUNS = 3, 100
RELIABLE, BORDERLINE = 0.8, 0.7
"""The share of resampled runs in which a neighbour must be near to earn each mark."""
FROM_SOURCE = "from the source, not this text"
_SCALE = np.iinfo(np.int16).max


@dataclass(frozen=True, eq=False)
class Reruns(Result):
    """A model trained again and again, kept so that any word can be looked up at once."""

    embedding: Embedding
    corpus: Corpus
    vectors: np.ndarray
    """(runs + seeds, words, dim): unit vectors in 16-bit fixed point, zero for a missing word."""
    runs: int
    """The first so many were trained on resampled text, and the rest on the same text."""
    drawn: str
    """What was resampled, such as "237 documents"."""


@dataclass(frozen=True, eq=False)
class Stability(Result):
    word: str
    table: pd.DataFrame
    """word, cosine, count; reliability (reliable, borderline or unreliable); resamples and seeds
    (in how many such runs it was near); lowest and highest (cosine over the resamples); note."""
    top: int
    runs: int
    seeds: int
    kept_by_seeds: float
    """The share of the neighbours that a new seed keeps, on average."""
    kept_by_resamples: float
    contenders: dict[str, int]
    """Words that are not listed, yet were near in at least half the resamples: how many."""
    summary: str


@explains_arguments
def stability(
    corpus: Corpus,
    word: str,
    method: str = "sgns",
    *,
    top: int = 10,
    runs: int = RUNS,
    progress: Progress = silent,
    **chosen: Any,
) -> Stability:
    """Train, retrain and judge one word. For several words, call `rerun` once instead."""
    _check_runs(runs)
    at_least(1, top=top)
    id_of(corpus, word)  # A misspelling should not cost a training.
    first = 1 / (1 + runs + SEEDS)
    run = train(corpus, method, progress=part(progress, 0, first), **chosen)
    row_of(run.embedding, word)
    reruns = rerun(corpus, run, runs, progress=part(progress, first, 1))
    result = reliable_neighbours(reruns, word, top)
    [warning] = narrow_sources(corpus, [word])
    return replace(result, summary=f"{result.summary} {warning}".strip())


@explains_arguments
def rerun(
    corpus: Corpus, run: Run, runs: int = RUNS, seeds: int = SEEDS, progress: Progress = silent
) -> Reruns:
    """Train with the run's settings on `runs` resamples, then on the same text with new seeds.

    Borrowed vectors would recur in every run and pass for evidence, so these use the text alone.
    """
    _check_runs(runs)
    at_least(1, seeds=seeds)
    if run.corpus_digest != corpus.digest:
        raise LabError("This run was trained on another corpus.")
    model, units, total = run.embedding, units_of(corpus), runs + seeds
    texts = chain(resamples(corpus, units, runs, run.settings.seed), repeat(corpus, seeds))
    new_seeds = np.random.default_rng(run.settings.seed).choice(10_000, total, replace=False)
    settings = on_text_alone(run.settings, corpus)
    vectors = np.zeros((total, len(model), settings.dim), np.int16)
    for number, (text, seed) in enumerate(zip(texts, new_seeds.tolist(), strict=True)):
        stage = part(progress, number / total, (number + 1) / total)
        try:
            again = fit(text, replace(settings, seed=seed), stage).embedding
        except LabError as error:
            raise LabError(f"A resample of this text is too small to train on. {error}") from error
        rows = np.array([model.rows.get(word, -1) for word in again.words])
        vectors[number, rows[rows >= 0]] = np.rint(again.units[rows >= 0].clip(-1, 1) * _SCALE)
    alone = " (with nothing borrowed)" if model.borrowed else ""
    return Reruns(model, corpus, read_only(vectors), runs, f"{units.count:,} {units.kind}{alone}")


@explains_arguments
def reliable_neighbours(
    reruns: Reruns, word: str, top: int = 10, *, word_filter: WordFilter = EVERY_WORD
) -> Stability:
    """The model's nearest words, each with how it fared in the reruns.

    The list is cut to a quarter of the vocabulary: a longer one would keep its words by chance.
    """
    model, runs = reruns.embedding, reruns.runs
    row = row_of(model, word)
    word, seeds = model.words[row], len(reruns.vectors) - runs
    table = neighbours(model, word, min(top, max(1, len(model) // 4)), word_filter=word_filter)
    if table.empty:
        raise LabError("Every neighbour is left out, so there is nothing to check.")
    rows = np.array([model.rows[each] for each in table.word], np.int64)
    cosines = np.array([_cosines(vectors, row) for vectors in reruns.vectors])  # (reruns, words)
    near = np.zeros(cosines.shape, bool)
    for listed, scores in zip(near, np.nan_to_num(cosines, nan=-2), strict=True):
        nearest = ranking(model, scores, len(rows), [row], "cosine", word_filter, [word])
        listed[[model.rows[each] for each in nearest.word]] = True
    near &= cosines > 0  # An unrelated or missing word only fills the list.
    by_resamples, by_seeds = near[:runs].sum(axis=0), near[runs:].sum(axis=0)
    share = by_resamples[rows] / runs
    marks = [share >= RELIABLE, share >= BORDERLINE], ["reliable", "borderline"]
    table = table.assign(
        reliability=np.select(*marks, "unreliable"),
        resamples=by_resamples[rows],
        seeds=by_seeds[rows],
        lowest=np.fmin.reduce(cosines[:runs, rows]),
        highest=np.fmax.reduce(cosines[:runs, rows]),
    )
    table["note"] = _notes(reruns, table, _from_source(model, word, table, word_filter))
    others = np.setdiff1d(np.flatnonzero(by_resamples >= runs / 2), rows)
    contenders = Counter({model.words[i]: int(by_resamples[i]) for i in others})
    kept = float(table.seeds.mean() / seeds), float(share.mean())
    summary = _summary(word, table, *kept, reruns.drawn)
    return Stability(
        word, table, len(rows), runs, seeds, *kept, dict(contenders.most_common()), summary
    )


def stability_text(result: Stability) -> pd.DataFrame:
    """The table in words, for reading or printing."""
    table, top = result.table, "ten" if result.top == 10 else result.top
    ranges = zip(table.lowest, table.highest, strict=True)
    return table[["word", "cosine", "count", "reliability"]].assign(
        **{
            "resampled text": [
                f"in the top {top} in {times} of {result.runs} runs" for times in table.resamples
            ],
            "cosine range": ["" if np.isnan(a) else f"{a:z.2f} to {b:z.2f}" for a, b in ranges],
            "new seed": [f"{times} of {result.seeds}" for times in table.seeds],
            "note": table.note,
        }
    )


def _check_runs(runs: int) -> None:
    if not FEWEST_RUNS <= runs <= MOST_RUNS:
        raise LabError(f"runs must be from {FEWEST_RUNS} to {MOST_RUNS}, not {runs}.")


def _cosines(vectors: np.ndarray, row: int) -> np.ndarray:
    """One rerun's cosines to a word; NaN for the word itself, and where either is missing."""
    table = vectors.astype(np.float32)
    cosines = table @ (table[row] / _SCALE**2)
    zero = np.flatnonzero(cosines == 0)
    cosines[zero[~vectors[zero].any(axis=1) | ~vectors[row].any()]] = np.nan
    cosines[row] = np.nan
    return cosines


def _from_source(
    model: Embedding, word: str, table: pd.DataFrame, word_filter: WordFilter
) -> set[str]:
    """The doubtful neighbours that the text alone does not list: they were borrowed."""
    if not model.borrowed:
        return set()
    alone, doubtful = text_alone(model), set(table.word[table.reliability != "reliable"])
    if word not in alone.rows:
        return doubtful
    return doubtful - set(neighbours(alone, word, len(table), word_filter=word_filter).word)


def _notes(reruns: Reruns, table: pd.DataFrame, borrowed: set[str]) -> list[str]:
    runs, seeds = reruns.runs, len(reruns.vectors) - reruns.runs
    doubtful = table[(table.reliability != "reliable") & ~table.word.isin(borrowed)]
    narrow = dict(zip(doubtful.word, narrow_sources(reruns.corpus, doubtful.word), strict=True))

    def note(word: str, by_seeds: float, by_resamples: float) -> str:
        if word in borrowed:
            return FROM_SOURCE
        if word not in narrow:
            return ""
        if narrow[word]:
            return "corpus noise: used mostly in one place"
        if by_seeds >= RELIABLE:
            return "corpus noise"
        return "seed and corpus noise" if by_seeds - by_resamples > 0.3 else "seed noise"

    return list(map(note, table.word, table.seeds / seeds, table.resamples / runs))


def _summary(
    word: str, table: pd.DataFrame, by_seeds: float, by_resamples: float, drawn: str
) -> str:
    reliable = int((table.reliability == "reliable").sum())
    seed_noise, corpus_noise = 1 - by_seeds, by_seeds - by_resamples
    if borrowed := int((table.note == FROM_SOURCE).sum()):
        cause = f"The vectors that the model builds on, and not the text, give {borrowed} of them."
    elif by_resamples >= 0.9:
        cause = "There is little noise of either kind."
    elif corpus_noise > 2 * seed_noise:
        cause = "Most of the noise comes from the corpus: it depends on which text was collected."
    elif seed_noise > 2 * corpus_noise:
        cause = "Most of the noise is there even with the same text: it comes from the seed."
    else:
        cause = "The seed and the corpus both add noise."
    return (
        f'{reliable} of the {len(table)} nearest words to "{word}" '
        f"{'is' if reliable == 1 else 'are'} reliable. A new seed keeps {by_seeds:.0%} of the "
        f"list on average; resampling the {drawn} as well keeps {by_resamples:.0%}. {cause}"
    )
