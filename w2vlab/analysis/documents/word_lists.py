"""Grow a word list from seeds and answers, score documents by it, and write it out."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from w2vlab.analysis.documents.averaging import average_words
from w2vlab.analysis.documents.index import DocumentIndex, with_source_columns
from w2vlab.analysis.documents.search import mask_of
from w2vlab.analysis.neighbours import (
    best_rows,
    distinct_words,
    has_vector,
    known_rows,
    ranking,
    unit_vectors,
)
from w2vlab.analysis.word_filter import WordFilter, filter_for
from w2vlab.arguments import explains_arguments
from w2vlab.arrays import unit
from w2vlab.errors import LabError
from w2vlab.progress import Progress, silent
from w2vlab.text.concordance import Passage, find_id, find_uses, passages_of
from w2vlab.text.corpus import Corpus
from w2vlab.text.language import lemmas_of
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of

MOST_CANDIDATES = 100_000
MOST_LEMMATISED = 2_000

# What each kind of evidence adds to a word's score, roughly in log-odds of being a member.
MEAN_COSINE, NEAREST_MEMBER, NEAREST_REJECTED = 6, 3, -3
MEMBERS_ENDING, REJECTED_ENDING = 0.8, -0.5
MEMBERS_FORM, REJECTED_FORM = 3, -1.5


@explains_arguments
def expand(
    embedding: Embedding | RunLike,
    seeds: Iterable[str],
    rejected: Iterable[str] = (),
    top: int = 20,
    *,
    word_filter: WordFilter | None = None,
) -> pd.DataFrame:
    """The likeliest further members of a list: word, score and count.

    A word gains by being like the seeds in meaning and in form, and loses by being like a rejected
    word. Words with no vector are ignored. By default no number is offered unless a seed is one,
    and likewise no function word.
    """
    embedding = embedding_of(embedding)
    seeds, rejected = distinct_words(embedding, seeds), distinct_words(embedding, rejected)
    if not seeds:
        raise LabError("A list needs at least one seed word.")
    if both := [word for word in seeds if word in rejected]:
        raise LabError(f'"{both[0]}" cannot be both in the list and rejected.')
    # If no seed has a vector, the first stays, and the error says why it has none.
    members = [word for word in seeds if has_vector(embedding, word)] or list(seeds[:1])
    others = [word for word in rejected if has_vector(embedding, word)]
    scores = _by_meaning(embedding, members, others)
    scores += _by_form(embedding, members, others, scores)
    answered = known_rows(embedding, members + others)
    word_filter = word_filter or filter_for(embedding, members)
    return ranking(embedding, scores, top, answered, "score", word_filter, members)


def _by_meaning(embedding: Embedding, members: list[str], rejected: list[str]) -> np.ndarray:
    """A score for each of the most frequent words, from cosines of centred vectors."""
    units = embedding.units[:MOST_CANDIDATES]
    centre = units.mean(axis=0)
    answers = unit(unit_vectors(embedding, members + rejected) - centre)
    scores = []
    for block in np.array_split(units, len(units) // 4_000 + 1):
        yes, no = np.split(answers @ unit(block - centre).T, [len(members)])
        nearest = NEAREST_MEMBER * yes.max(axis=0) + NEAREST_REJECTED * no.max(axis=0, initial=0)
        scores.append(MEAN_COSINE * yes.mean(axis=0) + nearest)
    return np.concatenate(scores)


def _by_form(
    embedding: Embedding, members: list[str], rejected: list[str], scores: np.ndarray
) -> np.ndarray:
    """What a word's last two letters add, which hint at its word class, and its lemma."""
    yes, no = (Counter(word[-2:] for word in words) for words in (members, rejected))
    worth = {
        ending: MEMBERS_ENDING * np.log1p(yes[ending]) + REJECTED_ENDING * np.log1p(no[ending])
        for ending in yes | no
    }
    added = np.array([worth.get(word[-2:], 0.0) for word in embedding.words[: len(scores)]])
    rows = best_rows(scores, MOST_LEMMATISED)
    lemmas = lemmas_of([embedding.words[row] for row in rows], embedding)
    for words, weight in ((members, MEMBERS_FORM), (rejected, REJECTED_FORM)):
        answered = set(lemmas_of(words, embedding))
        added[rows] += [weight * (lemma in answered) for lemma in lemmas]
    return added


def typical_use(corpus: Corpus, word: str) -> list[Passage]:
    """One passage with the word, in a sentence of about 20 words; none if it is never used."""
    if find_id(corpus, word) is None:
        return []
    sentences = find_uses(corpus, word).sentences
    lengths = corpus.sentence_starts[sentences + 1] - corpus.sentence_starts[sentences]
    return passages_of(corpus, [sentences[abs(lengths - 20).argmin()]], [word], width=160)


@explains_arguments
def score_documents(
    index: DocumentIndex, words: Iterable[str], progress: Progress = silent
) -> pd.DataFrame:
    """Every row of the source, with its metadata and text, then uses, per_1000 and cosine.

    `uses` counts the list's words, `per_1000` divides that by the length, and `cosine` compares
    the text's vector with the list's, so it also finds texts that use none of the words.
    """
    corpus, words = index.corpus, distinct_words(index.embedding, words)
    wanted = mask_of(corpus, words)
    [vector] = average_words(index.embedding, [words])
    if not wanted.any() and not vector.any():
        raise LabError("No word of the list is in this text or has a vector.")
    uses = np.add.reduceat(wanted[corpus.ids], index.bounds[:-1], dtype=np.int64)
    results = {
        "uses": pd.array(uses, "Int64"),
        "per_1000": (1_000 * uses / np.diff(index.bounds)).round(2),
        "cosine": (index.vectors @ vector).astype(float).round(4),
    }
    progress(0.5, None)
    return with_source_columns(index, pd.DataFrame(results)).reset_index(drop=True)


def solr_synonyms(words: Sequence[str]) -> str:
    """A line of Solr's synonyms.txt that makes the words equivalent.

    A word with underscores may be a merged phrase, so it is also written with spaces.
    """
    forms = (form for word in words for form in (word, " ".join(word.replace("_", " ").split())))
    return ", ".join(re.sub(r"[\\,=#]", r"\\\g<0>", f) for f in dict.fromkeys(forms) if f) + "\n"
