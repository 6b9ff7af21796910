"""Which words are used differently in two bodies of text, beyond what chance would do.

One embedding is made from both. On each side a word is the mean vector of the words around it,
which needs no alignment and, being a mean, does not depend on how often the word is used. Each
side is dealt into groups of documents. Their spread gives every word its own noise on each side,
and shuffling the groups between the sides shows how many times that noise chance can reach.
"""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from w2vlab.arrays import unit
from w2vlab.errors import LabError
from w2vlab.progress import Progress, part, silent
from w2vlab.results import Result
from w2vlab.text.concordance import id_of
from w2vlab.text.cooccurrence import count_cooccurrences
from w2vlab.text.corpus import Corpus, by_frequency, count_ids, select_documents, select_sentences
from w2vlab.text.filters import matching_documents
from w2vlab.text.stream import Stream, keep_sentences
from w2vlab.training.methods import estimate_seconds, fit, settings_for
from w2vlab.training.settings import Settings
from w2vlab.trust.resampling import Units, units_of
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
class Changes(Result):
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
        pairs = count_cooccurrences(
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


WINDOW = 5
MOST_CONTEXTS = 20_000
"""Rarer words than these would take most of the training, and are seldom anyone's context."""
WORDING = ("keep_case", "keep_hyphens", "split_on_spaces", "stop_words", "phrases")


def changes(
    first: Corpus, second: Corpus, *, seed: int = 0, progress: Progress = silent
) -> Changes:
    """Rank the words that both use by how differently they use them, against a shuffled control."""
    if unlike := [n for n in WORDING if getattr(first.settings, n) != getattr(second.settings, n)]:
        raise LabError(
            f"These corpora were read with different settings for {', '.join(unlike)}, which "
            "would pass for change of meaning. Read them alike."
        )
    units = units_of(first), units_of(second)
    both = _joined(first, second)
    run = fit(both, _settings(both, seed), part(progress, 0.05, 0.5))
    names = first.name, second.name
    if names[0] == names[1]:
        names = f"{names[0]} (first)", f"{names[1]} (second)"
    return measure_changes(both, run.embedding, units, names, WINDOW, seed, part(progress, 0.5, 1))


def comparing_seconds(first: Corpus, second: Corpus) -> float:
    """About how long `changes` will take: one training on both, and half that to compare."""
    sides = first, second
    return 1.5 * sum(estimate_seconds(side, _settings(side)) for side in sides)


def _settings(corpus: Corpus, seed: int = 0) -> Settings:
    beyond = int(corpus.counts[MOST_CONTEXTS:].max(initial=0))
    min_count = beyond if beyond > 5 else None
    return settings_for(corpus, "ppmi-svd", window=WINDOW, min_count=min_count, seed=seed)


def split_corpus(corpus: Corpus, where: str, against: str = "") -> tuple[Corpus, Corpus]:
    """The documents that match `where`, and those that match `against` or else all the rest."""
    first = matching_documents(corpus, where)
    second = matching_documents(corpus, against) if against.strip() else ~first
    sides = {where.strip(): first, against.strip() or f"not {where.strip()}": second}
    if both := np.count_nonzero(first & second):
        raise LabError(f'{both:,} documents match both "{where}" and "{against}".')
    for name, chosen in sides.items():
        if not chosen.any():
            raise LabError(f'No document matches "{name}", so there is nothing to compare.')
    one, other = (
        replace(select_documents(corpus, np.flatnonzero(chosen)), name=name)
        for name, chosen in sides.items()
    )
    return one, other


def random_halves(corpus: Corpus, seed: int = 0) -> tuple[Corpus, Corpus]:
    """Documents or passages dealt at random: a split in which there is nothing to find."""
    units = units_of(corpus)
    half = np.random.default_rng(seed).permutation(units.count)[units.of_sentence] % 2
    one, other = (
        replace(select_sentences(corpus, np.flatnonzero(half == side)), name=f"half {side + 1}")
        for side in (0, 1)
    )
    return one, other


def swap_words(corpus: Corpus, first: str, second: str) -> Corpus:
    """The corpus with each of two words in the other's places: a change whose answer is known."""
    words, i, j = list(corpus.words), id_of(corpus, first), id_of(corpus, second)
    words[i], words[j] = words[j], words[i]
    passages, aside = corpus.passages, "\U0010fffd"  # A private character, which no text uses.
    for old, new in ((words[i], aside), (words[j], words[i]), (aside, words[j])):
        pattern = rf"(?i)(^|[^\pL\pN]){re.escape(old)}($|[^\pL\pN])"
        written = new.replace("\\", "\\\\")
        passages = pc.replace_substring_regex(passages, pattern, rf"\1{written}\2")
    return replace(corpus, words=tuple(words), passages=passages)


def suggested_splits(corpus: Corpus) -> list[tuple[str, str]]:
    """A (where, against) for each metadata column that divides the documents usefully."""
    splits = []
    for name, values in corpus.metadata.items():
        cells = pd.Series(values, dtype=str).str.strip()
        cells = cells[cells != ""]
        common = cells.value_counts()
        if len(common) < 2 or set(name) & set("=<>~;"):
            continue
        numbers = pd.to_numeric(cells, errors="coerce")
        if len(common) > 2 and numbers.notna().all():
            splits.append(_either_side(name, f"{_round_middle(numbers):.15g}"))
        elif len(common) > 2 and cells.str.match(r"\d{4}-\d\d-\d\d").all():
            splits.append(_either_side(name, cells.sort_values().iloc[len(cells) // 2][:10]))
        elif common.iloc[:2].sum() >= len(cells) / 5:
            splits.append((f"{name}={common.index[0]}", f"{name}={common.index[1]}"))
    return splits


def _either_side(name: str, value: str) -> tuple[str, str]:
    return f"{name}<{value}", f"{name}>={value}"


def _round_middle(numbers: pd.Series) -> float:
    """The roundest number that leaves at least 40% on each side; failing that, the median."""
    middle = float(numbers[numbers > numbers.min()].quantile(0.5, interpolation="lower"))
    rounded = (round(middle, digits) for digits in range(-6, 3))
    return next((each for each in rounded if 0.4 <= (numbers < each).mean() <= 0.6), middle)


def _joined(first: Corpus, second: Corpus) -> Corpus:
    numbers = {word: number for number, word in enumerate(first.words)}
    renumbered = np.array([numbers.setdefault(word, len(numbers)) for word in second.words], "i4")
    return Corpus(
        f"{first.name} and {second.name}",
        *by_frequency(list(numbers), np.concatenate([first.ids, renumbered[second.ids]])),
        np.append(first.sentence_starts[:-1], second.sentence_starts + len(first.ids)),
        np.append(first.document_starts[:-1], second.document_starts + first.sentence_count),
        pa.nulls(first.sentence_count + second.sentence_count, pa.large_string()),
        first.sources + second.sources,
        settings=first.settings,
    )
