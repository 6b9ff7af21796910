"""Where a table's header is, if it has one, and which rows above it are titles."""

import re
from collections import Counter
from statistics import median
from typing import NamedTuple

from w2vlab.prose import shortened
from w2vlab.text.formats.tables.columns import (
    TEXT_NAMES,
    Row,
    cell_of,
    filled,
    is_text_name,
    word_count,
    words_by_column,
)
from w2vlab.text.metadata.filters import find_column

_OTHER_NAMES = frozenset(
    "id date year label title name author subject category respondent speaker user "
    "timestamp startdate responseid ti".split()
)
_MOST_TITLE_ROWS = 20
_NUMBERED = {index + ",".join(map(str, range(n))) for n in range(1, 30) for index in ("", ",")}
"""The header that pandas writes over columns with no names."""
_FIGURE = re.compile(r"\W{0,3}(?:[A-Z]{1,6}[-_ ]?)?\d[\d\W]*(?:[A-Za-z]{1,3}[\d\W]*){0,2}")
_LABEL = re.compile(r"[^\d\s.!?:]+( [^\d\s.!?:]+){0,2}")
_QUESTION_MARKS = ("?", "？", "؟")
_NONE, _LIKELY, _SURE = range(3)


class Header(NamedTuple):
    row: Row | None
    start: int
    """Where the data starts."""
    note: str = ""


def names_text(row: Row, wanted: str | None) -> bool:
    """Whether this row holds the wanted column's name, or a usual name of a text column."""
    if any(_is_figure(cell) for cell in row if cell.strip() != wanted):
        return False
    asked = [wanted, *wanted.split(",")] if wanted else []
    return any(find_column(name, row) is not None for name in asked) or any(
        cell.strip().lower() in TEXT_NAMES for cell in row
    )


