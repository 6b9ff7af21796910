"""A word with two senses, with sentences and probes.

The sentences and the probes never both come from the vectors that they will measure: two groups
picked for being far apart would show two senses in random vectors too.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from w2vlab.analysis.context.senses import find_senses
from w2vlab.analysis.context.sentences import InContext, in_context
from w2vlab.analysis.neighbours import best_rows, known_rows, spelling_of
from w2vlab.arguments import explains_arguments
from w2vlab.arrays import unit
from w2vlab.errors import LabError
from w2vlab.openers.words import SEARCHED, content_words, example_word
from w2vlab.text.concordance import find_id, find_uses
from w2vlab.text.cooccurrence import contexts_at, count_cooccurrences, ppmi
from w2vlab.text.corpus import Corpus
from w2vlab.text.language import function_words
from w2vlab.text.stream import Stream, keep_sentences
from w2vlab.vectors.embedding import Embedding, RunLike, embedding_of, vector_of


class SensesExample(NamedTuple):
    """In the order that `in_context` takes them; sentence i suits the sense of probes i."""

    word: str
    sentences: tuple[str, ...]
    probes: tuple[tuple[str, ...], ...]


_CLASSICS = (
    SensesExample(
        "bank",
        ("river bank fish", "bank loan cash"),
        (("water", "shore", "boat"), ("money", "deposit", "account")),
    ),
    SensesExample(
        "power",
        ("electric power plants", "constitutional power vested"),
        (("energy", "fuel", "dams"), ("authority", "jurisdiction", "constitution")),
    ),
    SensesExample(  # in commoner words
        "bank",
        ("river bank fish", "bank loan cash"),
        (("water", "lake", "boat"), ("money", "credit", "account")),
    ),
)
_COUNTED_WORDS, _COUNTED_TOKENS = 2000, 1_000_000
_CANDIDATES = 400
_WINDOW, _REACH = 5, 3
_GROUP = 5


@explains_arguments
def bank_bars(embedding: Embedding | RunLike, corpus: Corpus | None = None) -> InContext:
    """The classic picture, for `context_example`'s word. Its `note` says how that was chosen."""
    embedding = embedding_of(embedding)
    example, note = senses_example(embedding, corpus)
    return replace(in_context(embedding, *example), note=note)


@explains_arguments
def context_example(embedding: Embedding | RunLike, corpus: Corpus | None = None) -> SensesExample:
    """A word, a sentence for each of two senses, and probes. A corpus gives real sentences."""
    return senses_example(embedding_of(embedding), corpus)[0]


def senses_example(
    embedding: Embedding, corpus: Corpus | None, word: str | None = None
) -> tuple[SensesExample, str]:
    """An example for this word or for the best one, and a note on where it comes from."""
    if len(embedding) < 3:
        raise LabError(f"Two senses need at least three words; this model has {len(embedding)}.")
    word = word and spelling_of(embedding, word)
    for classic in _CLASSICS:
        if word in (None, classic.word) and _suits(embedding, classic):
            if corpus is None:
                return classic, ""
            cues = [sentence.split() for sentence in classic.sentences]
            if all(sentences := _quotes(corpus, classic.word, cues, classic.probes)):
                return classic._replace(sentences=sentences), "The sentences are from the text."
    none = f"Two senses of “{word}” were not found" if word else "No word with two senses was found"
    if corpus and (example := _from_text(embedding, corpus, word)):
        finding = f"{none}: the uses of “{example.word}” vary no more than is usual."
        with suppress(LabError):  # too few different uses to test
            if find_senses(embedding, corpus, example.word).supported > 1:
                finding = "Its uses split more clearly than those of nearly all comparable words."
        return example, f"{finding} The sentences and probes were picked from the text."
    where = " in this text" if corpus else ", since that takes a text"
    word = word or example_word(embedding)
    return SensesExample(word, (word, word), _unlike_neighbours(embedding, word)), f"{none}{where}."


def _suits(embedding: Embedding, example: SensesExample) -> bool:
    """Whether all its words are there and, among many, the word stands out for both senses."""
    needed = " ".join(example.sentences).split() + [w for group in example.probes for w in group]
    if not all(word in embedding.rows for word in needed):
        return False
    if len(embedding) < 200:
        return True
    rows = [[embedding.rows[word] for word in group] for group in example.probes]
    senses = embedding.units[rows].mean(axis=1)
    others = np.quantile(embedding.units[:SEARCHED] @ senses.T, 0.6, axis=0)
    return bool((senses @ embedding.units[embedding.rows[example.word]] > others).all())


def _from_text(embedding: Embedding, corpus: Corpus, word: str | None) -> SensesExample | None:
    """Going by counts alone. Each group of collocates gives a sentence and, apart, the probes."""
    for found, groups in _collocate_groups(embedding, corpus, word)[:10]:
        if all(sentences := _quotes(corpus, found, groups, ())):
            said = " ".join(sentences).split()
            probes = tuple(tuple(w for w in group if w not in said)[:3] for group in groups)
            if min(map(len, probes)) > 1:
                return SensesExample(found, sentences, probes)
    return None


