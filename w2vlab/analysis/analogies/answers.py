"""Answers to a sum of words, and how much of the answer is owed to the way of asking."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from w2vlab.analysis.analogies.sums import Term, parse_sum, written
from w2vlab.analysis.neighbours import (
    best_rows,
    cosines_to,
    distinct_words,
    known_rows,
    rank_of,
    ranking,
    unit_vectors,
)
from w2vlab.analysis.word_filter import EVERY_WORD, WordFilter, filter_rows
from w2vlab.arguments import explains_arguments
from w2vlab.errors import LabError
from w2vlab.results import Result
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of, row_of

MOST_BASELINES = 3


def sum_vector(embedding: Embedding, terms: Sequence[Term]) -> np.ndarray:
    """The signed sum of the words' vectors, each first scaled to length one."""
    signs, words = zip(*terms, strict=True)
    total = np.array(signs, np.float32) @ unit_vectors(embedding, words)
    if np.linalg.norm(total) < 1e-5:
        raise LabError(f"{written(terms)} comes to zero, so no word is nearer than another.")
    return total


def _added(embedding: Embedding, terms: Sequence[Term]) -> np.ndarray:
    """3CosAdd (Mikolov and others, 2013): the cosine to the sum."""
    return cosines_to(embedding, sum_vector(embedding, terms))


def _multiplied(embedding: Embedding, terms: Sequence[Term]) -> np.ndarray:
    """3CosMul (Levy and Goldberg, 2014): similarities multiply, so no one word can dominate."""
    sum_vector(embedding, terms)  # to refuse a sum that cancels out
    products = {sign: np.ones(len(embedding)) for sign in (1, -1)}
    vectors = unit_vectors(embedding, [term.word for term in terms])
    for term, vector in zip(terms, vectors, strict=True):
        products[term.sign] *= (1 + cosines_to(embedding, vector)) / 2
    return products[1] / (products[-1] + 1e-6)


RULES = {"3CosAdd": _added, "3CosMul": _multiplied}


@explains_arguments
def analogy(
    embedding: Embedding | RunLike,
    expression: str,
    top: int = 10,
    *,
    rule: str = "3CosAdd",
    keep_inputs: bool = False,
    word_filter: WordFilter = EVERY_WORD,
) -> pd.DataFrame:
    """The best answers to a sum such as "king - man + woman": word, score and count.

    Under 3CosAdd the score is a cosine. As is usual, the sum's own words may not answer,
    unless `keep_inputs` lets them.
    """
    embedding = embedding_of(embedding)
    scorer = {name.lower(): each for name, each in RULES.items()}.get(rule.lower())
    if scorer is None:
        raise LabError(f"rule must be one of {', '.join(RULES)}, not {rule!r}.")
    terms = parse_sum(embedding, expression)
    asked = [term.word for term in terms]
    inputs = [] if keep_inputs else known_rows(embedding, asked)
    return ranking(embedding, scorer(embedding, terms), top, inputs, "score", word_filter, asked)


@dataclass(frozen=True, eq=False)
class AnalogyCheck(Result):
    terms: tuple[Term, ...]
    expected: str | None
    answers: dict[str, pd.DataFrame]
    """Word, score and count for each way of asking, in the order of `summary`."""
    summary: pd.DataFrame
    """One row for each way of asking: way, answer, score and the expected word's rank."""
    baselines: dict[str, str]
    """For each added word, the way that ignores the rest of the sum."""


def with_inputs(rule: str) -> str:
    return f"{rule}, input words allowed"


