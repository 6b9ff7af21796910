"""How well a label can be learnt from document vectors, from TF-IDF and from both."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, hstack

from w2vlab.analysis.borrowing import text_alone
from w2vlab.analysis.documents.copies import rewordings, word_counts
from w2vlab.analysis.documents.index import DocumentIndex, index_documents
from w2vlab.arguments import explains_arguments
from w2vlab.errors import LabError
from w2vlab.progress import Progress, silent
from w2vlab.results import Result
from w2vlab.text.corpus import Corpus, select_documents
from w2vlab.text.metadata.filters import cells_of
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of

FEATURE_SETS = VECTORS, TF_IDF, BOTH = ("Document vectors", "TF-IDF", "Both")
COMMONEST = "Always the commonest label"
BORROWED = "Borrowed vectors"
FEWEST_DOCUMENTS = 20
MOST_DOCUMENTS = 20_000
MOST_LABELS = 100
FOLDS = 5
ENOUGH_TESTED = 2_000
CURVE_DRAWS = {10: 20, 20: 20, 50: 20, 100: 10, 200: 5, 500: 3, 1_000: 2, 2_000: 2}
"""For each number of labelled rows on the learning curve, how many random draws are averaged."""


@dataclass(frozen=True, eq=False)
class Accuracy(Result):
    table: pd.DataFrame
    """method, accuracy, low, high (a 95% interval), balanced_accuracy."""
    winner: str | None
    """Vectors or TF-IDF; None if the gap between the two could be chance (McNemar's test at 5%)."""
    used: int
    """The distinct ones among the labelled documents, or among a sample of them."""
    tested: int
    duplicates: int
    best: str | None
    """The most accurate of the three methods; None if shuffled labels could do as well."""


@dataclass(frozen=True, eq=False)
class Task:
    """Every document's features and label."""

    index: DocumentIndex
    counts: csr_array  # (documents, words)
    truth: np.ndarray  # (documents,), an index into names, or -1 for no label
    names: np.ndarray


def label_columns(corpus: Corpus) -> list[str]:
    """The metadata columns that sort documents into groups, the fewest groups first."""
    sizes = {column: len(set(cells) - {""}) for column, cells in corpus.metadata.items()}
    most = min(MOST_LABELS, corpus.document_count // 4)
    return sorted((c for c, size in sizes.items() if 2 <= size <= most), key=sizes.__getitem__)


def task_of(embedding: Embedding | RunLike, corpus: Corpus, column: str) -> Task:
    labels = np.array([cell.strip() or None for cell in cells_of(corpus, column)], object)
    truth, names = pd.factorize(labels)
    if not 2 <= len(names) <= MOST_LABELS:
        raise LabError(
            f'A label needs from 2 to {MOST_LABELS} values; "{column}" has {len(names):,}.'
        )
    return Task(index_documents(embedding, corpus, "document"), word_counts(corpus), truth, names)


def distinct_documents(task: Task, seed: int, most: int) -> tuple[np.ndarray, int]:
    """Up to `most` labelled documents in random order, less copies; and how many were copies."""
    drawn = np.random.default_rng(seed).permutation(np.flatnonzero(task.truth >= 0))[:most]
    used = drawn[~rewordings(select_documents(task.index.corpus, drawn))]
    if len(used) < FEWEST_DOCUMENTS:
        raise LabError(
            f"A test needs {FEWEST_DOCUMENTS} different documents with a label; "
            f"there are {len(used)}."
        )
    return used, len(drawn) - len(used)


def label_scores(task: Task, method: str, fitted: np.ndarray, asked: np.ndarray) -> np.ndarray:
    """Fit a linear SVM to some documents and score others: (asked, labels)."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import LinearSVC

    scores = np.full((len(asked), len(task.names)), -2.0)
    seen = np.unique(task.truth[fitted])
    if len(seen) == 1 or not len(asked):
        scores[:, seen] = 1
        return scores
    known, new = _features(task, method, fitted, asked)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        model = LinearSVC(dual=True, tol=0.1, max_iter=50, random_state=0)
        margins = model.fit(known, task.truth[fitted]).decision_function(new)
    scores[:, seen] = margins if len(seen) > 2 else np.outer(margins, [-1, 1])
    return scores


def _features(
    task: Task, method: str, fitted: np.ndarray, asked: np.ndarray
) -> Sequence[np.ndarray | csr_array]:
    from sklearn.feature_extraction.text import TfidfTransformer

    if method == VECTORS:
        return task.index.vectors[fitted], task.index.vectors[asked]
    words = np.unique(task.counts[fitted].indices)  # no peeking at the test's words
    known, new = task.counts[fitted][:, words], task.counts[asked][:, words]
    weighting = TfidfTransformer(sublinear_tf=True).fit(known)
    known, new = weighting.transform(known), weighting.transform(new)
    if method == TF_IDF:
        return known, new
    return [
        hstack([weighted, csr_array(task.index.vectors[rows])], format="csr")
        for weighted, rows in ((known, fitted), (new, asked))
    ]


@explains_arguments
def held_out_accuracy(
    embedding: Embedding | RunLike,
    corpus: Corpus,
    column: str,
    seed: int = 0,
    progress: Progress = silent,
) -> Accuracy:
    """One linear classifier on each kind of features, tested on documents it was not fitted to.

    Copies and near copies of a document count once, so that none is tested on its twin. Folds of
    a fifth are tested until 2,000 documents have been, or all.
    """
    return cross_validate(task_of(embedding, corpus, column), seed, progress)[0]


def cross_validate(
    task: Task, seed: int, progress: Progress
) -> tuple[Accuracy, dict[str, np.ndarray], np.ndarray]:
    """The accuracy, each method's scores for the tested documents, and those documents' labels."""
    used, duplicates = distinct_documents(task, seed, MOST_DOCUMENTS)
    folds = np.array_split(used, FOLDS)[: -(-ENOUGH_TESTED * FOLDS // len(used))]
    parts: dict[str, list[np.ndarray]] = {method: [] for method in FEATURE_SETS}
    commonest = []
    for done, tested in enumerate(folds):
        fitted = used[~np.isin(used, tested)]
        commonest += [np.bincount(task.truth[fitted]).argmax()] * len(tested)
        for place, method in enumerate(FEATURE_SETS):
            progress((done + place / len(FEATURE_SETS)) / len(folds), None)
            parts[method].append(label_scores(task, method, fitted, tested))
    scores = {method: np.vstack(each) for method, each in parts.items()}
    truth = task.truth[np.concatenate(folds)]
    guesses = np.array([each.argmax(axis=1) for each in scores.values()])  # (methods, tested)
    right = np.vstack([guesses, commonest]) == truth
    best = FEATURE_SETS[right[:-1].sum(axis=1).argmax()] if _beats_chance(guesses, truth) else None
    table, winner = _table(right, truth), _winner(right)
    return Accuracy(table, winner, len(used), len(truth), duplicates, best), scores, truth


def _beats_chance(guesses: np.ndarray, truth: np.ndarray) -> bool:
    """Whether the best method gets more right than it does on 99.5% of shuffles of the labels."""
    random = np.random.default_rng(0)
    shuffled = [(guesses == random.permutation(truth)).sum(axis=1).max() for _ in range(1_000)]
    return bool((guesses == truth).sum(axis=1).max() > np.quantile(shuffled, 0.995))


def _table(right: np.ndarray, truth: np.ndarray) -> pd.DataFrame:
    from scipy.stats import binomtest

    rows = []
    for method, hits in zip((*FEATURE_SETS, COMMONEST), right, strict=True):
        low, high = binomtest(int(hits.sum()), len(hits)).proportion_ci(method="wilson")
        rows.append((method, hits.mean(), low, high, pd.Series(hits).groupby(truth).mean().mean()))
    return pd.DataFrame(rows, columns=["method", "accuracy", "low", "high", "balanced_accuracy"])


def _winner(right: np.ndarray) -> str | None:
    from scipy.stats import binomtest

    differing = right[0] != right[1]
    wins, total = int(right[0, differing].sum()), int(differing.sum())
    if not total or binomtest(wins, total).pvalue >= 0.05:
        return None
    return VECTORS if 2 * wins > total else TF_IDF


@explains_arguments
def learning_curve(
    embedding: Embedding | RunLike,
    corpus: Corpus,
    column: str,
    borrowed: Embedding | RunLike | None = None,
    *,
    seed: int = 0,
    progress: Progress = silent,
) -> pd.DataFrame:
    """Held-out accuracy by the number of rows labelled: labelled, method, accuracy, error.

    Each point is a mean over random draws of the rows, with its standard error. `borrowed` adds a
    line for a second set of word vectors. A model that has itself borrowed gets both lines.
    """
    embedding = embedding_of(embedding)
    if borrowed is None and embedding.borrowed:
        embedding, borrowed = text_alone(embedding), embedding
    task = task_of(embedding, corpus, column)
    lines = {method: (task, method) for method in FEATURE_SETS}
    if borrowed is not None:
        lines[BORROWED] = task_of(borrowed, corpus, column), VECTORS
    used, _ = distinct_documents(task, seed, 3 * ENOUGH_TESTED)
    sizes = [size for size in CURVE_DRAWS if size <= 0.8 * len(used)]
    random, rows = np.random.default_rng(seed), []
    for done, size in enumerate(sizes):
        for draw in range(CURVE_DRAWS[size]):
            progress((done + draw / CURVE_DRAWS[size]) / len(sizes), None)
            fitted, tested = np.split(random.permutation(used)[: size + ENOUGH_TESTED // 2], [size])
            guesses = {
                name: label_scores(*line, fitted, tested).argmax(axis=1)
                for name, line in lines.items()
            }
            guesses[COMMONEST] = np.bincount(task.truth[fitted]).argmax()
            rows += [(size, name, np.mean(g == task.truth[tested])) for name, g in guesses.items()]
    draws = pd.DataFrame(rows, columns=["labelled", "method", "accuracy"])
    points = draws.groupby(["labelled", "method"], sort=False).accuracy
    return points.agg(accuracy="mean", error="sem").reset_index()
