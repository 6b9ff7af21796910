"""The Word Embedding Association Test (Caliskan, Bryson and Narayanan, 2017).

The paper shuffles only the targets. If X and Y are two topics, almost any direction tells them
apart, so random attributes often pass. A result here must survive shuffling the attributes too.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np
import pandas as pd

from w2vlab.analysis.neighbours import distinct_words, has_vector, unit_vectors
from w2vlab.arguments import explains_arguments
from w2vlab.errors import LabError
from w2vlab.results import Result
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of, find_row

MOST_SPLITS = 20_000
MOST_WORDS = 200
LEVEL = 0.05


class Permutations(NamedTuple):
    p_value: float
    splits: int
    exact: bool


@dataclass(frozen=True, eq=False)
class Weat(Result, figure="weat_figure"):
    effect_size: float
    """Mean association of X less that of Y, in sample standard deviations over both."""
    p_value: float
    """The larger of the next two, so it holds for the choice of both targets and attributes."""
    published_p_value: float
    """The paper's test, one-sided: the share of splits of the targets with at least this gap."""
    attribute_p_value: float
    """The same for splits of the attributes."""
    splits: int
    exact: bool
    """Whether every split of the targets was tried, rather than a random sample."""
    table: pd.DataFrame
    """word, set and association: mean cosine to A less mean cosine to B."""
    used: dict[str, tuple[str, ...]]
    missing: dict[str, tuple[str, ...]]
    """For each of X, Y, A and B, the words left out for want of a vector."""
    guessed: tuple[str, ...]
    """Unseen words whose vector came from their spelling."""


@explains_arguments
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
    targets, attributes = used["X"] + used["Y"], used["A"] + used["B"]
    cosines = unit_vectors(embedding, targets) @ unit_vectors(embedding, attributes).T
    sizes = len(used["X"]), len(used["A"])
    leans = mean_difference(cosines, sizes[1])
    if leans.std(ddof=1) < 1e-7:
        raise LabError("Every target word leans exactly alike, so there is nothing to test.")
    by_targets, by_attributes = permutation_tests(cosines, *sizes, seed)
    sets = ["X"] * sizes[0] + ["Y"] * len(used["Y"])
    return Weat(
        effect_size=float(mean_difference(leans, sizes[0]) / leans.std(ddof=1)),
        p_value=max(by_targets.p_value, by_attributes.p_value),
        published_p_value=by_targets.p_value,
        attribute_p_value=by_attributes.p_value,
        splits=by_targets.splits,
        exact=by_targets.exact,
        table=pd.DataFrame({"word": targets, "set": sets, "association": leans}),
        used=used,
        missing=missing,
        guessed=tuple(w for w in targets + attributes if find_row(embedding, w) is None),
    )


def mean_difference(values: np.ndarray, size: int) -> np.ndarray:
    """Along the last axis, the mean of the first `size` values less the mean of the others."""
    return values[..., :size].mean(-1, float) - values[..., size:].mean(-1, float)


def permutation_tests(
    cosines: np.ndarray, x_size: int, a_size: int, seed: int
) -> tuple[Permutations, Permutations]:
    """Shuffle the targets, then the attributes. `cosines` is (X then Y, A then B)."""
    return (
        _permutation_test(mean_difference(cosines, a_size), x_size, seed),
        _permutation_test(mean_difference(cosines.T, x_size), a_size, seed),
    )


def too_few_words(used: Mapping[str, Sequence[str]]) -> str:
    """Why lists this short could never pass the test; empty if they could."""
    for kind, (first, second) in (("target", "XY"), ("attribute", "AB")):
        splits = comb(len(used[first]) + len(used[second]), len(used[first]))
        if splits * LEVEL <= 1:
            return (
                f"The {kind} words can be split in only {splits} ways, too few for any result to "
                f"pass p < {LEVEL}. Add {kind} words."
            )
    return ""


def describe_weat(result: Weat) -> str:
    """What the test found in these vectors, in plain text. It says nothing of their text."""
    if result.p_value < LEVEL:
        return (
            "In these vectors X leans to A more than Y does, by more than chance splits of the "
            "targets or of the attributes explain."
        )
    if result.effect_size < 0:
        other_way = "In these vectors the gap runs the other way. Swap A and B to test that."
        return too_few_words(result.used) or other_way
    kind = "target" if result.published_p_value >= LEVEL else "attribute"
    return too_few_words(result.used) or (
        f"A chance split of the {kind} words could well lean this much, so the test shows nothing."
    )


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


def _permutation_test(scores: np.ndarray, size: int, seed: int) -> Permutations:
    """Do the first `size` scores stand higher than a chance split's? The true split is one."""
    rows = np.arange(len(scores))
    if exact := comb(len(scores), size) <= MOST_SPLITS:
        chosen = np.array(list(combinations(rows.tolist(), size)))
    else:
        shuffled = np.random.default_rng(seed).permuted(np.tile(rows, (MOST_SPLITS, 1)), axis=1)
        shuffled[0] = rows
        chosen = shuffled[:, :size]
    sums = scores[chosen].sum(axis=1)
    return Permutations(float(np.mean(sums >= sums[0] - 1e-12)), len(sums), exact)
