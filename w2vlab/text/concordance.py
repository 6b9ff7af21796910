"""Where a word is used, and those sentences as their author wrote them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from w2vlab.arrays import offsets
from w2vlab.text.corpus import Corpus, documents_of
from w2vlab.words.lookup import find_word, missing_word
from w2vlab.words.rules import (
    UNSPACED_SCRIPTS,
    WordRules,
    as_written,
    lemma,
    spelt,
    without_elisions,
    words_of,
)

LONGEST_SEARCHED = 20_000
"""Of a longer sentence, only this many characters around the word are searched."""
_UNSPACED = re.compile(f"[{UNSPACED_SCRIPTS}]")


@dataclass(frozen=True, eq=False)
class Uses:
    """Every use of one word, in reading order. The arrays are all (uses,)."""

    positions: np.ndarray  # into corpus.ids
    sentences: np.ndarray
    documents: np.ndarray

    def __len__(self) -> int:
        return len(self.positions)


@dataclass(frozen=True)
class Passage:
    text: str
    source: str
    marks: tuple[tuple[int, int, int], ...] = ()
    """For each highlight, in order: its start and end in `text`, and which word it is."""


def find_id(corpus: Corpus, word: str) -> int | None:
    """The word's id, as typed or else read as the text was; None if it is never used."""
    return find_word(corpus.lexicon, word)


def id_of(corpus: Corpus, word: str) -> int:
    """The word's id, or an error that says why it has none."""
    if (found := find_id(corpus, word)) is None:
        raise missing_word(corpus.lexicon, word, "is never used in this text")
    return found


def find_uses(corpus: Corpus, word: str) -> Uses:
    positions = np.flatnonzero(corpus.ids == id_of(corpus, word))
    sentences = np.searchsorted(corpus.sentence_starts, positions, side="right") - 1
    return Uses(positions, sentences, documents_of(corpus, sentences))


def passages_of(
    corpus: Corpus, sentences: Iterable[int], words: Sequence[str] = (), width: int = 280
) -> list[Passage]:
    """These sentences with `words` marked, each cut to about `width` characters around them."""
    found = [find_id(corpus, word) for word in words]
    ids = [each for each in found if each is not None]
    words = [word if i is None else corpus.words[i] for word, i in zip(words, found, strict=True)]
    passages = []
    for sentence in map(int, sentences):
        text = " ".join(_searched_text(corpus, sentence, ids).split())
        marks = find_marks(text, words, corpus.settings)
        source = corpus.sources[int(documents_of(corpus, np.array(sentence)))]
        passages.append(excerpt(Passage(text, source, marks), width))
    return passages


def find_marks(
    text: str, words: Sequence[str], rules: WordRules | None = None
) -> tuple[tuple[int, int, int], ...]:
    """Where the words stand in the text as written, as (start, end, index into words)."""
    rules = rules or WordRules()

    def normalised(piece: str) -> str:
        return spelt(piece, rules) if rules.keep_case else spelt(piece, rules).casefold()

    # Normalising changes lengths, so take a letter and its accents at a time and keep the way back.
    bounds = [*(i for i, each in enumerate(text) if not i or not _is_accent(each)), len(text)]
    letters = [normalised(text[start:end]) for start, end in pairwise(bounds)]
    searched, starts = (
        without_elisions("".join(letters), rules),
        offsets([len(letter) for letter in letters]),
    )
    forms: dict[str, list[str]] = {}
    for form in set(words_of(text, as_written(rules))) if rules.lemmas else ():
        forms.setdefault(normalised(lemma(form, rules)), []).append(normalised(form))
    marks: list[tuple[int, int, int]] = []
    for index, word in enumerate(words):
        for span in _spans_of(normalised(word.strip()), searched, forms):
            first, last = np.searchsorted(starts, (span[0] + 1, span[1]))
            start, end = bounds[first - 1], bounds[last]
            if all(end <= other[0] or other[1] <= start for other in marks):
                marks.append((start, end, index))
    return tuple(sorted(marks))


def _is_accent(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def _spans_of(word: str, text: str, forms: dict[str, list[str]]) -> list[tuple[int, int]]:
    """Matches that are not part of a longer word. `forms` has the text's forms of each lemma."""
    parts = [sorted(forms.get(part, [part]), key=len, reverse=True) for part in word.split("_")]
    gap = r"[\W_]+" if not _UNSPACED.search(word) else r"[\W_]*"  # Inside a merged phrase.
    pattern = gap.join(f"(?:{'|'.join(map(re.escape, each))})" for each in parts)
    return [
        (start, end)
        for start, end in (match.span() for match in re.finditer(pattern, text))
        if start < end and not _runs_on(text, start, -1) and not _runs_on(text, end - 1, 1)
    ]


def _runs_on(text: str, edge: int, step: int) -> bool:
    """Whether the word with a letter at `edge` goes on in the direction of `step`."""
    beyond = edge + step
    if 0 <= beyond < len(text) and text[beyond] == "'":
        beyond += step
    return 0 <= beyond < len(text) and _is_spaced(text[edge]) and _is_spaced(text[beyond])


def _is_spaced(character: str) -> bool:
    """Whether this is a letter of a script that puts spaces between its words."""
    is_letter = character.isalnum() or _is_accent(character)
    return is_letter and not _UNSPACED.match(character)


def _searched_text(corpus: Corpus, sentence: int, ids: Sequence[int]) -> str:
    text: str = corpus.passages[sentence].as_py()
    if len(text) <= LONGEST_SEARCHED:
        return text
    tokens = corpus.ids[corpus.sentence_starts[sentence] : corpus.sentence_starts[sentence + 1]]
    middle = int(np.isin(tokens, ids).argmax()) * len(text) // len(tokens)
    return text[max(0, middle - LONGEST_SEARCHED // 2) :][:LONGEST_SEARCHED]


def excerpt(passage: Passage, width: int) -> Passage:
    """The passage cut to about `width` characters around its marks."""
    text, marks = passage.text, passage.marks
    if len(text) <= width:
        return passage
    # Centre on the first place where two different words come close, else on the first mark.
    together = [
        (a[0], b[1]) for a, b in pairwise(marks) if a[2] != b[2] and b[1] - a[0] < width * 0.8
    ]
    first, last = (together or marks or [(0, 0)])[0][:2]
    start = min(first, max(0, min((first + last - width) // 2, len(text) - width)))
    end = max(last, start + width)
    if start and (space := text.find(" ", start, first)) >= 0:
        start = space + 1
    if end < len(text) and (space := text.rfind(" ", max(last, end - 30), end)) >= 0:
        end = space
    lead, tail = "… " * (start > 0), " …" * (end < len(text))
    shift = len(lead) - start
    kept = tuple((a + shift, b + shift, word) for a, b, word in marks if start <= a and b <= end)
    return Passage(lead + text[start:end] + tail, passage.source, kept)
