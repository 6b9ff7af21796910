"""A word's vector after one attention step over its sentence, measured against its senses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd

from w2vlab.analysis.context.attention import Attention, attend
from w2vlab.analysis.neighbours import has_vector, known_rows, unit_vectors
from w2vlab.arguments import explains_arguments
from w2vlab.arrays import unit
from w2vlab.errors import LabError
from w2vlab.results import Result
from w2vlab.text.settings import ReadSettings
from w2vlab.text.tokenise.words import split_words
from w2vlab.vectors.embedding import (
    Embedding,
    RunLike,
    embedding_of,
    spelling_of,
    vector_of,
)

LONGEST_SENTENCE = 100
RANDOM_SENTENCES, CHANCE = 400, 0.05
STATIC = "on its own"


@dataclass(frozen=True, eq=False)
class AttendedSentence(Result):
    """One sentence, attended to."""

    sentence: str
    words: tuple[str, ...]
    unknown: tuple[str, ...]
    """Words left out because they have no vector."""
    position: int
    """Where the word under study first stands in `words`."""
    attention: Attention
    chance: float
    """How often random words, in place of its own, bring the word as clearly to the same sense."""

    @property
    def vector(self) -> np.ndarray:
        return self.attention.output[self.position]

    @property
    def own_weight(self) -> float:
        return float(self.attention.weights[self.position, self.position])


@dataclass(frozen=True, eq=False)
class InContext(Result):
    word: str
    cosines: pd.DataFrame
    """A row for the word on its own, then one for each sentence; a column for each sense."""
    readings: tuple[AttendedSentence, ...]
    note: str = ""
    """How the example was chosen, if the lab chose it."""


@explains_arguments
def in_context(
    embedding: Embedding | RunLike,
    word: str,
    sentences: Sequence[str],
    probes: Sequence[Sequence[str]],
    sharpness: float = 1.0,
) -> InContext:
    """The word's cosine to each sense, before and after attention.

    A sense is the mean direction of its probe words. Queries, keys and values are the vectors at
    length one. Sharpness multiplies the textbook scale, 1 / sqrt(dim); at 0 the step is a plain
    average.
    """
    embedding = embedding_of(embedding)
    static = vector_of(embedding, word)
    if not sentences or isinstance(sentences, str):
        raise LabError("Give a list of at least one sentence.")
    if not probes or not all(group and not isinstance(group, str) for group in probes):
        raise LabError("Each sense needs a list of at least one probe word.")
    if not 0 <= sharpness <= 1e6:
        raise LabError(f"Sharpness must be from 0 to a million, not {sharpness}.")
    senses = {", ".join(group): unit_vectors(embedding, group).mean(axis=0) for group in probes}
    readings = [
        _read(embedding, word, each, sharpness, probes) for each in dict.fromkeys(sentences)
    ]
    vectors = {reading.sentence: reading.vector for reading in readings}
    cosines = sense_cosines(static, vectors, senses)
    return InContext(spelling_of(embedding, word), cosines, tuple(readings))


def sense_cosines(
    static: np.ndarray, sentences: Mapping[str, np.ndarray], senses: Mapping[str, np.ndarray]
) -> pd.DataFrame:
    """The cosines of a word, on its own and in each sentence, to each sense."""
    return pd.DataFrame(
        unit(np.array([static, *sentences.values()])) @ unit(np.array(list(senses.values()))).T,
        index=pd.Index([STATIC, *(f"in “{each}”" for each in sentences)], name="context"),
        columns=list(senses),
        dtype=float,
    )


def describe(result: InContext) -> str:
    """What the bars show, in plain text. A lead that random words would give is called that."""
    static = " and ".join(f"{cosine:.2f}" for cosine in result.cosines.iloc[0])
    parts = [f"On its own, “{result.word}” scores {static}"]
    rows = result.cosines.iloc[1:].iterrows()
    for reading, (context, row) in zip(result.readings, rows, strict=True):
        ranked = row.sort_values(ascending=False)
        nearest = f"{ranked.index[0]} ({ranked.iloc[0]:.2f})"
        if len(reading.words) == 1:
            continue
        if len(ranked) > 1 and ranked.iloc[0] - ranked.iloc[1] < 0.05:
            parts.append(f"{context} it is about as near to one sense as to another")
        elif reading.chance > CHANCE:
            parts.append(f"{context} it leans to {nearest}, as it often would among random words")
        else:
            parts.append(f"{context} it is nearest to {nearest}")
    return f"{'; '.join(parts)}. {result.note}".strip()


def largest_gap(first: InContext, second: InContext) -> float:
    """The most that any cosine differs between two results for the same sentences and probes."""
    return float((first.cosines - second.cosines).abs().max(axis=None))


def _read(
    embedding: Embedding,
    word: str,
    sentence: str,
    sharpness: float,
    probes: Sequence[Sequence[str]],
) -> AttendedSentence:
    typed = typed_words(embedding, sentence)
    if len(typed) > LONGEST_SENTENCE:
        raise LabError(f"A sentence may have {LONGEST_SENTENCE} words, not {len(typed):,}.")
    if (word := spelling_of(embedding, word)) not in typed:
        raise LabError(f'"{word}" does not occur in the sentence "{sentence}".')
    words = tuple(each for each in typed if has_vector(embedding, each))
    vectors = unit_vectors(embedding, words)
    attention = attend(vectors, vectors, vectors, scale=sharpness / np.sqrt(embedding.dim))
    unknown = tuple(dict.fromkeys(each for each in typed if each not in words))
    position = words.index(word)
    chance = _chance(embedding, attention, position, probes)
    return AttendedSentence(sentence, words, unknown, position, attention, chance)


def _chance(
    embedding: Embedding, real: Attention, position: int, probes: Sequence[Sequence[str]]
) -> float:
    """Repeat the step with random words other than probes, and compare the best sense's lead."""
    senses = unit(np.array([unit_vectors(embedding, group).mean(axis=0) for group in probes]))
    pool = np.setdiff1d(np.arange(min(len(embedding), 5000)), known_rows(embedding, chain(*probes)))
    rows = np.random.default_rng(0).choice(
        pool if len(pool) else 1, (RANDOM_SENTENCES, len(real.keys))
    )
    keys = unit(embedding.vectors[rows])
    keys[:, position] = real.keys[position]
    drawn = attend(real.queries[position, None], keys, keys, real.scale).output[:, 0]
    cosines = unit(np.vstack([real.output[position], drawn])) @ senses.T
    leads = (cosines - cosines.mean(axis=1, keepdims=True) * (len(senses) > 1))[
        :, cosines[0].argmax()
    ]
    return float(np.mean(leads >= leads[0] - 1e-6))


def typed_words(embedding: Embedding, sentence: str) -> list[str]:
    """A piece that the vocabulary holds whole, such as new_york or well-known, is one word."""
    words = []
    for piece in sentence.split():
        words += [piece] if piece in embedding else split_words(piece, ReadSettings(keep_case=True))
    return [spelling_of(embedding, word) for word in words]
