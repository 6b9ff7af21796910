"""Differences between words as arrows: how parallel they are, and a flat view of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
import pandas as pd

from w2vlab.analysis.analogies.answers import sum_vector
from w2vlab.analysis.analogies.sums import Pair, Term, parse_pairs, parse_sum
from w2vlab.analysis.neighbours import nearest, unit_vectors
from w2vlab.analysis.projection import component_titles, fit_projection, project
from w2vlab.analysis.word_filter import EVERY_WORD, WordFilter
from w2vlab.arguments import explains_arguments
from w2vlab.arrays import unit
from w2vlab.errors import LabError
from w2vlab.results import Result
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of


def pair_vectors(embedding: Embedding, pairs: Sequence[Pair]) -> np.ndarray:
    """(pairs, 2, dim): both ends of each arrow, at length one."""
    words = [word for pair in pairs for word in pair]
    return unit_vectors(embedding, words).reshape(len(pairs), 2, -1)


def directions(ends: np.ndarray) -> np.ndarray:
    return unit(ends[:, 1] - ends[:, 0])


def distinct_ends(embedding: Embedding, pairs: Sequence[Pair]) -> np.ndarray:
    """Like `pair_vectors`, but refusing a pair that makes no arrow."""
    ends = pair_vectors(embedding, pairs)
    for (first, second), arrow in zip(pairs, directions(ends), strict=True):
        if not arrow.any():
            raise LabError(f'"{first}" and "{second}" point the same way, so they make no arrow.')
    return ends


def arrow_agreement(ends: np.ndarray) -> np.ndarray:
    """Each arrow's mean cosine to the others, in the full space."""
    arrows = directions(ends)
    return (arrows @ arrows.sum(axis=0) - np.sum(arrows**2, axis=1)) / max(len(arrows) - 1, 1)


@dataclass(frozen=True, eq=False)
class PairArrows(Result, figure="pairs_figure"):
    table: pd.DataFrame
    """from, to, and cosine: that arrow's mean cosine to the others."""
    parallelism: float | None
    """The mean cosine of two arrows in the full space: 1 if parallel, about 0 if unrelated."""
    cosines: pd.DataFrame
    """Of each arrow with each other one."""
    points: np.ndarray  # (pairs, 2 ends, 2)
    titles: Sequence[str]
    explained: float
    """The share of the words' variance that the flat view keeps."""


@explains_arguments
def pair_arrows(
    embedding: Embedding | RunLike, pairs: str | Sequence[Pair], *, turned: bool = True
) -> PairArrows:
    """An arrow for each pair, in a PCA of their words.

    The first two components may look straight down the arrows, so by default the first three
    are `turned` until the mean arrow points right. No figure but `explained` depends on that.
    """
    embedding = embedding_of(embedding)
    pairs = parse_pairs(embedding, pairs)
    ends = distinct_ends(embedding, pairs)
    vectors = ends.reshape(-1, embedding.dim)
    projection = fit_projection(vectors, 3 if turned else 2)
    points, titles = project(projection, ends), component_titles(projection)
    if turned:
        points, titles = _side_on(points), ["Along the mean arrow (PCA)", "Across it"]
    table = pd.DataFrame(pairs, columns=["from", "to"])
    table["cosine"] = arrow_agreement(ends).astype(float) if len(pairs) > 1 else np.nan
    names, arrows = [f"{a} → {b}" for a, b in pairs], directions(ends).astype(float)
    return PairArrows(
        table,
        float(table.cosine.mean()) if len(pairs) > 1 else None,
        pd.DataFrame(arrows @ arrows.T, names, names),
        points,
        titles,
        float(points.reshape(-1, 2).var(axis=0).sum() / vectors.var(axis=0).sum()),
    )


