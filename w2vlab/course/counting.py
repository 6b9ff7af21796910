"""Lesson 5: one cell's PMI, a table rebuilt by SVD, and what GloVe weighs, fits and misses."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from w2vlab.analysis.analogies.answers import analogy
from w2vlab.analysis.analogies.offsets import PairArrows, pair_arrows
from w2vlab.analysis.heatmaps import count_table
from w2vlab.course.agreement import COMPARED_WORDS, Fit, fit_between, pooled
from w2vlab.errors import LabError
from w2vlab.openers.presets import CLASSIC_PAIRS
from w2vlab.progress import Progress, silent
from w2vlab.text.concordance import id_of
from w2vlab.text.cooccurrence import count_cooccurrences, pair_totals, pmi, ppmi
from w2vlab.text.corpus import Corpus
from w2vlab.text.examples import toy_corpus
from w2vlab.text.stream import stream_of
from w2vlab.training.glove import GloveSettings, distance_weights, target, weight
from w2vlab.training.methods import settings_for, train
from w2vlab.training.run import Run
from w2vlab.training.svd import truncated_svd


@dataclass(frozen=True, eq=False)
class Block:
    """Some rows and columns of a table of counts, at each stage. Totals are the whole table's."""

    words: tuple[str, ...]
    contexts: tuple[str, ...]
    counts: np.ndarray
    word_totals: np.ndarray
    context_totals: np.ndarray
    total: int
    expected: np.ndarray
    """The counts that chance alone would give."""
    pmi: np.ndarray
    """Minus infinity for a pair that never met."""
    ppmi: np.ndarray


def worked_block() -> Block:
    return _block(("cat", "dog"), ("purrs", "barks"), np.array([[2, 0, 0], [0, 2, 0], [0, 0, 0]]))


def corpus_block(
    corpus: Corpus, words: Sequence[str], contexts: Sequence[str], window: int
) -> Block:
    """Plain counts within the window, as on the Heatmaps page."""
    if not (words and contexts):
        raise LabError("Give at least one word and one context.")
    ids = [list(dict.fromkeys(id_of(corpus, word) for word in each)) for each in (words, contexts)]
    words, contexts = ([corpus.words[i] for i in each] for each in ids)
    seen = count_table(corpus, words, contexts, window).to_numpy(np.int64)
    totals = pair_totals(corpus, window)
    counts = np.pad(seen, (0, 1))
    counts[:-1, -1] = totals[ids[0]] - seen.sum(axis=1)
    counts[-1, :-1] = totals[ids[1]] - seen.sum(axis=0)
    counts[-1, -1] = totals.sum() - counts.sum()
    return _block(words, contexts, counts)


def _block(words: Sequence[str], contexts: Sequence[str], counts: np.ndarray) -> Block:
    """The last row and column of `counts` stand for all the other words, to complete the totals."""
    table = csr_array(counts.astype(float))
    seen, total = counts[:-1, :-1], int(counts.sum())
    by_word, by_context = counts.sum(axis=1)[:-1], counts.sum(axis=0)[:-1]
    return Block(
        tuple(words),
        tuple(contexts),
        seen,
        by_word,
        by_context,
        total,
        expected=np.outer(by_word / total, by_context),
        pmi=np.where(seen > 0, pmi(table).toarray()[:-1, :-1], -np.inf),
        ppmi=ppmi(table).toarray()[:-1, :-1].astype(float),
    )


def four_figures(number: float) -> str:
    """Written out, however small or large: 0.00005661."""
    return np.format_float_positional(number, 4, fractional=False, trim="-")


def strongest_cell(block: Block) -> tuple[int, int]:
    row, column = np.unravel_index(block.ppmi.argmax(), block.ppmi.shape)
    return int(row), int(column)


@dataclass(frozen=True, eq=False)
class Rebuilt:
    table: np.ndarray
    vectors: np.ndarray  # (rows, rank), as PPMI + SVD makes them
    kept: float
    """The share of the table's sum of squares that the rebuilt one has."""


def rebuild(table: np.ndarray, rank: int) -> Rebuilt:
    """The closest table that `rank` numbers for each row and each column can give."""
    u, s, vt = truncated_svd(csr_array(table), rank)
    whole = float(np.sum(table**2))
    return Rebuilt((u * s) @ vt, u * np.sqrt(s), float(np.sum(s**2)) / whole if whole else 1.0)


TOY_ANALOGIES = {
    "king − man + woman": "queen",
    "boy − man + woman": "girl",
    "prince − boy + girl": "princess",
    "queen − woman + girl": "princess",
}


def weighting_curve(x_max: float) -> tuple[np.ndarray, np.ndarray]:
    """Counts from 0 to 60, and the weight of each."""
    counts = np.linspace(0, 60, 481)
    return counts, weight(counts, x_max)


def glove_fit(corpus: Corpus, run: Run, progress: Progress = silent) -> Fit:
    """The fitted log counts against the true ones, over the seen pairs of the commonest words."""
    settings = run.settings
    assert isinstance(settings, GloveSettings)
    assert run.biases is not None
    size = min(COMPARED_WORDS, len(run.embedding))
    stream = pooled(stream_of(corpus, settings.min_count), size)
    pairs = count_cooccurrences(stream, distance_weights(settings.window), progress)
    counts = pairs.toarray()[:size, :size]
    true = target(np.where(counts > 0, counts, np.nan), settings.unseen_weight)
    dots = run.word_vectors[:size] @ run.context_vectors[:size].T
    fitted = dots + np.add.outer(*run.biases[:, :size])
    return fit_between(run.embedding.words[:size], true, fitted, counts > 0)


@dataclass(frozen=True, eq=False)
class ToyOutcome:
    arrows: PairArrows
    """From male to female."""
    answers: dict[str, str]
    right: int


def usual_weight() -> float:
    """What the lab gives the toy's unseen pairs when left to itself."""
    settings = settings_for(toy_corpus(), "glove")
    assert isinstance(settings, GloveSettings)
    return settings.unseen_weight


def toy_outcome(unseen_weight: float, seed: int = 0, progress: Progress = silent) -> ToyOutcome:
    run = train(toy_corpus(), "glove", unseen_weight=unseen_weight, seed=seed, progress=progress)
    embedding = run.embedding
    answers = {each: analogy(embedding, each, 1)["word"][0] for each in TOY_ANALOGIES}
    right = len(answers.items() & TOY_ANALOGIES.items())
    return ToyOutcome(pair_arrows(embedding, CLASSIC_PAIRS), answers, right)
