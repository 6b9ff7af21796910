"""Similarity pairs and analogy questions, from the standard files, a spreadsheet or a text box."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import pandas as pd

from w2vlab.errors import LabError
from w2vlab.files.delimited import SEPARATORS, split_rows
from w2vlab.results import Result
from w2vlab.text.decoding import decoded
from w2vlab.text.report import FileReport

ENGLISH = Path(__file__).with_name("english-model-labelled.txt")
"""Plurals, tenses, opposites and capitals. Model-labelled."""

_NUMBER = re.compile(r"[-+]?(\d{1,30}([.,]\d*)?|[.,]\d+)([eE][-+]?\d{1,2})?")
_QUESTION_HEADER = re.compile(r"a b c (d|expected|answer)|(word[ _]?\w ?){4}", re.IGNORECASE)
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

    def _table(self) -> pd.DataFrame:
        return pd.DataFrame(self.items).assign(**{"rating": self.ratings} if self.ratings else {})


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


def parse_set(text: str, name: str = "typed") -> EvaluationSet:
    """Tell pairs from questions, with whichever separator makes sense of the most lines."""
    lines, sections = _content(text.encode(errors="replace").decode())  # no lone surrogates
    readings = []
    for separator in (*SEPARATORS, " "):
        if separator == " " or any(separator in line for line in lines.values()):
            rows = {number: _cells(line, separator) for number, line in lines.items()}
            rows = {number: cells for number, cells in rows.items() if any(cells)}
            pairs = None if any(sections.values()) else _pairs(name, rows)
            readings.append(pairs or _questions(name, rows, sections))
    best = max(readings, key=lambda each: (len(each.items), each.kind == "similarity"))
    if best.items and len(best.skipped) <= len(best.items) + 3:
        return best
    if not best.skipped:
        raise LabError(f"{name} holds no pairs or questions. {_FORMS}")
    number = best.skipped[:2][-1]  # the first may be only a header
    raise LabError(f"{name}, line {number}: cannot read {lines[number][:60]!r}. {_FORMS}")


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


def _pairs(name: str, rows: Rows) -> EvaluationSet | None:
    """The rows as pairs, in the columns that most rows use; None if they are mostly questions."""
    layouts = [_pair_columns(cells) for cells in rows.values()]
    votes = Counter(layout for layout in layouts if layout)
    unrated = [cells for cells, layout in zip(rows.values(), layouts, strict=True) if not layout]
    if not votes or votes.total() < sum(len(cells) == 4 and all(cells) for cells in unrated):
        return None
    first, second, rating = votes.most_common(1)[0][0]
    read = {
        number: cells
        for number, cells in rows.items()
        if len(cells) > max(second, rating) and cells[first] and cells[second]
        if _NUMBER.fullmatch(cells[rating])
    }
    return EvaluationSet(
        name,
        "similarity",
        tuple((cells[first], cells[second]) for cells in read.values()),
        ratings=tuple(float(cells[rating].replace(",", ".")) for cells in read.values()),
        skipped=tuple(number for number in rows if number not in read),
    )


def _questions(name: str, rows: Rows, sections: dict[int, str]) -> EvaluationSet:
    filled = {number: tuple(filter(None, cells)) for number, cells in rows.items()}
    read = {number: words for number, words in filled.items() if len(words) == 4}
    first = min(read, default=0)
    if first and not sections[first]:
        is_title = any(sections.values())
        if is_title or _QUESTION_HEADER.fullmatch(" ".join(read[first])):
            del read[first]
    return EvaluationSet(
        name,
        "analogy",
        tuple(read.values()),
        sections=tuple(sections[number] for number in read),
        skipped=tuple(number for number in rows if number not in read),
    )
