"""Scores on similarity pairs and analogy questions, by the rules that gensim follows.

Case is ignored, the most frequent spelling of a word stands for it, and an item with a word
outside the `top` most frequent is not scored but counts against the coverage.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from w2vlab.analysis.evaluation.sets import EvaluationSet, read_set
from w2vlab.arguments import explains_arguments
from w2vlab.errors import at_least
from w2vlab.progress import Progress, silent
from w2vlab.results import Result
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of, find_row
from w2vlab.words.normalise import normalise

TOP = 300_000
FEWEST_PAIRS = 3
"""Two pairs always correlate at 1 or -1, which says nothing."""


@dataclass(frozen=True, eq=False)
class Evaluation(Result):
    scores: pd.DataFrame
    """set, section, measure, score, covered, total, coverage, skipped_lines; the headline first."""
    items: pd.DataFrame
    """One row for each pair or question, with what the vectors made of it."""
    missing: pd.DataFrame
    """word, items: the words without a vector, the costliest first."""


@explains_arguments
def evaluate(
    embedding: Embedding | RunLike, file: str | Path | EvaluationSet, top: int = TOP
) -> pd.DataFrame:
    """The table of scores, each beside its coverage. A score is NaN where too little is covered."""
    embedding = embedding_of(embedding)
    return evaluate_in_detail(embedding, file, top).scores


@explains_arguments
def evaluate_in_detail(
    embedding: Embedding | RunLike,
    file: str | Path | EvaluationSet,
    top: int = TOP,
    progress: Progress = silent,
) -> Evaluation:
    embedding = embedding_of(embedding)
    at_least(1, top=top)
    chosen = file if isinstance(file, EvaluationSet) else read_set(file)
    if chosen.others:
        parts = [evaluate_in_detail(embedding, each, top, progress) for each in chosen.parts]
        missing = pd.concat([each.missing for each in parts]).groupby("word", as_index=False).sum()
        return Evaluation(
            pd.concat([each.scores for each in parts], ignore_index=True),
            pd.concat([each.items for each in parts], ignore_index=True),
            missing.sort_values("items", ascending=False, ignore_index=True),
        )
    spellings = [word.upper() for word in embedding.words[:top]]
    first_row = dict(zip(reversed(spellings), range(len(spellings) - 1, -1, -1), strict=True))
    words = np.array(chosen.items, object)  # (items, 2 or 4)

    def row_for(word: str) -> int:
        row = first_row.get(word.upper(), first_row.get(normalise(word).upper()))
        if row is None and embedding.rules:  # As the text was read: a lemma, say, or a phrase.
            row = find_row(embedding, word)
        return -1 if row is None or row >= top else first_row[spellings[row]]

    found = {word: row_for(word) for word in set(words.flat)}
    rows = np.array([found[word] for word in words.flat]).reshape(words.shape)
    if embedding.rules and embedding.rules.lemmas:  # "cat cats" has become one word twice.
        rows[(rows[:, 0] == rows[:, 1]) & (words[:, 0] != words[:, 1]), 1] = -1
    if chosen.kind == "similarity":
        items, scores = _score_pairs(embedding, chosen, rows)
    else:
        same_word = np.array([first_row[spelling] for spelling in spellings], np.int64)
        items, scores = _score_questions(embedding, chosen, rows, same_word, progress)
    table = pd.DataFrame(scores, columns=["section", "measure", "score", "covered", "total"])
    table.insert(0, "set", chosen.name)
    table = table.assign(coverage=table.covered / table.total, skipped_lines=len(chosen.skipped))
    missing = pd.Series(words[rows < 0], dtype=str).value_counts()
    return Evaluation(table, items, pd.DataFrame({"word": missing.index, "items": missing.values}))


def _score_pairs(
    embedding: Embedding, pairs: EvaluationSet, rows: np.ndarray
) -> tuple[pd.DataFrame, list[tuple]]:
    covered = (rows >= 0).all(axis=1)
    first, second = embedding.units[rows[covered].T]
    items = pd.DataFrame(list(pairs.items), columns=["word_1", "word_2"])
    items = items.assign(rating=pairs.ratings, cosine=np.nan, covered=covered)
    items.loc[covered, "cosine"] = np.einsum("pd,pd->p", first, second).astype(float)
    scored = items.loc[covered, ["rating", "cosine"]]
    counted = (len(scored), len(items))
    return items, [
        ("all", measure, scored.corr(measure, min_periods=FEWEST_PAIRS).iloc[0, 1], *counted)
        for measure in ("spearman", "pearson")
    ]


def _score_questions(
    embedding: Embedding,
    questions: EvaluationSet,
    rows: np.ndarray,
    same_word: np.ndarray,
    progress: Progress,
) -> tuple[pd.DataFrame, list[tuple]]:
    covered = (rows >= 0).all(axis=1)
    answers = np.full(len(rows), -1)
    answers[covered] = _best_answers(embedding.units, rows[covered, :3], same_word, progress)
    items = pd.DataFrame(list(questions.items), columns=["a", "b", "c", "expected"])
    items.insert(0, "section", questions.sections)
    items["answer"] = [embedding.words[row] if row >= 0 else "" for row in answers.tolist()]
    items["correct"] = covered & (np.append(same_word, -1)[answers] == rows[:, 3])
    items["covered"] = covered
    parts = [("all", items), *items[items.section != ""].groupby("section", sort=False)]
    return items, [
        (name, "accuracy", part.correct[part.covered].mean(), part.covered.sum(), len(part))
        for name, part in parts
    ]


def _best_answers(
    units: np.ndarray, questions: np.ndarray, same_word: np.ndarray, progress: Progress
) -> np.ndarray:
    """For each (a, b, c), the row nearest to b - a + c that is none of the three; else -1.

    cos(x, b) - cos(x, a) + cos(x, c) ranks the candidates x the same way. Questions share their
    words, so each word's cosines are taken once, for a block of candidates that fits the cache.
    """
    asked, places = np.unique(questions, return_inverse=True)
    pairs, pair_of = np.unique(places[:, :2], axis=0, return_inverse=True)
    answers, best = np.full(len(questions), -1), np.full(len(questions), -np.inf, np.float32)
    width, height = 1024, 128
    for start in range(0, len(same_word) if len(questions) else 0, width):
        block = same_word[start : start + width]
        cosines = units[asked] @ units[start : start + len(block)].T  # (asked, block)
        columns = np.flatnonzero(np.isin(block, asked))
        itself = np.searchsorted(asked, block[columns]), columns
        cosines[itself] = np.inf
        differences = -cosines[pairs[:, 0]]
        cosines[itself] = -np.inf
        differences += cosines[pairs[:, 1]]  # (pairs, block)
        for first in range(0, len(questions), height):
            some = slice(first, first + height)
            scores = differences[pair_of[some]]
            scores += cosines[places[some, 2]]
            winners = scores.argmax(axis=1)
            highest = scores[np.arange(len(scores)), winners]
            np.copyto(answers[some], start + winners, where=highest > best[some])
            np.maximum(best[some], highest, out=best[some])
        progress((start + len(block)) / len(same_word), None)
    return answers