@explains_arguments
def check_analogy(
    embedding: Embedding | RunLike,
    expression: str,
    expected: str | None = None,
    top: int = 10,
    *,
    word_filter: WordFilter = EVERY_WORD,
) -> AnalogyCheck:
    """Ask in every way: by both rules, with and without the input words, and with no sum at all.

    The last is the baseline of Linzen (2016): if an added word's nearest neighbour is already
    the answer, the arithmetic has shown nothing.
    """
    embedding = embedding_of(embedding)
    terms = parse_sum(embedding, expression)
    asked = [term.word for term in terms]
    inputs = known_rows(embedding, asked)
    ways: dict[str, tuple[np.ndarray, list[int]]] = {}
    for rule, scorer in RULES.items():
        scores = scorer(embedding, terms)
        ways |= {rule: (scores, inputs), with_inputs(rule): (scores, [])}
    added = [term.word for term in terms if term.sign > 0][:MOST_BASELINES]
    baselines = {word: f"Nearest to {word}, no arithmetic" for word in added}
    for word, way in baselines.items():
        ways[way] = _added(embedding, [Term(1, word)]), inputs

    target = row_of(embedding, expected) if expected else None
    answers = {
        way: ranking(embedding, s, top, out, "score", word_filter, asked)
        for way, (s, out) in ways.items()
    }
    summary = pd.concat([each.reindex([0]) for each in answers.values()], ignore_index=True)
    summary = summary.drop(columns="count").rename(columns={"word": "answer"})
    summary.insert(0, "way", list(ways))
    ranks = [shown_rank(embedding, s, target, out, word_filter, asked) for s, out in ways.values()]
    summary["expected_rank"] = pd.array(ranks, "Int64")
    spelling = None if target is None else embedding.words[target]
    return AnalogyCheck(terms, spelling, answers, summary, baselines)


def shown_rank(
    embedding: Embedding,
    scores: np.ndarray,
    row: int | None,
    exclude: list[int],
    word_filter: WordFilter,
    asked: Sequence[str],
) -> int | None:
    """The row's place among the answers that the filter lets through; None if it is not one."""
    place = rank_of(scores, row, exclude)
    if place is None or word_filter == EVERY_WORD:
        return place
    shown = filter_rows(embedding, best_rows(scores, place, exclude), word_filter, asked)
    return len(shown) if row in shown else None


def describe_answer(check: AnalogyCheck) -> str:
    """The usual answer, and how the expected one fared, in plain text."""
    best, sum_text = check.summary.iloc[0], written(check.terms)
    if pd.isna(best.answer):
        return f"{sum_text} uses every word, so none is left to answer."
    scores = check.answers[best.way].score
    if len(scores) > 1 and scores.iloc[0] - scores.iloc[1] < 1e-5:
        return f"{sum_text} has no one answer: “{best.answer}” ties with other words."
    if check.expected in (None, best.answer):
        return f"{sum_text} is nearest to “{best.answer}”."
    fate = "may not answer" if pd.isna(best.expected_rank) else f"ranks {best.expected_rank:,}"
    return f"{sum_text} is nearest to “{best.answer}”, and “{check.expected}” {fate}."


def caveats(check: AnalogyCheck) -> list[str]:
    """What each other way of asking says about the usual answer, in plain text."""
    answers = dict(zip(check.summary.way, check.summary.answer, strict=True))
    usual, allowed = answers["3CosAdd"], answers[with_inputs("3CosAdd")]
    found = [
        f"“{usual}” wins even when the input words may answer."
        if allowed == usual
        else f"The sum is really nearest to its own word “{allowed}”, which custom forbids."
    ]
    if pd.isna(usual):
        return found
    if given := [word for word, way in check.baselines.items() if answers[way] == usual]:
        found.append(f"“{usual}” is already the nearest to “{given[0]}”, with no arithmetic.")
    elif check.baselines:
        found.append(f"Plain nearest neighbours do not give “{usual}”, so the sum mattered.")
    other = answers["3CosMul"]
    return [*found, "3CosMul agrees." if other == usual else f"3CosMul prefers “{other}”."]


@explains_arguments
def odd_one_out(embedding: Embedding | RunLike, words: Sequence[str]) -> pd.DataFrame:
    """Each word's mean cosine to the others, the odd one first: word and cosine."""
    embedding = embedding_of(embedding)
    words = distinct_words(embedding, words)
    if not 3 <= len(words) <= 100:
        raise LabError(f"Odd one out takes from 3 to 100 different words, not {len(words)}.")
    vectors = unit_vectors(embedding, words).astype(float)
    cosines = vectors @ vectors.T
    fit = (cosines.sum(axis=1) - cosines.diagonal()) / (len(words) - 1)
    table = pd.DataFrame({"word": words, "cosine": fit})
    return table.sort_values("cosine", kind="stable", ignore_index=True)
