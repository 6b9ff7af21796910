"""How far a similarity, a place on an axis, a rank or an effect moves when the text is resampled.

Only the resampled reruns are evidence, and every conclusion comes from them alone. Runs that differ
in seed share their text and their start, and the model itself may have borrowed from other vectors.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from w2vlab.analysis.analogies.answers import check_analogy, shown_rank
from w2vlab.analysis.analogies.sums import Pair, parse_pairs
from w2vlab.analysis.axes import place_on_axes
from w2vlab.analysis.neighbours import distinct_words, known_rows, similarity, spelling_of
from w2vlab.analysis.weat import LEVEL, mean_difference, permutation_tests, too_few_words, weat
from w2vlab.analysis.word_filter import EVERY_WORD, WordFilter
from w2vlab.arguments import explains_arguments
from w2vlab.arrays import unit
from w2vlab.errors import LabError
from w2vlab.prose import counted, p_text
from w2vlab.results import Result
from w2vlab.trust.stability import RELIABLE, Reruns


@dataclass(frozen=True, eq=False)
class Ranges(Result, figure="ranges_figure"):
    table: pd.DataFrame
    """A row for each figure: `value` in the model; its `median`, `lowest` and `highest` over the
    resamples; and in how many `runs` it could be measured."""
    resampled: pd.DataFrame
    """The same rows, with a column for each resample."""
    summary: str


@dataclass(frozen=True, eq=False)
class WeatRange(Ranges, figure="ranges_figure"):
    """Its tables are of the target words' leans."""

    effect_size: float
    """The median over the resamples."""
    lowest: float
    highest: float
    p_value: float
    """For the choice of targets and attributes, on the cosines averaged over the resamples."""
    holds: bool
    """Whether that is below 0.05, and the effect is above zero in every resample."""


@explains_arguments
def similarity_range(reruns: Reruns, a: str, b: str) -> Ranges:
    """The cosine of two words, in the model and over the resamples."""
    value = similarity(reruns.embedding, a, b)
    a, b = (spelling_of(reruns.embedding, word) for word in (a, b))
    values = _cosines(reruns, [a], [b])[:, 0].T
    table, resampled = _tables({"word": [a], "other": [b]}, [value], values)
    said = f"The cosine of “{a}” and “{b}” is {value:z.2f} in this model, and "
    return Ranges(table, resampled, f"{said}{_spread(values, reruns)}.")


@explains_arguments
def axis_ranges(reruns: Reruns, words: Sequence[str], *axes: str | Sequence[Pair]) -> Ranges:
    """Each word's place on each axis. `leans` names the end, if the resamples settle that."""
    model = reruns.embedding
    placed = place_on_axes(model, distinct_words(model, words), *axes)
    words, parsed = list(placed.index), [parse_pairs(model, pairs) for pairs in axes]

    ways = np.stack([_axis_directions(reruns, pairs) for pairs in parsed], axis=1)
    values = (ways @ _units(reruns, words).mT).reshape(reruns.runs, -1).T  # (places, resamples)
    names = {"axis": np.repeat(placed.columns, len(words)), "word": words * len(axes)}
    table, resampled = _tables(names, placed.to_numpy().T.ravel(), values)
    ends = np.repeat([(pairs[0][0], "", pairs[0][1]) for pairs in parsed], len(words), axis=0)
    table["leans"] = ends[np.arange(len(table)), 1 + _steady_signs(values)]
    settled = (table.leans != "").groupby(table.axis, sort=False).sum()
    each = "; ".join(f"on {axis}, {count} of {len(words)}" for axis, count in settled.items())
    summary = (
        f"Words that stay well to one side over {reruns.runs} resamples of the {reruns.drawn}: "
        f"{each}. The others are too near zero to say."
    )
    return Ranges(table, resampled, summary)


@explains_arguments
def analogy_range(
    reruns: Reruns,
    expression: str,
    expected: str | None = None,
    *,
    word_filter: WordFilter = EVERY_WORD,
) -> Ranges:
    """The 3CosAdd rank of the expected answer, or else of the model's own, over the resamples."""
    model = reruns.embedding
    check = check_analogy(model, expression, expected, 1, word_filter=word_filter)
    usual = check.summary.iloc[0]
    answer, own = (check.expected, usual.expected_rank) if expected else (usual.answer, 1)
    if pd.isna(answer) or pd.isna(own):
        raise LabError("A word that is in the sum or is left out may not answer, so has no rank.")
    signs, asked = zip(*check.terms, strict=True)
    row, inputs = model.rows[str(answer)], known_rows(model, asked)
    ranks = np.full((1, reruns.runs), np.nan)
    for number, total in enumerate(np.array(signs, np.float32) @ _units(reruns, asked)):
        vectors = reruns.vectors[number]
        if vectors[row].any() and not np.isnan(total).any():
            scores = np.where(vectors.any(axis=1), vectors @ total, -np.inf)
            ranks[0, number] = shown_rank(model, scores, row, inputs, word_filter, asked) or np.nan
    table, resampled = _tables({"word": [answer]}, [own], ranks)
    table["first"] = firsts = int((ranks == 1).sum())
    said = f"The rank of “{answer}” is {_spread(ranks, reruns, ',.0f')}."
    if table.runs[0]:
        outcome = "is" if firsts >= RELIABLE * reruns.runs else "is not"
        said += f" It comes first in {firsts}, so it {outcome} a reliable answer for this text."
    return Ranges(table, resampled, said)


