"""Reading a sum of words, such as king - man + woman.

Words may hold the very signs that join them (well-known, c++, =1+1), so the vocabulary decides:
of all the ways to cut the text at its signs, the one with the least unknown text wins, and then
the one with the fewest cuts.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from w2vlab.errors import LabError
from w2vlab.vectors.embedding import Embedding, find_row, spelling_of
from w2vlab.words.lists import split_items

PLUSES, MINUSES = "+＋", "-−–—‐‑－"
QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "„": "“", "«": "»"}
MOST_SIGNS, MOST_PAIRS, MOST_CHARACTERS = 40, 60, 1000
_PAIR_CUT = re.compile(rf"\s*(->|[{MINUSES}:/→])\s*|\s+")
_QUESTION = re.compile(r" *= *\??$")
_SPACED_MINUS = re.compile(rf"(^|\s)[{MINUSES}]\s")


Pair = tuple[str, str]


class Term(NamedTuple):
    sign: int
    word: str


class _Parse(NamedTuple):
    unknown: float
    cuts: int
    terms: tuple[Term, ...]


def parse_sum(embedding: Embedding, expression: str) -> tuple[Term, ...]:
    """The signed words of a sum, as the vocabulary spells them. Quotes keep a word whole."""
    text = expression.strip(" \t\r\n")
    question = _QUESTION.search(text[-8:])
    if question and find_row(embedding, text.split()[-1]) is None:
        text = text.removesuffix(question[0])
    cuts = _possible_cuts(text)
    if len(cuts) > MOST_SIGNS or len(text) > MOST_CHARACTERS:
        raise LabError(f"A sum can have {MOST_SIGNS} signs and {MOST_CHARACTERS:,} characters.")
    _refuse_doubtful_hyphens(embedding, text)
    # best[i] reads all that comes before position i. The first word follows an unwritten plus.
    best = {-1: _Parse(0, 0, ())}
    if cuts[:1] == [0]:
        best[0] = _Parse(0, 1, ())
    for end in [*cuts, len(text)]:
        readings = []
        for start, before in best.items():
            piece = text[start + 1 : end]
            # A sign is a word only where it stands alone: g++ is never g plus "+".
            crowded = (start >= 0 and piece[:1] != " ") or (end < len(text) and piece[-1:] != " ")
            if crowded and not piece.strip(f" {PLUSES}{MINUSES}"):
                continue
            if found := _word(embedding, piece):
                term = Term(-1 if start >= 0 and text[start] in MINUSES else 1, found[0])
                terms = (*before.terms, term)
                readings.append(_Parse(before.unknown + found[1], before.cuts + 1, terms))
        if readings:
            best[end] = min(readings, key=lambda reading: reading[:2])
    if len(text) not in best:
        raise LabError("Write words with + or - between them, such as king - man + woman.")
    return best[len(text)].terms


def written(terms: Sequence[Term]) -> str:
    """The sum as it was understood, with a space on each side of every sign."""
    text = " ".join(f"{'+' if sign > 0 else '−'} {word}" for sign, word in terms)
    return text.removeprefix("+ ")


def parse_pairs(embedding: Embedding, pairs: str | Sequence[Pair]) -> list[Pair]:
    """Distinct pairs from text such as "king-queen, man-woman", or from a list of pairs."""
    if isinstance(pairs, str):
        pairs = [_pair(embedding, item) for item in split_items(pairs)]
    if not 1 <= len(pairs) <= MOST_PAIRS or any(isinstance(p, str) or len(p) != 2 for p in pairs):
        raise LabError(f"Give from 1 to {MOST_PAIRS} pairs, each of two words.")
    spelt = ((spelling_of(embedding, a), spelling_of(embedding, b)) for a, b in pairs)
    return list(dict.fromkeys(spelt))


def _pair(embedding: Embedding, item: str) -> Pair:
    """Cut where the least is left unknown; a cut with spaces around it wins a tie."""
    readings = []
    for cut in _PAIR_CUT.finditer(item[:MOST_CHARACTERS]):
        first, second = _word(embedding, item[: cut.start()]), _word(embedding, item[cut.end() :])
        if first and second:
            readings.append((first[1] + second[1], -len(cut[0]), (first[0], second[0])))
    if not readings:
        raise LabError(f'"{item}" is not a pair. Write pairs as king-queen, with commas between.')
    return min(readings)[2]


def _refuse_doubtful_hyphens(embedding: Embedding, text: str) -> None:
    """With spaces only around the plus, anti-war + peace looks just like king-man + woman."""
    pieces = text.split()
    if _SPACED_MINUS.search(text) or not set(PLUSES) & set(pieces):
        return
    for piece in pieces:
        parts = re.split("[-‐‑]", piece)
        if len(parts) > 1 and all(map(str.isalnum, parts)) and find_row(embedding, piece) is None:
            raise LabError(
                f'"{piece}" is not in the vocabulary. To subtract, write {" - ".join(parts)}; '
                "if it is one word, put it in quotes."
            )


def _possible_cuts(text: str) -> list[int]:
    """Where the signs are. Whoever puts spaces around a minus means well-known as one word."""
    spaced = _SPACED_MINUS.search(text)
    hyphens = {each.start() for each in re.finditer(r"(?<=\w)[-‐‑](?=\w)", text) if spaced}
    return [i for i, each in enumerate(text) if each in PLUSES + MINUSES and i not in hyphens]


def _word(embedding: Embedding, piece: str) -> tuple[str, float] | None:
    """The word that a piece of the sum stands for, and how much of it is unknown."""
    piece = piece.strip(" ")
    if not piece:
        return None
    if (row := find_row(embedding, piece)) is not None:
        return embedding.words[row], 0
    piece = piece.strip()
    inner = piece[1:-1]
    if (
        inner
        and inner == inner.strip()
        and QUOTES.get(piece[0]) == piece[-1]
        and piece[-1] not in inner
    ):
        row = find_row(embedding, inner)
        return (inner, 0.5) if row is None else (embedding.words[row], 0)
    if len(piece.split()) > 1 or not piece.strip(PLUSES + MINUSES):
        return None
    return piece, len(piece)
