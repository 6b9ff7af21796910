"""Which words are used differently in two bodies of text, beyond what chance would do.

One embedding is made from both. On each side a word is the mean vector of the words around it,
which needs no alignment and, being a mean, does not depend on how often the word is used. Each
side is dealt into groups of documents. Their spread gives every word its own noise on each side,
and shuffling the groups between the sides shows how many times that noise chance can reach.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from w2vlab.analysis.resampling import Units
from w2vlab.arrays import unit
from w2vlab.errors import LabError
from w2vlab.progress import Progress, part
from w2vlab.text.corpus import Corpus, count_ids
from w2vlab.text.counts import count_pairs
from w2vlab.text.stream import Stream, keep_sentences
from w2vlab.vectors.embedding import Embedding

GROUPS = 24
SHUFFLES = 200
FEWEST_USES = 20
MOST_WORDS = 10_000
FEWEST_GROUPS = 4
"""On each side, a word's uses must be spread as if evenly over this many groups."""
FALSE_ALARMS = 0.1
"""The share of shuffled splits that may report any word at all."""


@dataclass(frozen=True, eq=False)
class Changes:
    names: tuple[str, str]
    table: pd.DataFrame
    """word, change, changed, distance, control, count_1, count_2; the greatest change first.

    distance is about 1 - cosine between the word's two vectors, control is the distance that a
    shuffled split can reach for that word, and change is the first minus the second.
    """
    sides: tuple[Embedding, Embedding]
    """The tested words as each side uses them, in one space."""


def measure_changes(
    both: Corpus,
    embedding: Embedding,
    units: tuple[Units, Units],
    names: tuple[str, str],
    window: int,
    seed: int,
    progress: Progress,
) -> Changes:
    """`both` is the first side's sentences, then the second's; `embedding` was trained on it."""
    random = np.random.default_rng(seed)
    first, second = (random.permutation(each.count)[each.of_sentence] % GROUPS for each in units)
    groups = np.concatenate([first, second + first.max() + 1])
    in_first = np.arange(groups.max() + 1) <= first.max()
    halves = np.split(both.ids, [both.sentence_starts[len(first)]])
    counts = np.array([count_ids(half, len(both.words))[: len(embedding)] for half in halves])
    tested = np.flatnonzero(counts.min(axis=0) >= FEWEST_USES)[:MOST_WORDS]
    if not len(tested):
        raise LabError(f"No word is used at least {FEWEST_USES} times on each side.")

    contexts = _context_vectors(embedding, counts)
    sums = _context_sums(both, groups, tested, contexts, window, part(progress, 0, 0.6))
    # One document may hold most of a word's uses. A group counts by the square root of its own.
    sums /= np.sqrt(np.maximum(sums[..., -1:], 1e-9))
    sums, weights = sums[..., :-1], sums[..., -1]
    splits = np.array([in_first, *(random.permutation(in_first) for _ in range(SHUFFLES))]).T
    measured = []
    for start in range(0, len(tested), 32):
        measured.append(_measure(sums[start : start + 32], weights[start : start + 32], splits))
        progress(0.6 + 0.4 * start / len(tested), None)
    distance, noise, spread = np.concatenate(measured, axis=1)  # each (words, splits)
    control = _control(distance, noise, spread)
    if not (kept := spread[:, 0] >= FEWEST_GROUPS).any():
        raise LabError("No word is spread over enough documents or passages on each side.")

    words = tuple(both.words[i] for i in tested[kept])
    uses, change = counts[:, tested[kept]], (distance[:, 0] - control)[kept]
    columns = {"word": words, "change": change, "changed": change > 0}
    columns |= {"distance": distance[kept, 0], "control": control[kept]}
    table = pd.DataFrame(columns | {"count_1": uses[0], "count_2": uses[1]})
    one, other = (
        Embedding(words, unit(sums[:, side].sum(axis=1)[kept]), used, embedding.keep_case)
        for side, used in zip((in_first, ~in_first), uses, strict=True)
    )
    # After the changed words come those that came nearest to it.
    order = np.argsort(-np.where(change > 0, change, change / control[kept]), kind="stable")
    return Changes(names, table.iloc[order].reset_index(drop=True), (one, other))