def _collocate_groups(
    embedding: Embedding, corpus: Corpus, word: str | None
) -> list[tuple[str, list[list[str]]]]:
    """Frequent words, each with two groups of its collocates; the most distinct groups first."""
    from scipy.special import pdtrc  # Slow to import, and the first picture does without it.

    grammar = function_words(corpus)
    known = (each for each in corpus.words if each in embedding.rows)
    usable = (each for each in known if each not in grammar and each[0].isalpha())
    words = list(dict.fromkeys([*([word] if word else []), *islice(usable, _COUNTED_WORDS)]))
    numbers = dict(zip(words, range(len(words)), strict=True))
    renumbered = np.array([numbers.get(each, len(words)) for each in corpus.words], np.int32)
    text = Stream(corpus.ids, corpus.sentence_starts, np.ones(len(words) + 1))
    step = 1 + len(corpus.ids) // _COUNTED_TOKENS
    text = keep_sentences(text, np.arange(0, corpus.sentence_count, step))
    counts = count_cooccurrences(replace(text, ids=renumbered[text.ids]), np.ones(_WINDOW))
    totals, profiles = counts.sum(axis=1), ppmi(counts)
    splits = []
    for row in range(1 if word else min(_CANDIDATES, len(words))):
        met = slice(*counts.indptr[row : row + 2])
        others, seen = counts.indices[met], counts.data[met]
        chance = pdtrc(seen - 1, totals[row] * totals[others] / totals.sum())
        sure = (chance < 1e-3) & (seen > 2) & (others != row) & (others < len(words))
        near = others[sure][np.argsort(chance[sure], kind="stable")[:40]]
        if len(near) >= 2 * _GROUP:
            rest = profiles[near].toarray()
            rest[:, row] = 0
            merit, groups = _two_groups(unit(rest))
            splits.append((merit, words[row], [[words[i] for i in near[g]] for g in groups]))
    return [(found, groups) for _, found, groups in sorted(splits, reverse=True)]


def _two_groups(units: np.ndarray) -> tuple[float, np.ndarray]:
    """Two groups of rows that share none, and a merit: high if both are tight and far apart."""
    size = min(_GROUP, len(units) // 2)
    cosines = units @ units.T
    groups = np.argsort(-cosines, axis=1, kind="stable")[:, :size]  # each row with its nearest
    members = np.eye(len(units))[groups].sum(axis=1)
    sums = members @ cosines @ members.T
    within = (sums.diagonal() - size) / max(size * (size - 1), 1)
    merits = np.minimum.outer(within, within) - 2 * sums / size**2 - 10 * members @ members.T
    return float(merits.max()), groups[sorted(np.unravel_index(merits.argmax(), merits.shape))]


def _quotes(
    corpus: Corpus, word: str, cues: Sequence[Sequence[str]], probes: Sequence[Sequence[str]]
) -> tuple[str, ...]:
    """For each set of cues, the words around a use that has some of them; "" if none has.

    A use beside a probe is passed over, since that would flatter the result.
    """
    if find_id(corpus, word) is None:
        return ("",)
    around = contexts_at(corpus, find_uses(corpus, word).positions, range(-_REACH, _REACH + 1))

    def held(words: Sequence[str]) -> np.ndarray:
        ids = [find_id(corpus, each) for each in words if each != word]
        return sum((around == i).any(axis=1) for i in ids if i is not None) + np.zeros(len(around))

    scores = [held(each).clip(max=2) for each in cues]
    barred = held([probe for group in probes for probe in group]) > 0
    # Of equals, take the one with the most words that are not among the commonest.
    tie_break = (around >= min(100, len(corpus.words) // 20)).mean(axis=1) / 2
    quotes = []
    for own, other in (scores, scores[::-1]):
        merits = np.where(barred | (other > 0), 0, own)
        ids = around[(merits + tie_break).argmax()]
        quotes.append(" ".join(corpus.words[i] for i in ids[ids >= 0]) if merits.any() else "")
    return tuple(quotes)


def _unlike_neighbours(embedding: Embedding, word: str) -> tuple[tuple[str, ...], ...]:
    """Probes to start from: the two most different groups among the word's neighbours."""
    rows = known_rows(embedding, content_words(embedding, SEARCHED // 4))
    rows = [row for row in rows if embedding.words[row] != word]
    near = np.array(rows)[best_rows(embedding.units[rows] @ unit(vector_of(embedding, word)), 30)]
    groups = _two_groups(embedding.units[near])[1]
    return tuple(tuple(embedding.words[row] for row in near[group[:3]]) for group in groups)
