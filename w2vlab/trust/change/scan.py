"""Which words are used differently in two bodies of text, beyond what chance would do.

One embedding is made from both. On each side a word is the mean vector of the words around it,
which needs no alignment and, being a mean, does not depend on how often the word is used. Each
side is dealt into groups of documents. Their spread gives every word its own noise on each side,
and shuffling the groups between the sides shows how many times that noise chance can reach.
Sides that differ in topic or style move every word, so a word must also stand out from its peers.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from w2vlab.analysis.word_filter import CONTENT_WORDS, WordFilter, describe_filter, filter_rows
from w2vlab.arguments import explains_arguments
from w2vlab.arrays import unit
from w2vlab.errors import LabError
from w2vlab.progress import Progress, part, silent
from w2vlab.prose import counted
from w2vlab.results import Result
from w2vlab.text.corpus import Corpus, by_frequency, count_ids
from w2vlab.training.methods import estimate_seconds, fit, settings_for
from w2vlab.training.settings import Settings
from w2vlab.trust.change.distances import context_sums, context_vectors, measure_splits
from w2vlab.trust.change.uses import WINDOW
from w2vlab.trust.resampling import Units, units_of
from w2vlab.vectors.embedding import Embedding

GROUPS = 24
SHUFFLES = 200
FEWEST_USES = 20
MOST_WORDS = 10_000
FEWEST_GROUPS = 4
"""On each side, a word's uses must be spread as if evenly over this many groups."""
FALSE_ALARMS = 0.05
"""The share of shuffled splits that may report any word at all."""
MOST_CONTEXTS = 20_000
"""Rarer words than these would take most of the training, and are seldom anyone's context."""
PEERS = 101
FENCE = 2.0
"""A word stands out this many interquartile ranges above the upper quartile of its peers."""
THROUGHOUT = 1.25
"""The sides differ throughout if the usual word is this many times as far apart as by chance."""


@dataclass(frozen=True, eq=False)
class Changes(Result):
    names: tuple[str, str]
    table: pd.DataFrame
    """word, change, changed, distance, control, chance, count_1, count_2; the greatest first.

    distance is about 1 - cosine between the word's two vectors. chance is what a shuffled split can
    reach for that word, and control is that or, if more, what words of like frequency reach.
    change is distance minus control.
    """
    sides: tuple[Embedding, Embedding]
    """The tested words as each side uses them, in one space."""
    throughout: bool
    """Whether words in general differ between the sides, as they do with topic or style."""
    methods: str

    @property
    def summary(self) -> str:
        tested, changed = counted(len(self.table), "word"), int(self.table.changed.sum())
        verb = "differs" if changed == 1 else "differ"
        if not self.throughout:
            return (
                f"Of {tested} tested, {changed:,} {verb} by more than both shuffled documents and "
                "words of like frequency do."
            )
        beyond = int((self.table.distance > self.table.chance).sum())
        return (
            f"The two sides differ throughout, as they do in topic or style: {beyond:,} of the "
            f"{tested} tested differ by more than chance. {changed:,} of them {verb} by far more "
            "than words of like frequency."
        )


