"""Grow a word list from seeds and answers, score documents by it, and write it out."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from w2vlab.analysis.documents.averaging import average_words
from w2vlab.analysis.documents.index import DocumentIndex, beside_source
from w2vlab.analysis.neighbours import (
    distinct_words,
    has_vector,
    known_rows,
    ranking,
    unit_vectors,
)
from w2vlab.analysis.word_filter import WordFilter, filter_for
from w2vlab.arrays import unit
from w2vlab.errors import LabError
from w2vlab.text.concordance import Passage, find_id, find_uses, passages_of
from w2vlab.text.corpus import Corpus
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of

MOST_CANDIDATES = 100_000
MOST_ANSWERS = 2_000
SHARPNESS = 3.5
"""Two words are alike by exp(SHARPNESS * (cosine - 1))."""
OTHER_ENDING = 0.6
"""Their likeness is multiplied by this if their last two letters differ."""
FREQUENCY_POWER = 0.4
RIDGE = 1.0
REJECTION_SHARPNESS = 6.0
"""How fast a score falls as a word gets nearer to a rejected word than to any member."""


def expand(
    embedding: Embedding | RunLike,
    seeds: Iterable[str],
    rejected: Iterable[str] = (),
    top: int = 20,
    *,
    word_filter: WordFilter | None = None,
) -> pd.DataFrame:
    """The likeliest further members of a list: word, score and count.

    Kernel ridge regression on the answers raises the words near any seed, and a word that is
    nearer to a rejected one is marked down. Words with no vector are ignored. By default no number
    is offered unless a seed is one, and likewise no function word.
    """
    embedding = embedding_of(embedding)
    seeds, rejected = distinct_words(embedding, seeds), distinct_words(embedding, rejected)
    if not seeds:
        raise LabError("A list needs at least one seed word.")
    if both := [word for word in seeds if word in rejected]:
        raise LabError(f'"{both[0]}" cannot be both in the list and rejected.')
    # If no seed has a vector, the first stays, and the error says why it has none.
    members = [word for word in seeds if has_vector(embedding, word)] or list(seeds[:1])
    answers = members + [word for word in rejected if has_vector(embedding, word)]
    if len(answers) > MOST_ANSWERS:
        raise LabError(f"A list takes {MOST_ANSWERS:,} answers in all, not {len(answers):,}.")
    scores = _membership(embedding, answers, len(members)) * _frequency_prior(embedding)
    word_filter = word_filter or filter_for(embedding, members)
    answered = known_rows(embedding, answers)
    return ranking(embedding, scores, top, answered, "score", word_filter, members)


def _membership(embedding: Embedding, answers: list[str], members: int) -> np.ndarray:
    """A score for each of the most frequent words. The first `members` answers were accepted."""
    units = embedding.units[:MOST_CANDIDATES]
    centre = units.mean(axis=0)
    known = unit(unit_vectors(embedding, answers) - centre)
    endings = np.array([hash(word[-2:]) for word in (*answers, *embedding.words[: len(units)])])

    def likeness(cosines: np.ndarray, start: int) -> np.ndarray:
        same = endings[start : start + len(cosines), None] == endings[: len(answers)]
        return np.exp(SHARPNESS * (cosines - 1)) * np.where(same, 1, OTHER_ENDING)

    kernel = likeness(known @ known.T, 0) + RIDGE * np.eye(len(answers))
    weights = np.linalg.solve(kernel, np.arange(len(answers)) < members)
    scores = []
    for first in range(0, len(units), 4_000):
        cosines = unit(units[first : first + 4_000] - centre) @ known.T
        lead = cosines[:, :members].max(axis=1) - cosines[:, members:].max(axis=1, initial=-1)
        fitted = likeness(cosines, len(answers) + first) @ weights
        scores.append(fitted / (1 + np.exp(-REJECTION_SHARPNESS * lead)))
    return np.concatenate(scores)


def _frequency_prior(embedding: Embedding) -> np.ndarray:
    """A rare word's vector is noisy, so it needs more evidence. Without counts, ranks serve."""
    counts = embedding.counts
    counts = 1 / np.arange(1, len(embedding) + 1) if counts is None else counts.clip(1)
    counts = counts[:MOST_CANDIDATES]
    prior = (1 + np.log(counts / counts.min())) ** FREQUENCY_POWER
    return prior / prior.max()


def typical_use(corpus: Corpus, word: str) -> list[Passage]:
    """One passage with the word, in a sentence of about 20 words; none if it is never used."""
    if find_id(corpus, word) is None:
        return []
    sentences = find_uses(corpus, word).sentences
    lengths = corpus.sentence_starts[sentences + 1] - corpus.sentence_starts[sentences]
    return passages_of(corpus, [sentences[abs(lengths - 20).argmin()]], [word], width=160)


def score_documents(index: DocumentIndex, words: Iterable[str]) -> pd.DataFrame:
    """Every row of the source, with its metadata and text, then uses, per_1000 and cosine.

    `uses` counts the list's words, `per_1000` divides that by the length, and `cosine` compares
    the text's vector with the list's, so it also finds texts that use none of the words.
    """
    corpus, words = index.corpus, distinct_words(index.embedding, words)
    wanted = np.zeros(len(corpus.words), bool)
    wanted[[found for word in words if (found := find_id(corpus, word)) is not None]] = True
    [vector] = average_words(index.embedding, [words])
    if not wanted.any() and not vector.any():
        raise LabError("No word of the list is in this text or has a vector.")
    uses = np.add.reduceat(wanted[corpus.ids], index.bounds[:-1], dtype=np.int64)
    results = {
        "uses": pd.array(uses, "Int64"),
        "per_1000": (1_000 * uses / np.diff(index.bounds)).round(2),
        "cosine": (index.vectors @ vector).astype(float).round(4),
    }
    return beside_source(index, pd.DataFrame(results)).reset_index(drop=True)


def solr_synonyms(words: Sequence[str]) -> str:
    """A line of Solr's synonyms.txt that makes the words equivalent.

    A word with underscores may be a merged phrase, so it is also written with spaces.
    """
    forms = (form for word in words for form in (word, " ".join(word.replace("_", " ").split())))
    return ", ".join(re.sub(r"[\\,=#]", r"\\\g<0>", f) for f in dict.fromkeys(forms) if f) + "\n"
