"""Do document vectors predict a label better than word counts do?"""

import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from w2vlab.analysis.copies import rewordings, word_counts
from w2vlab.analysis.documents.index import index_documents
from w2vlab.errors import LabError
from w2vlab.progress import Progress, part, silent
from w2vlab.results import Result
from w2vlab.text.corpus import Corpus, select_documents
from w2vlab.text.filters import cells_of
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of

METHODS = ("Document vectors", "TF-IDF", "Always the commonest label")
FEWEST_DOCUMENTS = 20
MOST_DOCUMENTS = 20_000
MOST_LABELS = 100
FOLDS = 5
ENOUGH_TESTED = 2_000


@dataclass(frozen=True, eq=False)
class Accuracy(Result):
    table: pd.DataFrame
    """method, accuracy, low, high (a 95% interval), balanced_accuracy."""
    winner: str | None
    """None if the gap between the two could be chance (McNemar's test at 5%)."""
    used: int
    """The distinct ones among the labelled documents, or among a sample of them."""
    tested: int
    duplicates: int


def label_columns(corpus: Corpus) -> list[str]:
    """The metadata columns that sort documents into groups, the fewest groups first."""
    sizes = {column: len(set(cells) - {""}) for column, cells in corpus.metadata.items()}
    most = min(MOST_LABELS, corpus.document_count // 4)
    return sorted((c for c, size in sizes.items() if 2 <= size <= most), key=sizes.__getitem__)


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
    embedding = embedding_of(embedding)
    from sklearn.model_selection import KFold

    labels = _labels(corpus, column)
    drawn = np.random.default_rng(seed).permutation(np.flatnonzero(labels != ""))[:MOST_DOCUMENTS]
    used = drawn[~rewordings(select_documents(corpus, drawn))]
    if len(used) < FEWEST_DOCUMENTS:
        raise LabError(
            f'A test needs {FEWEST_DOCUMENTS} different documents with a value for "{column}"; '
            f"there are {len(used)}."
        )
    sample = select_documents(corpus, used)
    vectors = index_documents(embedding, sample, "document", part(progress, 0, 0.2)).vectors
    counts, truth = word_counts(sample), pd.factorize(labels[used])[0]
    folds = list(KFold(FOLDS).split(truth))  # The documents are in random order already.
    folds = folds[: -(-ENOUGH_TESTED * FOLDS // len(truth))]
    guesses = []
    for done, (fitted, tested) in enumerate(folds):
        progress(0.2 + 0.8 * done / len(folds), None)
        guesses.append(_guesses(vectors, counts, truth, fitted, tested))
    truth = truth[np.concatenate([tested for _, tested in folds])]
    right = np.hstack(guesses) == truth  # (methods, tested)
    duplicates = len(drawn) - len(used)
    return Accuracy(_table(right, truth), _winner(right), len(used), len(truth), duplicates)


def _labels(corpus: Corpus, column: str) -> np.ndarray:
    labels = np.array([cell.strip() for cell in cells_of(corpus, column)], object)
    if not 2 <= (size := len(set(labels) - {""})) <= MOST_LABELS:
        raise LabError(f'A label needs from 2 to {MOST_LABELS} values; "{column}" has {size:,}.')
    return labels


def _guesses(
    vectors: np.ndarray,
    counts: csr_array,
    truth: np.ndarray,
    fitted: np.ndarray,
    tested: np.ndarray,
) -> np.ndarray:
    """Each method's label for each tested document, (methods, tested)."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.svm import LinearSVC

    guesses = np.full((len(METHODS), len(tested)), np.bincount(truth[fitted]).argmax())
    if len(set(truth[fitted])) == 1:
        return guesses
    counts = counts[:, np.unique(counts[fitted].indices)]  # no peeking at the test's words
    weighted = TfidfTransformer(sublinear_tf=True).fit(counts[fitted]).transform(counts)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        for method, features in enumerate((vectors, weighted)):
            model = LinearSVC(dual=True, tol=0.1, max_iter=50, random_state=0)
            guesses[method] = model.fit(features[fitted], truth[fitted]).predict(features[tested])
    return guesses


def _table(right: np.ndarray, truth: np.ndarray) -> pd.DataFrame:
    from scipy.stats import binomtest

    rows = []
    for method, hits in zip(METHODS, right, strict=True):
        low, high = binomtest(int(hits.sum()), len(hits)).proportion_ci(method="wilson")
        rows.append((method, hits.mean(), low, high, pd.Series(hits).groupby(truth).mean().mean()))
    return pd.DataFrame(rows, columns=["method", "accuracy", "low", "high", "balanced_accuracy"])


def _winner(right: np.ndarray) -> str | None:
    from scipy.stats import binomtest

    differing = right[0] != right[1]
    wins, total = int(right[0, differing].sum()), int(differing.sum())
    if not total or binomtest(wins, total).pvalue >= 0.05:
        return None
    return METHODS[0] if 2 * wins > total else METHODS[1]