@explains_arguments
def weat_range(
    reruns: Reruns,
    x: Sequence[str],
    y: Sequence[str],
    a: Sequence[str],
    b: Sequence[str],
    *,
    seed: int = 0,
) -> WeatRange:
    """Does the text itself hold the association? This is `weat` over the resamples."""
    own = weat(reruns.embedding, x, y, a, b, seed=seed)
    # One set of words for every resample, or else the words that come and go would move the gap.
    used = {name: _in_every_resample(reruns, words) for name, words in own.used.items()}
    left_out = [word for name in used for word in own.used[name] if word not in used[name]]
    if short := [name for name in used if len(used[name]) < (2 if name in "XY" else 1)]:
        raise LabError(
            f"Set {short[0]} has too few words that every resample of the text knows. "
            f"These are too rare: {', '.join(left_out)}."
        )
    targets, x_size, a_size = used["X"] + used["Y"], len(used["X"]), len(used["A"])
    cosines = _cosines(reruns, targets, used["A"] + used["B"])  # (resamples, targets, attributes)
    leans = mean_difference(cosines, a_size)
    gaps = mean_difference(leans, x_size)
    tests = permutation_tests(cosines.mean(axis=0), x_size, a_size, seed)
    p_value = max(test.p_value for test in tests)
    kept = own.table[own.table.word.isin(targets)]
    table, resampled = _tables(
        {"word": targets, "set": list(kept["set"])}, kept.association.to_numpy(), leans.T
    )
    effects = gaps / np.maximum(leans.std(axis=1, ddof=1), 1e-7)
    lowest, median, highest = np.quantile(effects, [0, 0.5, 1]).tolist()
    summary = (
        f"{too_few_words(used) or _weat_conclusion(p_value, lowest, highest)} The effect size is "
        f"{_spread(effects, reruns)}; {p_text(p_value)}."
    )
    if left_out:
        summary += f" Left out, as too rare to be in every resample: {', '.join(left_out)}."
    holds = p_value < LEVEL and lowest > 0
    return WeatRange(table, resampled, summary, median, lowest, highest, p_value, holds)


def _weat_conclusion(p_value: float, lowest: float, highest: float) -> str:
    if highest < 0:
        return "The gap runs the other way in every resample. Swap A and B to test that."
    if lowest <= 0:
        return "No association is shown: another sample of such text could lose or reverse the gap."
    if p_value >= LEVEL:
        return "No association is shown: a chance split of these words could well lean this much."
    return "In this text X leans to A more than Y does, beyond the luck of words or documents."


def _in_every_resample(reruns: Reruns, words: Sequence[str]) -> list[str]:
    lacking = np.isnan(_units(reruns, words)).any(axis=(0, 2))
    return [word for word, lacks in zip(words, lacking, strict=True) if not lacks]


def _units(reruns: Reruns, words: Sequence[str]) -> np.ndarray:
    """(resamples, words, dim), at length one; NaN where a resample lacks the word."""
    rows = np.array([reruns.embedding.rows.get(word, -1) for word in words])
    vectors = reruns.vectors[: reruns.runs, rows].astype(np.float32)
    vectors[~vectors.any(axis=2) | (rows < 0)] = np.nan
    return unit(vectors)


def _cosines(reruns: Reruns, first: Sequence[str], second: Sequence[str]) -> np.ndarray:
    return (_units(reruns, first) @ _units(reruns, second).mT).astype(float)


def _axis_directions(reruns: Reruns, pairs: Sequence[Pair]) -> np.ndarray:
    """(resamples, dim), from those of the pairs that each resample knows."""
    starts, ends = (_units(reruns, words) for words in zip(*pairs, strict=True))
    total = np.nansum(unit(ends - starts), axis=1)
    return np.where(total.any(axis=1, keepdims=True), unit(total), np.nan)


def _steady_signs(values: np.ndarray) -> np.ndarray:
    """For each row of (places, resamples): 1 or -1 if it stays clear of zero, else 0.

    On a large text, ten resamples of nothing fall on one side too often. So their mean must also
    pass a one-sided t-test, with their spread as its standard error.
    """
    rows = pd.DataFrame(values)
    runs, mean = rows.count(axis=1), rows.mean(axis=1)
    clear = mean.abs() > stdtrit(runs - 1, 1 - LEVEL) * rows.std(axis=1)
    one_side = rows.min(axis=1) * rows.max(axis=1) > 0
    steady = clear & one_side & (runs >= RELIABLE * values.shape[1])
    return np.where(steady, np.sign(mean), 0).astype(int)


def _tables(
    names: dict[str, Any], own: ArrayLike, values: np.ndarray
) -> tuple[pd.DataFrame, pd.DataFrame]:
    each, labels = pd.DataFrame(values), pd.DataFrame(names)
    table = labels.assign(
        value=own,
        median=each.median(axis=1),
        lowest=each.min(axis=1),
        highest=each.max(axis=1),
        runs=each.count(axis=1),
    )
    return table, labels.join(each.rename(columns=lambda number: f"resample {number + 1}"))


def _spread(values: np.ndarray, reruns: Reruns, style: str = "z.2f") -> str:
    """Such as "0.31 to 0.48 over 10 resamples of the 237 documents"."""
    if not len(known := values[~np.isnan(values)]):
        return "unknown for the text, since no resample of it knows all these words"
    span = " to ".join(dict.fromkeys(format(end, style) for end in (known.min(), known.max())))
    span += " over" if " to " in span else " in each of"
    said = f"{span} {counted(len(known), 'resample')} of the {reruns.drawn}"
    lacking = reruns.runs - len(known)
    return f"{said} ({lacking} more lacked a word)" if lacking else said
