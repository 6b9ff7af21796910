"""Which words a view leaves out. The vectors stay as they are, so nothing is retrained."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from w2vlab.errors import LabError
from w2vlab.options import Checked, option
from w2vlab.text.corpus import Corpus
from w2vlab.text.language import function_words, language_of
from w2vlab.vectors.embedding import Embedding
from w2vlab.words.languages import lemma_of


@dataclass(frozen=True)
class WordFilter(Checked):
    # Not min_count, which is the training setting, on the command line and in links.
    min_uses: int = option(
        0, "Minimum count", "Leave out words used fewer times than this.", low=0, high=10**9
    )
    no_numbers: bool = option(False, "No numbers", "Leave out 1.77, 951,000 and 3rd.")
    no_function_words: bool = option(False, "No function words", "Leave out the, of and would.")
    no_other_forms: bool = option(
        False, "No other forms", "Leave out profits, once profit is asked about or listed."
    )


EVERY_WORD = WordFilter()
CONTENT_WORDS = WordFilter(no_numbers=True, no_function_words=True)


def is_number(word: str) -> bool:
    """Digits with at most a short ending, as in 1.77, $5, 3rd and 1990s; not mp3 or 3com."""
    if word.isalpha():
        return False
    digits = [place for place, character in enumerate(word) if character.isnumeric()]
    if not digits or any(map(str.isalpha, word[: digits[-1]])):
        return False
    return sum(map(str.isalpha, word[digits[-1] :])) <= 2


def filter_rows(
    source: Embedding | Corpus,
    rows: Iterable[int],
    word_filter: WordFilter,
    asked: Sequence[str] = (),
    top: int | None = None,
) -> np.ndarray:
    """The first `top` of these rows that the filter lets through, in the order given.

    Of the forms of one word, the first stands for all, and those in `asked` come first.
    """
    return np.fromiter(islice(_filter_rows(source, rows, word_filter, asked), top), np.int64)


def word_mask(source: Embedding | Corpus, word_filter: WordFilter) -> np.ndarray:
    """For each of the source's words, whether it passes. Of a word's forms, the commonest does."""
    mask = np.zeros(len(source.words), bool)
    mask[filter_rows(source, range(len(mask)), word_filter)] = True
    return mask


def _filter_rows(
    source: Embedding | Corpus, rows: Iterable[int], word_filter: WordFilter, asked: Sequence[str]
) -> Iterator[int]:
    if word_filter.min_uses > 1 and source.counts is None:
        raise LabError("These vectors come without counts, so they take no minimum count.")
    too_rare = None if source.counts is None else source.counts < word_filter.min_uses
    grammar = function_words(source) if word_filter.no_function_words else ()
    language = language_of(source) if word_filter.no_other_forms else ""

    def lemma(word: str) -> str:
        return lemma_of(word.removesuffix("'s"), language).casefold()

    listed = set(map(lemma, asked)) if word_filter.no_other_forms else set()
    for row in rows:
        word = source.words[row]
        if word in grammar or (too_rare is not None and too_rare[row]):
            continue
        if word_filter.no_numbers and is_number(word):
            continue
        if word_filter.no_other_forms and word not in asked:
            if (form := lemma(word)) in listed:
                continue
            listed.add(form)
        yield row


def filter_for(source: Embedding | Corpus, words: Sequence[str]) -> WordFilter:
    """Leave out numbers unless one of the words is a number, and likewise function words."""
    return WordFilter(
        no_numbers=not any(map(is_number, words)),
        no_function_words=function_words(source).isdisjoint(words),
    )


def describe_filter(word_filter: WordFilter) -> str:
    """Such as "Numbers and function words are left out."; empty if nothing is."""
    kinds = {
        "numbers": word_filter.no_numbers,
        "function words": word_filter.no_function_words,
        "other forms of a word": word_filter.no_other_forms,
        f"words used under {word_filter.min_uses:,} times": word_filter.min_uses > 1,
    }
    *first, last = [kind for kind, is_out in kinds.items() if is_out] or [""]
    listed = f"{', '.join(first)} and {last}" if first else last
    return listed and f"{listed.capitalize()} are left out."
