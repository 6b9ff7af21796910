"""Similarity pairs and analogy questions, from the standard files, a spreadsheet or a text box."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import pandas as pd

from w2vlab.arguments import explains_arguments
from w2vlab.errors import LabError
from w2vlab.files.delimited import SEPARATORS, split_rows
from w2vlab.results import Result
from w2vlab.text.formats.decoding import decoded
from w2vlab.text.report import FileReport

ENGLISH = Path(__file__).with_name("english-model-labelled.txt")
"""Plurals, tenses, opposites and capitals. Model-labelled."""

_NUMBER = re.compile(r"[-+]?(\d{1,30}([.,]\d*)?|[.,]\d+)([eE][-+]?\d{1,2})?")
_WORD_HEADING = re.compile(
    r"(?i)(word|w|term|item|concept|token|input|col|column|q)[ _.]?([a-d1-4]|one|two)|[a-dxy][*']?"
    r"|(first|second|third|fourth|expected|target|source)([ _]?word)?|answer|cue|prime|word"
)
_RATING_HEADING = re.compile(r"(?i).*(score|rating|similarity|relatedness|human|gold|mean).*|sim")
_SECTION_HEADING = re.compile(r"(?i)category|section|relation|type|group")
_TITLE = re.compile(r"[A-Z]\w*(?: [a-z]+){3}\W*")
_ANY_CELL = re.compile(r"\d+,\d+\s*$|[^\s,;|]+")
_CLEANED = str.maketrans("．", ".", "\ufeff\0")
_FORMS = 'A pair is "word word score"; a question is "man king woman queen".'

Rows = dict[int, list[str]]
"""The cells of each line, by line number."""


@dataclass(frozen=True)
class EvaluationSet(Result):
    name: str
    kind: Literal["similarity", "analogy"]
    items: tuple[tuple[str, ...], ...]
    """Two words for a pair; for a question a, b, c and d, with d expected from b - a + c."""
    ratings: tuple[float, ...] = ()
    """For pairs, how similar each was judged."""
    sections: tuple[str, ...] = ()
    """For questions, the section of each; empty text before the first heading."""
    skipped: tuple[int, ...] = ()
    """Numbers of the lines that held something else, such as a title or a header."""
    others: tuple["EvaluationSet", ...] = ()
    """If a file holds both pairs and questions, those of the other kind."""

    @property
    def parts(self) -> tuple["EvaluationSet", ...]:
        """A set for each kind of item that there is."""
        return replace(self, others=()), *self.others

    def _table(self) -> pd.DataFrame:
        return pd.DataFrame(self.items).assign(**{"rating": self.ratings} if self.ratings else {})


@explains_arguments
def read_set(file: str | Path | bytes, name: str | None = None) -> EvaluationSet:
    """Read pairs or questions from a path, or from the bytes of an upload."""
    if not isinstance(file, bytes):
        path = Path(file)
        try:
            return read_set(path.read_bytes(), name or path.name)
        except OSError as error:
            raise LabError(f"{path} cannot be read: {error.strerror}.") from error
    name = name or "upload"
    try:
        data, _ = decoded(file, FileReport(name))
    except LabError as error:
        raise LabError(f"{name} is not a text file. Save it as CSV or plain text.") from error
    return parse_set(data.decode(errors="replace"), name)


@explains_arguments
def parse_set(text: str, name: str = "typed") -> EvaluationSet:
    """Read pairs, questions or both, with whichever separator makes sense of the most lines."""
    lines, sections = _content(text.encode(errors="replace").decode())  # no lone surrogates
    best = max(_readings(name, lines, sections), key=_merit)
    # A pair with a category and no rating also has four words, so it must not pass for a question.
    widths = {len(_ANY_CELL.findall(line)) for n, line in lines.items() if n not in best.skipped}
    rest = {
        number: lines[number]
        for number in best.skipped
        if best.kind == "analogy" or not best.items or 4 not in widths
    }
    is_title = best.kind == "similarity" and _TITLE.fullmatch(lines[min(lines)])
    rest = {number: line for number, line in rest.items() if not is_title or number > min(lines)}
    others = [
        each
        for each in _readings(name, rest, sections if best.kind == "similarity" else {})
        if each.items and (each.kind != best.kind or not best.items)
    ]
    if other := max(others, key=_merit, default=None):
        skipped = tuple(n for n in best.skipped if n in other.skipped or n not in rest)
        both = (replace(other, skipped=()),) if best.items else ()
        best = replace(best if both else other, skipped=skipped, others=both)
    if best.items and len(best.skipped) <= sum(len(each.items) for each in best.parts) + 3:
        return best
    if not best.skipped:
        raise LabError(f"{name} holds no pairs or questions. {_FORMS}")
    number = best.skipped[:2][-1]  # the first may be only a header
    raise LabError(f"{name}, line {number}: cannot read {lines[number][:60]!r}. {_FORMS}")


def _readings(name: str, lines: dict[int, str], sections: dict[int, str]) -> list[EvaluationSet]:
    """What each separator makes of these lines. Under a heading, four words are a question."""
    readings = []
    for separator in (*SEPARATORS, " "):
        if separator == " " or any(separator in line for line in lines.values()):
            rows = {number: _cells(line, separator) for number, line in lines.items()}
            rows = {number: cells for number, cells in rows.items() if any(cells)}
            pairs = None if any(sections.values()) else _pairs(name, rows)
            readings.append(pairs or _questions(name, rows, sections, separator != " "))
    return readings


def _merit(reading: EvaluationSet) -> tuple[int, bool]:
    return len(reading.items), reading.kind == "similarity"


def _content(text: str) -> tuple[dict[int, str], dict[int, str]]:
    """The lines that are not blank, comments or headings, and the section that each is in."""
    lines, sections, section = {}, {}, ""
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text.translate(_CLEANED)), 1):
        bare = line.strip().lstrip('"')
        if bare.startswith(":") and (bare[1:2].isspace() or len(bare.split()) == 1):
            section = bare.strip(':",;\t ')
        elif bare.strip(",;\t ") and not bare.startswith("#"):
            lines[number], sections[number] = line, section
    return lines, sections


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return [cell.rstrip(",;") or cell for cell in line.split()]
    _, cells = next(split_rows([line], separator, padded=True))
    return [cell.strip() for cell in cells]


def _pair_columns(cells: list[str]) -> tuple[int, int, int] | None:
    """Where two words and a rating are, past any row number or part of speech."""
    filled = [i for i, cell in enumerate(cells) if cell]
    numbers = [i for i in filled if _NUMBER.fullmatch(cells[i])]
    words = [i for i in filled if i not in numbers]
    first, second, *_ = words if len(words) > 1 else [*filled, 0, 0]
    # A whole number in front of the words may be a row number; a fraction cannot be.
    ratings = [i for i in numbers if i > second] or [i for i in numbers if not cells[i].isdigit()]
    rating = next((i for i in ratings if i not in (first, second)), None)
    return None if rating is None or len(filled) < 3 else (first, second, rating)


def _best_columns(rows: list[list[str]], layout: tuple[int, int, int]) -> tuple[int, int, int]:
    """Of further columns, such as a category, take those that a header names or that vary most."""
    rated = [cells for cells in rows if _pair_columns(cells) == layout]
    header = next((cells for cells in rows[:5] if _is_header(cells, 2)), [])[: len(rated[0])]
    numbers = [i for i, cell in enumerate(rated[0]) if _NUMBER.fullmatch(cell)]
    named = (i for i, cell in enumerate(header) if i in numbers and _RATING_HEADING.fullmatch(cell))
    rating = next(named, layout[2])
    words = [i for i, cell in enumerate(header) if _WORD_HEADING.fullmatch(cell) and i != rating]
    if len(words) != 2:

        def likeness(i: int) -> tuple[int, bool, int]:
            values = {cells[i] for cells in rated}
            return len(values), any(len(value) > 1 and not value.isupper() for value in values), i

        before = [i for i in range(layout[2]) if i not in numbers and rated[0][i]]
        words = sorted(sorted(before, key=likeness)[-2:]) if len(before) > 2 else list(layout[:2])
    return words[0], words[1], rating


def _is_header(cells: Sequence[str], words: int) -> bool:
    """Whether it names at least so many columns of words, and holds no number."""
    named = sum(bool(_WORD_HEADING.fullmatch(cell)) for cell in cells)
    return named >= words and not any(map(_NUMBER.fullmatch, cells))


def _pairs(name: str, rows: Rows) -> EvaluationSet | None:
    """The rows as pairs, in the columns that most rows use; None if they are mostly questions."""
    layouts = [_pair_columns(cells) for cells in rows.values()]
    votes = Counter(layout for layout in layouts if layout)
    unrated = [cells for cells, layout in zip(rows.values(), layouts, strict=True) if not layout]
    if not votes or votes.total() < sum(len(cells) == 4 and all(cells) for cells in unrated):
        return None
    first, second, rating = _best_columns(list(rows.values()), votes.most_common(1)[0][0])
    read = {
        number: cells
        for number, cells in rows.items()
        if len(cells) > max(first, second, rating) and cells[first] and cells[second]
        if _NUMBER.fullmatch(cells[rating])
    }
    return EvaluationSet(
        name,
        "similarity",
        tuple((cells[first], cells[second]) for cells in read.values()),
        ratings=tuple(float(cells[rating].replace(",", ".")) for cells in read.values()),
        skipped=tuple(number for number in rows if number not in read),
    )


def _questions(name: str, rows: Rows, sections: dict[int, str], is_table: bool) -> EvaluationSet:
    filled = {number: tuple(filter(None, cells)) for number, cells in rows.items()}
    sections = {number: sections.get(number, "") for number in rows}
    has_sections = any(sections.values())
    if is_table and sum(len(cells) == 5 for cells in filled.values()) > len(filled) / 2:
        # The fifth column is a category or a row number: the first, unless the header says so.
        header = next(cells for cells in filled.values() if len(cells) == 5)
        at = next((i for i, cell in enumerate(header) if _SECTION_HEADING.fullmatch(cell)), 0)
        for number, cells in filled.items():
            if len(cells) == 5 and not any(map(_NUMBER.fullmatch, cells[1:])):
                filled[number] = cells[:at] + cells[at + 1 :]
                sections[number] = "" if cells[at].isdigit() else cells[at]
    read = {number: words for number, words in filled.items() if len(words) == 4}
    if first := min(read, default=0):
        is_title = has_sections and not sections[first]
        is_header = _is_header(read[first], 4) or (
            _is_header(read[first], 2) and _RATING_HEADING.fullmatch(read[first][-1])
        )
        if is_title or (is_header and not has_sections):
            del read[first]
    return EvaluationSet(
        name,
        "analogy",
        tuple(read.values()),
        sections=tuple(sections[number] for number in read),
        skipped=tuple(number for number in rows if number not in read),
    )