def _side_on(points: np.ndarray) -> np.ndarray:
    """(pairs, 2, 3) seen with the mean arrow level, from where the pairs hide each other least."""
    mean = (points[:, 1] - points[:, 0]).mean(axis=0)
    along, *across = np.linalg.svd(mean[None])[2]
    angles = np.linspace(0, 2 * np.pi, 180, endpoint=False)
    ups = np.stack([np.cos(angles), np.sin(angles)], axis=1) @ across
    heights = points.mean(axis=1) @ ups.T  # (pairs, angles)
    spacing = np.log(np.diff(np.sort(heights, axis=0), axis=0) + 1e-9).sum(axis=0)
    # Several views are about as clear. Earlier pairs on top picks the same one from run to run.
    order = np.where(
        spacing > spacing.max() - 0.3, 0.5 ** np.arange(len(points)) @ heights, -np.inf
    )
    return points @ np.stack([along * np.copysign(1, along @ mean), ups[order.argmax()]], axis=1)


def describe_arrows(arrows: PairArrows) -> str:
    """What the arrows show, in plain text."""
    if arrows.parallelism is None:
        return "One arrow has no other to be parallel to."
    verdicts = [(0.8, "are close to parallel"), (0.4, "lean the same way"), (0.2, "agree a little")]
    verdict = next(
        (text for least, text in verdicts if arrows.parallelism >= least), "do not agree"
    )
    return (
        f"In the full space the arrows {verdict}: their mean cosine is {arrows.parallelism:.2f}, "
        "where 1 is parallel and 0 unrelated."
    )


@dataclass(frozen=True, eq=False)
class SumPath(Result, figure="sum_figure"):
    """A sum as a walk from its first word, in a PCA of its own words and steps."""

    words: dict[str, np.ndarray]
    answers: dict[str, np.ndarray]
    """Best first."""
    start: str
    steps: tuple[tuple[str | None, str | None], ...]
    """Each step is the arrow from a subtracted word to an added one; None is the origin."""
    origin: np.ndarray
    path: np.ndarray  # (steps + 1, 2), ending at the sum


@explains_arguments
def sum_path(
    embedding: Embedding | RunLike, expression: str, *, word_filter: WordFilter = EVERY_WORD
) -> SumPath:
    """Lay out king - man + woman as: start at king, then follow the arrow from man to woman."""
    embedding = embedding_of(embedding)
    terms = parse_sum(embedding, expression)
    total = sum_vector(embedding, terms)
    words = list(dict.fromkeys(term.word for term in terms))
    start, steps = _steps(terms)
    # Runners-up lie off the plane of the sum, and in it would seem nearer than they are.
    answers = list(
        nearest(embedding, total, 1 if steps else 3, words, word_filter=word_filter).word
    )
    vectors = dict(zip(words + answers, unit_vectors(embedding, words + answers), strict=True))
    origin = np.zeros(embedding.dim)
    moves = [
        vectors.get(to or "", origin) - vectors.get(source or "", origin) for source, to in steps
    ]
    path = np.cumsum([vectors.get(start, origin), *moves], axis=0)
    shown = [word or "" for step in steps for word in step] if steps else answers
    projection = fit_projection([*(vectors.get(word, origin) for word in shown), *path])
    # Turn the plane so that the first step points right, and the start lies in the upper half.
    first = moves[0] @ projection.axes.T if moves else np.zeros(2)
    x, y = unit(first) if first.any() else (1, 0)
    turn = np.array([[x, -y], [y, x]])
    if (project(projection, path[0]) @ turn)[1] < 0:
        turn[:, 1] *= -1
    places = {word: project(projection, vector) @ turn for word, vector in vectors.items()}
    return SumPath(
        {word: places[word] for word in words},
        {word: places[word] for word in answers},
        start,
        steps,
        project(projection, origin) @ turn,
        project(projection, path) @ turn,
    )


def _steps(terms: Sequence[Term]) -> tuple[str, tuple[tuple[str | None, str | None], ...]]:
    added, subtracted = ([word for sign, word in terms if sign == each] for each in (1, -1))
    return (added or [""])[0], tuple(zip_longest(subtracted, added[1:]))
