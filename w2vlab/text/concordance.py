"""Where a word is used, and those sentences as their author wrote them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from w2vlab.arrays import offsets
from w2vlab.errors import UnknownWordError
from w2vlab.normalise import normalise
from w2vlab.text.corpus import Corpus, documents_of
from w2vlab.vectors.embedding import closest

LONGEST_SEARCHED = 20_000
"""Of a longer sentence, only this many characters around the word are searched."""
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")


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
    """The word's id, as typed or else normalised as the corpus was; None if it is never used."""
    for spelling in (word, normalise(word.strip(), corpus.settings.keep_case)):
        if spelling in corpus.words:
            return corpus.words.index(spelling)
    return None


def id_of(corpus: Corpus, word: str) -> int:
    if (found := find_id(corpus, word)) is None:
        near = closest(normalise(word.strip(), corpus.settings.keep_case), corpus.words)
        raise UnknownWordError(word, "is never used in this text", near)
    return found


def find_uses(corpus: Corpus, word: str) -> Uses:
    positions = np.flatnonzero(corpus.ids == id_of(corpus, word))
    sentences = np.searchsorted(corpus.sentence_starts, positions, side="right") - 1
    return Uses(positions, sentences, documents_of(corpus, sentences))


def passages_of(
    corpus: Corpus, sentences: Iterable[int], words: Sequence[str] = (), width: int = 280
) -> list[Passage]:
    """These sentences with `words` marked, each cut to about `width` characters around them."""
    ids = [found for word in words if (found := find_id(corpus, word)) is not None]
    passages = []
    for sentence in map(int, sentences):
        text = " ".join(_searched_text(corpus, sentence, ids).split())
        marks = find_marks(text, words, corpus.settings.keep_case)
        source = corpus.sources[int(documents_of(corpus, np.array(sentence)))]
        passages.append(excerpt(Passage(text, source, marks), width))
    return passages


def find_marks(
    text: str, words: Sequence[str], keep_case: bool = False
) -> tuple[tuple[int, int, int], ...]:
    """Where the words stand in the text as written, as (start, end, index into words)."""

    def normalised(piece: str) -> str:
        return normalise(piece, True) if keep_case else normalise(piece).casefold()

    # Normalising changes lengths, so take a letter and its accents at a time and keep the way back.
    bounds = [*(i for i, each in enumerate(text) if not i or not _is_accent(each)), len(text)]
    letters = [normalised(text[start:end]) for start, end in pairwise(bounds)]
    searched, starts = "".join(letters), offsets([len(letter) for letter in letters])
    marks: list[tuple[int, int, int]] = []
    for index, word in enumerate(words):
        for span in _spans_of(normalised(word.strip()), searched):
            first, last = np.searchsorted(starts, (span[0] + 1, span[1]))
            start, end = bounds[first - 1], bounds[last]
            if all(end <= other[0] or other[1] <= start for other in marks):
                marks.append((start, end, index))
    return tuple(sorted(marks))


def _is_accent(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def _spans_of(word: str, text: str) -> list[tuple[int, int]]:
    """Matches that are not part of a longer word."""
    pattern = r"[\W_]+".join(map(re.escape, word.split("_")))  # A merged phrase has gaps.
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
    return is_letter and not unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS)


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
