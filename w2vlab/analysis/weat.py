"""The Word Embedding Association Test (Caliskan, Bryson and Narayanan, 2017)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb

import numpy as np
import pandas as pd

from w2vlab.analysis.neighbours import distinct_words, has_vector, unit_vectors
from w2vlab.errors import LabError
from w2vlab.results import Result
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of, find_row

MOST_SPLITS = 20_000
MOST_WORDS = 200


@dataclass(frozen=True, eq=False)
class Weat(Result, figure="weat_figure"):
    effect_size: float
    """Mean association of X less that of Y, in sample standard deviations over both."""
    p_value: float
    """One-sided: the share of ways to split the targets that favour X at least as much."""
    splits: int
    exact: bool
    """Whether every split was tried, rather than a random sample."""
    table: pd.DataFrame
    """word, set and association: mean cosine to A less mean cosine to B."""
    used: dict[str, tuple[str, ...]]
    missing: dict[str, tuple[str, ...]]
    """For each of X, Y, A and B, the words left out for want of a vector."""
    guessed: tuple[str, ...]
    """Unseen words whose vector came from their spelling."""


def weat(
    embedding: Embedding | RunLike,
    x: Sequence[str],
    y: Sequence[str],
    a: Sequence[str],
    b: Sequence[str],
    *,
    seed: int = 0,
) -> Weat:
    """Do the targets `x` lean to the attributes `a`, rather than `b`, more than targets `y` do?"""
    embedding = embedding_of(embedding)
    given = {"X": x, "Y": y, "A": a, "B": b}
    missing = {
        name: tuple(word for word in words if not has_vector(embedding, word))
        for name, words in given.items()
    }
    used = {name: _usable(embedding, name, words, missing[name]) for name, words in given.items()}
    for first, second in combinations(used, 2):
        if shared := [word for word in used[first] if word in used[second]]:
            raise LabError(f'"{shared[0]}" is in both {first} and {second}; keep it in one.')
    targets = used["X"] + used["Y"]
    towards_a, towards_b = (unit_vectors(embedding, used[name]).mean(axis=0) for name in "AB")
    scores = (unit_vectors(embedding, targets) @ (towards_a - towards_b)).astype(float)
    if (spread := scores.std(ddof=1)) < 1e-7:
        raise LabError("Every target word leans exactly alike, so there is nothing to test.")
    size = len(used["X"])
    sets = ["X"] * size + ["Y"] * len(used["Y"])
    return Weat(
        float((scores[:size].mean() - scores[size:].mean()) / spread),
        *_permutation_test(scores, size, seed),
        pd.DataFrame({"word": targets, "set": sets, "association": scores}),
        used,
        missing,
        tuple(w for words in used.values() for w in words if find_row(embedding, w) is None),
    )


def describe_weat(result: Weat) -> str:
    """What the test found, in plain text."""
    if result.p_value < 0.05:
        return "X leans to A more than Y does, by more than chance splits of these words explain."
    if result.exact and result.splits <= 20:
        return (
            f"These words can be split in only {result.splits} ways, too few for any result to "
            "pass p < 0.05. Add target words."
        )
    if result.effect_size < 0:
        return "The gap runs the other way: Y leans to A more than X. Swap A and B to test that."
    return "A chance split of these words could well lean this much, so the test shows nothing."


def _usable(
    embedding: Embedding, name: str, words: Sequence[str], missing: Sequence[str]
) -> tuple[str, ...]:
    if isinstance(words, str) or len(words) > MOST_WORDS:
        raise LabError(f"Set {name} must be a list of at most {MOST_WORDS} words.")
    found = distinct_words(embedding, (word for word in words if word not in missing))
    if len(found) < (fewest := 2 if name in "XY" else 1):
        lost = f" Missing: {', '.join(missing)}." if missing else ""
        raise LabError(f"Set {name} needs {fewest} or more words that have a vector.{lost}")
    return found


def _permutation_test(scores: np.ndarray, size: int, seed: int) -> tuple[float, int, bool]:
    """The p-value, the number of splits, and whether those were all. The true split is one."""
    rows = np.arange(len(scores))
    if exact := comb(len(scores), size) <= MOST_SPLITS:
        chosen = np.array(list(combinations(rows.tolist(), size)))
    else:
        shuffled = np.random.default_rng(seed).permuted(np.tile(rows, (MOST_SPLITS, 1)), axis=1)
        shuffled[0] = rows
        chosen = shuffled[:, :size]
    sums = scores[chosen].sum(axis=1)
    return float(np.mean(sums >= sums[0] - 1e-12)), len(sums), exact