def _context_vectors(embedding: Embedding, counts: np.ndarray) -> np.ndarray:
    """What each word adds to its neighbours' sums, (words, dim + 1); the last is its weight."""
    shares = counts / counts.sum(axis=1, keepdims=True)
    # Very common words say little. In a tiny vocabulary all words are common, and weigh the same.
    weights = 1e-3 / (1e-3 + shares.mean(axis=0))
    masses = shares * weights
    first, second = masses / masses.sum(axis=1, keepdims=True) @ embedding.units
    centred = embedding.units - (first + second) / 2
    # What shifts every word alike is a change of topic or style, not of any one word's meaning.
    drift = unit(first - second)
    centred -= np.outer(centred @ drift, drift)
    return np.column_stack([centred * weights[:, None], weights]).astype(np.float32)


def _context_sums(
    corpus: Corpus,
    groups: np.ndarray,
    tested: np.ndarray,
    contexts: np.ndarray,
    window: int,
    progress: Progress,
) -> np.ndarray:
    """The sum of `contexts` around each tested word in each group, (words, groups, dim + 1)."""
    sums = np.empty((len(tested), groups.max() + 1, contexts.shape[1]), np.float32)
    stream = Stream(corpus.ids, corpus.sentence_starts, corpus.counts)
    for group in range(sums.shape[1]):
        pairs = count_pairs(
            keep_sentences(stream, np.flatnonzero(groups == group)), np.ones(window)
        )
        sums[:, group] = pairs[tested][:, : len(contexts)] @ contexts
        progress((group + 1) / sums.shape[1], None)
    return sums


def _measure(sums: np.ndarray, weights: np.ndarray, splits: np.ndarray) -> np.ndarray:
    """Distance, noise and spread, (3, words, splits), for `splits` of shape (groups, splits).

    All are quadratic in the sums, so each word's dot products between groups serve every split.
    """
    dots = sums @ sums.mT  # (words, groups, groups)
    own, weight = np.einsum("wgg->wg", dots)[..., None], weights[..., None]
    shares, with_means, squares, noises, spreads = [], [], [], [], []
    for side in np.array([splits, ~splits], sums.dtype):
        total = np.maximum(weights @ side, 1e-9)[:, None]
        share = side / total  # The side's mean is the sum of share x sums.
        with_mean = dots @ share  # (words, groups, splits)
        square = (share * with_mean).sum(axis=1, keepdims=True)
        # The jackknife: leaving out a group moves the mean by its residual / the remaining weight.
        residuals = own - 2 * weight * with_mean + weight**2 * square
        noises.append((side * residuals / np.maximum(total - weight, 1e-9) ** 2).sum(axis=1))
        spreads.append(total[:, 0] ** 2 / np.maximum(weights**2 @ side, 1e-9))
        shares.append(share)
        with_means.append(with_mean)
        squares.append(square[:, 0])
    scale = np.maximum(squares[0] + squares[1], 1e-12)
    distance = np.maximum(scale - 2 * (shares[0] * with_means[1]).sum(axis=1), 0) / scale
    # Where all of a word's uses are alike there is no noise, and rounding must not pass for change.
    noise = np.maximum((noises[0] + noises[1]) / scale, 1e-4)
    return np.array([distance, noise, np.minimum(*spreads)], np.float32)


def _control(distance: np.ndarray, noise: np.ndarray, spread: np.ndarray) -> np.ndarray:
    """Each word's noise in the true split, times the most that shuffled splits reach in any word.

    The arguments are (words, splits), with the words in order of frequency.
    """
    # A few groups can agree by luck, so each word also gets some of its peers' noise.
    peers = pd.Series(np.median(noise, axis=1)).rolling(201, min_periods=1, center=True).median()
    noise = noise + 0.3 * peers.to_numpy()[:, None]
    highest = (distance / noise * (spread >= FEWEST_GROUPS))[:, 1:].max(axis=0)
    return noise[:, 0] * max(1, np.quantile(highest, 1 - FALSE_ALARMS))