def find_header(rows: list[Row], wanted: str | None) -> Header:
    """Judge the first rows that are not empty. In doubt a row is data, so that nothing is lost."""
    is_alone = len(rows) == 1 and filled(rows[0]) > 1
    is_alone &= _are_labels([cell for cell in rows[0] if not cell.endswith(_QUESTION_MARKS)])
    if is_alone or (len(rows[0]) == len(rows[-1]) > 1 and ",".join(rows[0]) in _NUMBERED):
        return Header(rows[0], 1)
    if _has_index(rows):
        return Header(rows[0], 1)
    typical = median(map(filled, rows[len(rows) // 2 :]))
    text = max(words := words_by_column(rows[-200:]), key=lambda column: words[column])
    candidates = {}
    for number, row in enumerate(rows[: _MOST_TITLE_ROWS if typical > 1 else 4]):
        if filled(row) < min(2, typical):
            continue
        if evidence := _evidence(row, rows[number + 1 : number + 200], text, wanted):
            # Of equals the last wins, unless it is a line of prose cut at its commas.
            is_prose = any(cell.startswith(" ") for cell in row)
            candidates[number] = (filled(row), evidence, not is_prose, number)
            is_plain = names_text(row, wanted) or (filled(row) > 3 and not is_prose)
            if is_plain and filled(row) >= typical > 1:
                break
        elif candidates or _is_data(row, rows[number + 1 : number + 200], text):
            break
    if candidates:
        _, evidence, _, best = max(candidates.values())
        shown = shortened(", ".join(rows[best]), 80)
        note = f'"{shown}" was taken for the header. If it is data, set the header row to 0.'
        return Header(rows[best], best + 1, "" if evidence == _SURE else note)
    note = "It has no header, so its first row was read as data. If it has, set the header row."
    return Header(None, _first_data(rows, typical, text), note)


def _has_index(rows: list[Row]) -> bool:
    """Whether every column has a name but the first, which numbers the rows, as in pandas and R."""
    first, *body = rows
    numbers = {row[0] for row in body if row[0].isdecimal()}
    is_named = not first[0] and filled(first) == len(first) - 1 >= max(map(len, rows)) - 1
    is_name = not any(cell.endswith((".", "!", "。")) or word_count(cell) > 8 for cell in first)
    return is_named and is_name and len(numbers) > 0.8 * len(body) and not _repeats(first, body)


def _evidence(row: Row, below: list[Row], text: int, wanted: str | None) -> int:
    """How surely this row names the columns of those below it."""
    name = cell_of(row, text)
    if _recurs(row, below) or name.startswith("{"):
        return _NONE
    if wanted and names_text([cell for cell in row if cell.lower() not in TEXT_NAMES], wanted):
        return _SURE
    if is_text_name(name) and _LABEL.fullmatch(name) and not row[0].strip().isdigit():
        return _SURE if name.lower() in TEXT_NAMES or " " not in name else _LIKELY
    is_named = [cell.strip().lower() in _OTHER_NAMES for cell in row]
    is_sentence = name.endswith((".", "!", "。")) and not is_named[0]
    if not below or (word_count(name) > 3 and (is_sentence or _repeats(row, below))):
        return _NONE
    if any(is_named) and not _is_figure(row[0]):
        return _SURE
    columns = [[cell for each in below if (cell := cell_of(each, c))] for c in range(len(row))]
    for cell, cells in zip(row, columns, strict=True):
        if cell.strip() and cells and sum(map(_is_figure, cells)) >= 0.6 * len(cells):
            return _NONE if _is_figure(cell) else _SURE if _LABEL.fullmatch(name) else _LIKELY
    answers = columns[text] if name else []
    if name.endswith(_QUESTION_MARKS):
        questions = sum(answer.endswith(_QUESTION_MARKS) for answer in answers)
        return _LIKELY if 10 * questions < len(answers) else _NONE
    lengths = list(map(word_count, answers))
    if not (answers and _are_labels(row) and median(lengths) > 2 * word_count(name)):
        return _NONE
    # A short first row may be "Alice,Thanks", so it takes more than shortness.
    is_code = "_" in name or (name.islower() and not any(each[0].islower() for each in answers))
    is_lone_word = len(row) == word_count(name) == 1 and len(answers) > 3 and min(lengths) > 3
    return _LIKELY if is_code or is_lone_word or any(map(_are_categories, columns)) else _NONE


def _are_categories(cells: list[str]) -> bool:
    """Whether values come again so regularly that a new one above them would be a surprise."""
    return len(cells) > 3 and 50 * list(Counter(cells).values()).count(1) < len(cells)


def _are_labels(row: Row) -> bool:
    """Whether every cell is a few words with no figure or stop, as names of columns mostly are."""
    return all(_LABEL.fullmatch(cell.strip()) for cell in row if cell.strip())


def _is_data(row: Row, below: list[Row], text: int) -> bool:
    cell = cell_of(row, text)
    is_sentence = word_count(cell) > 8 or cell.endswith((".", "!", "。"))
    return bool(cell) and (is_sentence or _is_figure(row[0]) or _repeats(row, below) > 0)


def _first_data(rows: list[Row], typical: float, text: int) -> int:
    """With no header, only a row with cells missing and no text to speak of can be a title."""
    for number, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        cell = cell_of(row, text)
        if (cell and (text > 0 or 2 * filled(row) > typical)) or word_count(cell) > 8:
            return number
        if filled(row) > 1 and len(row) >= typical and _repeats(row, rows[number + 1 : 200]):
            return number
    return 0


def _recurs(row: Row, below: list[Row]) -> bool:
    return 2 * _repeats(row, below) >= filled(row)


def _repeats(row: Row, below: list[Row]) -> int:
    """How many of its cells come again in their columns, short of the whole row's repeating."""
    others = [each for each in below if list(each) != list(row)]
    return sum(
        any(cell_of(each, column) == cell.strip() for each in others)
        for column, cell in enumerate(row)
        if cell.strip()
    )


def _is_figure(cell: str) -> bool:
    """A number, a date or a reference such as INC-204."""
    return len(cell) < 40 and _FIGURE.fullmatch(cell.strip()) is not None
