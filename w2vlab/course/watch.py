"""Lesson 3: training replayed from its snapshots, following some pairs and an analogy."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from w2vlab.analysis.analogies.answers import sum_vector
from w2vlab.analysis.analogies.offsets import arrow_agreement
from w2vlab.analysis.analogies.sums import Pair, Term, parse_pairs, parse_sum
from w2vlab.analysis.neighbours import best_rows, cosines_to
from w2vlab.arrays import unit
from w2vlab.course.vectors import plane_along
from w2vlab.errors import LabError
from w2vlab.training.run import Run
from w2vlab.vectors.embedding import Embedding, row_of


@dataclass(frozen=True, eq=False)
class Replay:
    epochs: np.ndarray  # (frames,), how many had passed at each snapshot
    pairs: tuple[Pair, ...]
    places: np.ndarray  # (frames, pairs, 2 ends, 2), in one plane that holds the origin
    parallel: np.ndarray  # (frames,), the mean cosine between the arrows in the full space
    expected: str | None
    ranks: np.ndarray  # (frames,), of the expected answer, from 1; empty without one
    answers: tuple[str, ...]
    """The best answer at each snapshot."""
    losses: np.ndarray  # (frames,)


def followed_words(run: Run) -> Embedding:
    """The finished vectors of the words that the snapshots follow: the most frequent ones."""
    if run.history.snapshots is None:
        raise LabError("This method counts and compresses in one go, so it has no steps to watch.")
    whole, size = run.embedding, run.history.snapshots.shape[1]
    counts = None if whole.counts is None else whole.counts[:size]
    return Embedding(
        whole.words[:size], whole.vectors[:size], counts, whole.keep_case, rules=whole.rules
    )


def replay(run: Run, pairs: str | Sequence[Pair], expression: str, expected: str | None) -> Replay:
    """The plane is fixed by the last frame: along the mean arrow, and across it."""
    words = followed_words(run).words
    pairs = parse_pairs(run.embedding, pairs)
    if len(pairs) < 2:
        raise LabError("Give two pairs of words or more, so that there are arrows to compare.")

    def row(word: str) -> int:
        if (found := row_of(run.embedding, word)) >= len(words):
            raise LabError(
                f'Snapshots follow the {len(words):,} commonest words, but not "{word}".'
            )
        return found

    frames = np.asarray(run.history.snapshots, np.float32)
    rows = [[row(word) for word in pair] for pair in pairs]
    ends = frames[:, rows]  # (frames, pairs, 2, dim)
    arrows = ends[:, :, 1] - ends[:, :, 0]
    plane = plane_along(arrows[-1].mean(axis=0), ends[-1].reshape(-1, frames.shape[2]))

    terms = parse_sum(run.embedding, expression)
    inputs, target = [row(term.word) for term in terms], row(expected) if expected else None
    if target in inputs:
        raise LabError(f'"{expected}" is part of the sum, so it may not be the answer.')
    if len(set(inputs)) == len(words):
        raise LabError("This sum uses every word, so none is left to answer.")
    orders = [_order(Embedding(words, frame), terms, inputs) for frame in frames]
    history = run.history
    epochs = np.array(history.snapshot_times) * len(history.losses)
    by_epoch = np.interp(epochs, np.arange(len(history.losses)) + 0.5, history.losses)
    return Replay(
        epochs=epochs,
        pairs=tuple((words[a], words[b]) for a, b in rows),
        places=ends @ plane.T,
        parallel=np.array([arrow_agreement(frame).mean() for frame in unit(ends)]),
        expected=None if target is None else words[target],
        ranks=np.nonzero(np.array(orders) == target)[1] + 1,
        answers=tuple(words[order[0]] for order in orders),
        losses=np.array(history.snapshot_losses or by_epoch),
    )


def first_for_good(found: Replay) -> float | None:
    """The epoch from which the expected word stays the best answer, if it ends as that."""
    wrong = np.flatnonzero(found.ranks > 1)
    frame = wrong[-1] + 1 if len(wrong) else 0
    return float(found.epochs[frame]) if frame < len(found.ranks) else None


def describe_replay(found: Replay) -> str:
    """How the arrows and the analogy fared, in plain text."""
    said = (
        f"The mean cosine between arrows goes from {found.parallel[0]:.2f} to "
        f"{found.parallel[-1]:.2f}, where 1 is parallel and 0 unrelated."
    )
    if found.expected is None:
        return (
            f"{said} The sum ends nearest to “{found.answers[-1]}”, but some word is always "
            "nearest. Type the answer that you expect, to see whether it was learned."
        )
    since = first_for_good(found)
    outcome = (
        f"ends at rank {found.ranks[-1]:,}, behind “{found.answers[-1]}”"
        if since is None
        else f"is the best answer from epoch {round(since, 2):.3g} on"
    )
    return f"{said} “{found.expected}” starts at rank {found.ranks[0]:,} and {outcome}."


def _order(embedding: Embedding, terms: Sequence[Term], inputs: list[int]) -> np.ndarray:
    return best_rows(cosines_to(embedding, sum_vector(embedding, terms)), len(embedding), inputs)
