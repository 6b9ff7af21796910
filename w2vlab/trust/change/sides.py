"""What to compare: two parts of a corpus, random halves, or positions in the text."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pyarrow.compute as pc

from w2vlab.arguments import explains_arguments
from w2vlab.errors import LabError
from w2vlab.text.concordance import id_of
from w2vlab.text.corpus import Corpus, documents_of, select_documents, select_sentences
from w2vlab.text.metadata.filters import matching_documents
from w2vlab.trust.resampling import units_of

POSITION = "position"


@explains_arguments
def split_corpus(corpus: Corpus, where: str, against: str = "") -> tuple[Corpus, Corpus]:
    """The documents that match `where`, and those that match `against` or else all the rest."""
    first = matching_documents(corpus, where)
    second = matching_documents(corpus, against) if against.strip() else ~first
    sides = {where.strip(): first, against.strip() or f"not {where.strip()}": second}
    if both := np.count_nonzero(first & second):
        raise LabError(f'{both:,} documents match both "{where}" and "{against}".')
    for name, chosen in sides.items():
        if not chosen.any():
            raise LabError(f'No document matches "{name}", so there is nothing to compare.')
    one, other = (
        replace(select_documents(corpus, np.flatnonzero(chosen)), name=name)
        for name, chosen in sides.items()
    )
    return one, other


@explains_arguments
def random_halves(corpus: Corpus, seed: int = 0) -> tuple[Corpus, Corpus]:
    """Documents or passages dealt at random: a split in which there is nothing to find."""
    units = units_of(corpus)
    half = np.random.default_rng(seed).permutation(units.count)[units.of_sentence] % 2
    one, other = (
        replace(select_sentences(corpus, np.flatnonzero(half == side)), name=f"half {side + 1}")
        for side in (0, 1)
    )
    return one, other


@explains_arguments
def swap_words(corpus: Corpus, first: str, second: str) -> Corpus:
    """The corpus with each of two words in the other's places: a change whose answer is known."""
    words, i, j = list(corpus.words), id_of(corpus, first), id_of(corpus, second)
    words[i], words[j] = words[j], words[i]
    passages, aside = corpus.passages, "\U0010fffd"  # A private character, which no text uses.
    for old, new in ((words[i], aside), (words[j], words[i]), (aside, words[j])):
        pattern = rf"(?i)(^|[^\pL\pN]){re.escape(old)}($|[^\pL\pN])"
        written = new.replace("\\", "\\\\")
        passages = pc.replace_substring_regex(passages, pattern, rf"\1{written}\2")
    return replace(corpus, words=tuple(words), passages=passages)


def is_few_books(corpus: Corpus) -> bool:
    """Whether it is a few long documents, and not the many parts of one work."""
    return 1 < corpus.document_count < 10 and int(np.diff(corpus.document_starts).min()) >= 1000


@explains_arguments
def with_positions(corpus: Corpus) -> Corpus:
    """The corpus with a column `position`: how far into the text each document starts, 0 to 99.

    Long documents are first cut into passages, so that even one book can be followed through.
    Of a few books, each runs from 0 to 99, since their order means nothing.
    """
    edges = corpus.document_starts if is_few_books(corpus) else [0, corpus.sentence_count]
    books = (corpus.sentence_starts[first : last + 1] for first, last in pairwise(edges))
    hundredths = np.concatenate([(b[:-1] - b[0]) * 100 // (b[-1] - b[0]) for b in books])
    starts = corpus.document_starts[:-1]
    if corpus.document_count < 100:
        starts = np.union1d(starts, np.flatnonzero(np.diff(hundredths)) + 1)
    owners = documents_of(corpus, starts).tolist()
    metadata = {name: tuple(cells[i] for i in owners) for name, cells in corpus.metadata.items()}
    return replace(
        corpus,
        document_starts=np.append(starts, corpus.sentence_count),
        sources=tuple(corpus.sources[i] for i in owners),
        metadata={POSITION: tuple(map(str, hundredths[starts].tolist()))} | metadata,
    )