def _measure_changes(
    both: Corpus,
    embedding: Embedding,
    units: tuple[Units, Units],
    names: tuple[str, str],
    word_filter: WordFilter,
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
    # Nothing may favour the true split: every split takes its words from the same candidates.
    common = np.flatnonzero(counts.sum(axis=0) >= 2 * FEWEST_USES)
    tested = filter_rows(both, common, word_filter, top=MOST_WORDS)
    if not np.any(counts[:, tested].min(axis=0) >= FEWEST_USES):
        lack = f"No word is used at least {FEWEST_USES} times on each side."
        raise LabError(f"{lack} {describe_filter(word_filter)}".strip())

    contexts, drift = context_vectors(embedding, counts)
    sums, held = context_sums(both, groups, tested, contexts, part(progress, 0, 0.6))
    # One document may hold most of a word's uses. A group counts by the square root of its own.
    sums /= np.sqrt(np.maximum(sums[..., -1:], 1e-9))
    sums, weights = sums[..., :-1], sums[..., -1]
    splits = np.array([in_first, *(random.permutation(in_first) for _ in range(SHUFFLES))]).T
    distance, noise, spread = measure_splits(sums, weights, splits, part(progress, 0.6, 0.8))
    testable = (spread >= FEWEST_GROUPS) & (
        np.minimum(held @ splits, held @ ~splits) >= FEWEST_USES
    )
    if not (kept := testable[:, 0]).any():
        raise LabError("No word is spread over enough documents or passages on each side.")

    usual = np.ma.median(np.ma.array(distance / noise, mask=~testable), axis=0).filled(0)
    in_general = usual[0] > np.quantile(usual[1:], 0.99)
    throughout = in_general and usual[0] > THROUGHOUT * np.median(usual[1:])
    if in_general:  # What shifts every word alike is topic or style, not any one word's meaning.
        sums -= (sums @ drift)[..., None] * drift
        distance, noise, _ = measure_splits(sums, weights, splits, part(progress, 0.8, 1))
    chance = _chance(distance, noise, testable)[kept]
    words, uses = tuple(both.words[i] for i in tested[kept]), counts[:, tested[kept]]
    distance, noise = distance[kept, 0], noise[kept, 0]
    # Where words in general do not differ, the peers show only noise, which `chance` allows for.
    control = np.maximum(chance, noise + _fence(distance - noise)) if in_general else chance
    change = distance - control
    columns = {"word": words, "change": change, "changed": change > 0}
    columns |= {"distance": distance, "control": control, "chance": chance}
    table = pd.DataFrame(columns | {"count_1": uses[0], "count_2": uses[1]})
    one, other = (
        Embedding(
            words,
            unit(sums[:, side].sum(axis=1)[kept]),
            used,
            embedding.keep_case,
            rules=embedding.rules,
        )
        for side, used in zip((in_first, ~in_first), uses, strict=True)
    )
    # After the changed words come those that came nearest to it.
    order = np.argsort(-np.where(change > 0, change, change / control), kind="stable")
    table = table.iloc[order].reset_index(drop=True)
    kind = units[0].kind if units[0].kind == units[1].kind else "documents or passages"
    methods = _methods(names, embedding.dim, len(words), word_filter, kind, in_general, seed)
    return Changes(names, table, (one, other), bool(throughout), methods)


def _methods(
    names: tuple[str, str],
    dim: int,
    words: int,
    word_filter: WordFilter,
    kind: str,
    in_general: bool,
    seed: int,
) -> str:
    methods = (
        f'One PPMI + SVD model of {dim} dimensions was trained on "{names[0]}" and '
        f'"{names[1]}" together. On each side, a word was the mean vector of the words within '
        f"{WINDOW} places of its uses. {words:,} words used at least {FEWEST_USES} times on "
        f"each side were tested. {describe_filter(word_filter).replace(' are ', ' were ')} Each "
        f"side's {kind} were dealt into at most {GROUPS} groups, which were shuffled between the "
        f"sides {SHUFFLES} times (seed {seed}). A word counted as changed if its distance, "
        f"relative to its noise, was beyond any word's in {1 - FALSE_ALARMS:.0%} of the shuffles. "
    )
    if in_general:
        methods += (
            "Since words in general differed, their common drift was removed, and a word had also "
            f"to be {FENCE:g} interquartile ranges above the upper quartile of the {PEERS - 1} "
            "words nearest to it in frequency."
        )
    return " ".join(methods.split())


def _fence(excess: np.ndarray) -> np.ndarray:
    """For each word, in order of frequency, the value beyond which it stands out from its peers."""
    peers = np.lib.stride_tricks.sliding_window_view(excess, min(PEERS, len(excess)))
    lower, upper = np.quantile(peers, (0.25, 0.75), axis=1)
    nearest = np.clip(np.arange(len(excess)) - PEERS // 2, 0, len(peers) - 1)
    return (upper + FENCE * (upper - lower))[nearest]


def _chance(distance: np.ndarray, noise: np.ndarray, testable: np.ndarray) -> np.ndarray:
    """Each word's noise in the true split, times the most that shuffled splits reach in any word.

    The arguments are (words, splits), with the words in order of frequency.
    """
    # A few groups can agree by luck, so each word also gets some of its peers' noise.
    peers = pd.Series(np.median(noise, axis=1)).rolling(201, min_periods=1, center=True).median()
    noise = noise + 0.3 * peers.to_numpy()[:, None]
    highest = (distance / noise * testable)[:, 1:].max(axis=0)
    return noise[:, 0] * max(1, np.quantile(highest, 1 - FALSE_ALARMS))


@explains_arguments
def changes(
    first: Corpus,
    second: Corpus,
    *,
    word_filter: WordFilter = CONTENT_WORDS,
    seed: int = 0,
    progress: Progress = silent,
) -> Changes:
    """Rank words by how differently two texts use them, against chance and their peers."""
    if unlike := first.settings.unlike(second.settings):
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
    return _measure_changes(
        both, run.embedding, units, names, word_filter, seed, part(progress, 0.5, 1)
    )


def comparing_seconds(first: Corpus, second: Corpus) -> float:
    """About how long `changes` will take: one training on both, and half that to compare."""
    sides = first, second
    return 1.5 * sum(estimate_seconds(side, _settings(side)) for side in sides)


def _settings(corpus: Corpus, seed: int = 0) -> Settings:
    beyond = int(corpus.counts[MOST_CONTEXTS:].max(initial=0))
    min_count = beyond if beyond > 5 else None
    return settings_for(corpus, "ppmi-svd", window=WINDOW, min_count=min_count, seed=seed)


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
