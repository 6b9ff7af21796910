"""What a trajectory is measured against: words, lists and axes, and the word's own neighbours."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

import numpy as np
import pandas as pd

from w2vlab.analysis.analogies.sums import Pair, parse_pairs
from w2vlab.analysis.axes import axis_direction
from w2vlab.analysis.documents.averaging import average_direction, rows_of
from w2vlab.analysis.neighbours import distinct_words, has_vector, unit_vectors
from w2vlab.analysis.projection import fit_projection, project
from w2vlab.analysis.word_filter import WordFilter, filter_rows
from w2vlab.arrays import unit
from w2vlab.errors import LabError
from w2vlab.text.corpus import Corpus
from w2vlab.trust.change.inference import Sample, sums_by
from w2vlab.trust.change.uses import Contexts
from w2vlab.vectors.embedding import Embedding

Target = str | Sequence[str] | Sequence[Pair]
MOST_TARGETS = 40
CHOSEN = 4
MAPPED = 30


class Vocabulary:
    """Word vectors, centred as the contexts are, so that they can be compared with those.

    A neighbour must itself stand beside the word, in two documents if enough words do. Otherwise
    the nearest would be rare words that only sound like the period.
    """

    def __init__(
        self, embedding: Embedding, corpus: Corpus, contexts: Contexts, word_filter: WordFilter
    ) -> None:
        self.embedding, self.corpus, self.filter = embedding, corpus, word_filter
        self.word, self.centre = contexts.word, average_direction(embedding)
        size = len(corpus.words)
        meetings = np.unique(
            (contexts.documents[:, None] * size + contexts.around)[contexts.around >= 0]
        )
        ids, documents = np.unique(meetings % size, return_counts=True)
        self.meetings = dict(zip((corpus.words[i] for i in ids), documents.tolist(), strict=True))
        """In how many documents each word stands beside this one."""
        if len(filter_rows(corpus, ids[documents > 1], word_filter, [self.word], MAPPED)) == MAPPED:
            ids = ids[documents > 1]
        rows = rows_of(embedding, [corpus.words[i] for i in ids])
        self.ids, self.units = ids[rows >= 0], unit(embedding.units[rows[rows >= 0]] - self.centre)

    def vectors(self, words: Sequence[str]) -> np.ndarray:
        return unit(unit_vectors(self.embedding, words) - self.centre)

    def nearest(self, direction: np.ndarray, top: int, met: np.ndarray) -> list[str]:
        """Only among the ids in `met`, so that a period gets no neighbour from another."""
        ranked = self.ids[np.argsort(-self.units @ direction.astype(np.float32), kind="stable")]
        ranked = ranked[np.isin(ranked, met)]
        kept = filter_rows(self.corpus, ranked, self.filter, [self.word], top)
        return [self.corpus.words[i] for i in kept]


def given_targets(
    vocabulary: Vocabulary, toward: str | Sequence[Target] | Mapping[str, Target] | None
) -> dict[str, np.ndarray]:
    """Each target's name and direction. A mapping gives the names."""
    if isinstance(toward, Mapping):
        targets = {str(name): _target(vocabulary, each)[1] for name, each in toward.items()}
    else:
        targets = {}
        for each in [] if toward is None else [toward] if isinstance(toward, str) else toward:
            name, direction = _target(vocabulary, each)
            if name in targets and not np.allclose(targets[name], direction):
                name = f"{name} ({len(targets) + 1})"
            targets[name] = direction
    if len(targets) > MOST_TARGETS:
        raise LabError(f"Give at most {MOST_TARGETS} targets, not {len(targets):,}.")
    return targets


def _target(vocabulary: Vocabulary, target: Target) -> tuple[str, np.ndarray]:
    embedding = vocabulary.embedding
    items = _parsed(embedding, target) if isinstance(target, str) else list(target)
    if isinstance(target, tuple) and [type(each) for each in target] == [str, str]:
        items = [target]  # A pair is an axis here, as it is everywhere else.
    if words := [each for each in items if isinstance(each, str)]:
        if len(words) < len(items):
            raise LabError("A target holds either words or pairs of words, not both.")
        spelt = distinct_words(embedding, words)
        # A stored list may hold words that this model lacks. If it has none, the error says why.
        spelt = tuple(word for word in spelt if has_vector(embedding, word)) or spelt
        name = " + ".join(spelt[:3]) + (f" + {len(spelt) - 3} more" if len(spelt) > 3 else "")
        return name, unit(vocabulary.vectors(spelt).sum(axis=0))
    if not items:
        raise LabError("A target needs at least one word.")
    pairs = parse_pairs(embedding, items)  # type: ignore[arg-type]
    return " → ".join(pairs[0]), axis_direction(embedding, pairs)


def _parsed(embedding: Embedding, text: str) -> list[str] | list[Pair]:
    """One word, a list such as "army + navy", or an axis such as "war-peace, enemy-friend"."""
    if text in embedding:
        return [text]
    items = [each for each in map(str.strip, re.split(r"[+,;\n]", text)) if each]
    if "+" not in text and not any(each in embedding for each in items):
        with suppress(LabError):
            return parse_pairs(embedding, text)
    return items


def chosen_targets(
    vocabulary: Vocabulary, sample: Sample, places: np.ndarray | None, near: list[list[str]]
) -> dict[str, np.ndarray]:
    """Of the periods' neighbours, those with the steepest trend each way along `places`.

    Categories have no places, and get the neighbours that vary most between them.
    """
    words = list(dict.fromkeys(word for each in near for word in each))
    if not words:
        return {}
    vectors, weights = vocabulary.vectors(words), sample.weights
    cosines = sample.means @ vectors.T
    pulls = (cosines - np.average(cosines, axis=0, weights=weights)) * weights[:, None]
    if places is None:
        scores = (1 / np.bincount(sample.groups, weights)) @ sums_by(sample.groups, pulls) ** 2
    else:
        scores = places[sample.groups] @ pulls
    # Many words move together. Those that are often beside the word say best what happened.
    scores = scores * np.log1p([vocabulary.meetings[word] for word in words])
    order = np.argsort(-scores, kind="stable")
    if places is not None:  # The steepest rise, the steepest fall, the next rise, and so on.
        order = np.column_stack([order, order[::-1]]).ravel()
    ids = [vocabulary.corpus.words.index(words[i]) for i in dict.fromkeys(order.tolist())]
    kept = filter_rows(vocabulary.corpus, ids, vocabulary.filter, top=CHOSEN)
    rows = sorted((words.index(vocabulary.corpus.words[i]) for i in kept), key=lambda i: -scores[i])
    return {words[i]: vectors[i] for i in rows}


def word_path(
    vocabulary: Vocabulary, names: list[str], directions: np.ndarray, near: list[list[str]]
) -> pd.DataFrame:
    """The periods and their nearest words, on the plane in which the periods differ most."""
    by_rank = (each[rank] for rank in range(MAPPED) for each in near if rank < len(each))
    words = list(dict.fromkeys(by_rank))[:MAPPED]
    points = np.vstack([directions, vocabulary.vectors(words)])
    places = np.zeros((0, 2))
    if len(points):
        places = project(fit_projection(directions if len(names) > 2 else points), points)
    kinds = ["period"] * len(names) + ["word"] * len(words)
    return pd.DataFrame(
        {"label": names + words, "kind": kinds, "x": places[:, 0], "y": places[:, 1]}
    )
