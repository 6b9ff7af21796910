"""Fill in the missing labels of a column, and find the given ones that look wrong."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from w2vlab.analysis.documents.classification import (
    BORROWED,
    BOTH,
    COMMONEST,
    FOLDS,
    MOST_DOCUMENTS,
    TF_IDF,
    VECTORS,
    Accuracy,
    Task,
    cross_validate,
    label_scores,
    task_of,
)
from w2vlab.analysis.documents.copies import original_documents
from w2vlab.analysis.documents.index import with_source_columns
from w2vlab.arguments import explains_arguments
from w2vlab.progress import Progress, part, silent
from w2vlab.prose import counted
from w2vlab.results import Result
from w2vlab.text.corpus import Corpus
from w2vlab.vectors.embedding import Embedding, RunLike

SURE = 0.8
"""A given label looks wrong if another is predicted with this confidence."""


@dataclass(frozen=True, eq=False)
class Labels(Result):
    filled: pd.DataFrame
    """The unlabelled rows, the surest first: their columns, predicted, confidence, looks_wrong."""
    suspects: pd.DataFrame
    """The labelled rows for which another label is all but sure, with the same columns."""
    rows: pd.DataFrame
    """Every row of the source, in order. A labelled one is predicted from the other rows."""
    accuracy: Accuracy


@explains_arguments
def predict_labels(
    embedding: Embedding | RunLike,
    corpus: Corpus,
    column: str,
    *,
    seed: int = 0,
    progress: Progress = silent,
) -> Labels:
    """Predict `column` by the best of document vectors, TF-IDF and both, chosen on held-out rows.

    If none of them beats chance, nothing is predicted.
    """
    from scipy.special import softmax

    task = task_of(embedding, corpus, column)
    accuracy, scores, truth = cross_validate(task, seed, part(progress, 0, 0.4))
    predicted, confidence = np.full(len(task.truth), -1), np.full(len(task.truth), np.nan)
    if accuracy.best:
        unseen = _unseen_scores(task, accuracy.best, seed, part(progress, 0.4, 1))
        chances = softmax(_sharpness(scores[accuracy.best], truth) * unseen, axis=1)
        predicted, confidence = chances.argmax(axis=1), chances.max(axis=1).round(3).clip(max=0.999)
    wrong = (task.truth >= 0) & (predicted != task.truth) & (confidence >= SURE)
    names = pd.array(np.array([*task.names, None], object)[predicted], "str")
    results = pd.DataFrame({"predicted": names, "confidence": confidence})
    results["looks_wrong"] = pd.array(wrong, "boolean")
    rows = with_source_columns(task.index, results)
    surest = np.argsort(-confidence, kind="stable")
    unlabelled = (task.truth < 0) & (predicted >= 0)
    documents = rows[rows.index >= 0]
    filled, suspects = (documents.iloc[surest[each[surest]]] for each in (unlabelled, wrong))
    return Labels(filled, suspects, rows.reset_index(drop=True), accuracy)


def _unseen_scores(task: Task, method: str, seed: int, progress: Progress) -> np.ndarray:
    """Every document's scores, from a classifier that saw neither its label nor a copy's."""
    labelled, originals = task.truth >= 0, original_documents(task.index.corpus)
    distinct, which = np.unique(originals[labelled], return_inverse=True)
    # Half of so many is enough to learn from, and a fit grows much faster than its rows do.
    count = FOLDS if len(distinct) <= MOST_DOCUMENTS else 2
    folds = np.full(len(labelled), count)  # The unlabelled documents are a fold of their own.
    folds[labelled] = np.random.default_rng(seed).permutation(len(distinct))[which] % count
    scores = np.empty((len(labelled), len(task.names)))
    for fold in range(count + 1):
        progress(fold / (count + 1), None)
        fitted, asked = np.flatnonzero(labelled & (folds != fold)), np.flatnonzero(folds == fold)
        scores[asked] = label_scores(task, method, fitted, asked)
    return scores


def _sharpness(scores: np.ndarray, truth: np.ndarray) -> float:
    """The factor that best turns held-out scores into chances (temperature scaling)."""
    from scipy.optimize import minimize_scalar
    from scipy.special import log_softmax

    # As in Platt's method, a few right answers do not justify certainty.
    doubt = 1 / (len(truth) + 2)
    targets = (1 - doubt) * np.eye(scores.shape[1])[truth] + doubt / scores.shape[1]

    def loss(factor: float) -> float:
        return -np.sum(targets * log_softmax(factor * scores, axis=1))

    return float(minimize_scalar(loss, bounds=(0, 30)).x)


def describe_labels(labels: Labels) -> str:
    """What was chosen and what came of it, in plain text."""
    accuracy = labels.accuracy
    if accuracy.best is None:
        return (
            f"On {accuracy.tested:,} held-out rows, no method does better than it could on "
            "shuffled labels, so nothing is predicted. Label more rows, or try another column."
        )
    shares = accuracy.table.set_index("method").accuracy
    best = {BOTH: "Vectors and TF-IDF together", TF_IDF: "TF-IDF counts"}
    return (
        f"{best.get(accuracy.best, accuracy.best)} do best, with {shares[accuracy.best]:.1%} of "
        f"{accuracy.tested:,} held-out rows right; the commonest label gets {shares.iloc[-1]:.1%}. "
        f"That fills in {counted(len(labels.filled), 'row')} and casts doubt on "
        f"{counted(len(labels.suspects), 'given label')}."
    )


def describe_curve(curve: pd.DataFrame) -> str:
    """Vectors against TF-IDF at 50 labelled rows, or as near that as the curve goes."""
    size = curve.labelled[curve.labelled <= 50].max()
    points = curve[curve.labelled == size].set_index("method")

    def beats(first: str, second: str) -> bool:
        gap = points.accuracy[first] - points.accuracy[second]
        return gap > 2 * np.hypot(points.error[first], points.error[second])

    if not (beats(VECTORS, COMMONEST) or beats(TF_IDF, COMMONEST)):
        verdict = "Neither clearly beats always choosing the commonest label."
    elif beats(VECTORS, TF_IDF):
        verdict = "Vectors are ahead."
    else:
        verdict = "TF-IDF is ahead." if beats(TF_IDF, VECTORS) else "That gap could be chance."
    if BORROWED in points.index:
        verdict += f" Borrowed vectors get {points.accuracy[BORROWED]:.1%}."
    return (
        f"With {size} labelled rows, vectors get {points.accuracy[VECTORS]:.1%} right and TF-IDF "
        f"{points.accuracy[TF_IDF]:.1%}. {verdict}"
    )
