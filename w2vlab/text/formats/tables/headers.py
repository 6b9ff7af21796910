"""Where a table's header is, if it has one, and which rows above it are titles."""

import re
from statistics import median

from w2vlab.text.filters import find_column
from w2vlab.text.formats.tables.columns import (
    TEXT_NAMES,
    Row,
    cell_of,
    filled,
    is_text_name,
    word_count,
    words_by_column,
)

_OTHER_NAMES = frozenset("id date year label title name author subject category".split())
_MOST_TITLE_ROWS = 20
_NUMBERED = {index + ",".join(map(str, range(n))) for n in range(1, 30) for index in ("", ",")}
"""The header that pandas writes over columns with no names."""
_FIGURE = re.compile(r"\W{0,3}(?:[A-Z]{1,6}[-_ ]?)?\d[\d\W]*(?:[A-Za-z]{1,3}[\d\W]*){0,2}")
_DATE = re.compile(r"\d[-/.]\d+[-/.]\d")
_LABEL = re.compile(r"[^\d\s.!?:]+( [^\d\s.!?:]+){0,2}")


def names_text(row: Row, wanted: str | None) -> bool:
    """Whether this row holds the wanted column's name, or a usual name of a text column."""
    if any(_is_figure(cell) for cell in row if cell.strip() != wanted):
        return False
    asked = [wanted, *wanted.split(",")] if wanted else []
    return any(find_column(name, row) is not None for name in asked) or any(
        cell.strip().lower() in TEXT_NAMES for cell in row
    )


def find_header(rows: list[Row], wanted: str | None) -> tuple[Row | None, int]:
    """The header, and where the data starts, given the first rows that are not empty."""
    is_alone = len(rows) == 1 and filled(rows[0]) > 1 and _are_labels(rows[0])
    if is_alone or (len(rows[0]) == len(rows[-1]) > 1 and ",".join(rows[0]) in _NUMBERED):
        return rows[0], 1
    typical = median(map(filled, rows[len(rows) // 2 :]))
    if typical == 1 and (start := _lone_header(rows, wanted)):
        return rows[start - 1], start
    text, wordy = _wordiest(rows), _wordy(rows[1:])
    candidates = {}
    for number, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        if filled(row) < min(2, typical):
            continue
        below = rows[number + 1 :]
        named = _heads_text(row, wordy, wanted) and not _recurs(row, below)
        if named and filled(row) >= typical:
            return row, number + 1
        if named or _stands_out(row, below, text, typical):
            is_prose = any(cell.startswith(" ") for cell in row) or _is_dated(row, below)
            candidates[number] = (filled(row), named, _has_usual_name(row), not is_prose, -number)
        elif cell_of(row, text) and 2 * filled(row) > typical and not _is_title(row, below):
            break
    else:
        number = 0
    if not candidates:
        return None, _first_data(rows, number, text)
    best = max(candidates, key=lambda each: candidates[each])
    return rows[best], best + 1


def _wordiest(rows: list[Row]) -> int:
    return words_by_column(rows[-200:]).most_common(1)[0][0]


def _wordy(rows: list[Row]) -> set[int]:
    words = words_by_column(rows[-200:])
    return {column for column, count in words.items() if 3 * count >= max(words.values())}


def _lone_header(rows: list[Row], wanted: str | None) -> int:
    """Where the data starts below a name, if there is one column. A title looks like its data."""
    for start in range(min(4, len(rows)), 0, -1):
        row, name = rows[start - 1], "".join(rows[start - 1]).strip()
        is_usual = start == 1 and _are_labels(row) and is_text_name(name)
        if (
            filled(row) == 1
            and (is_usual or names_text(row, wanted))
            and not _recurs(row, rows[start:])
        ):
            return start
    return 0


def _heads_text(row: Row, wordy: set[int], wanted: str | None) -> bool:
    """A usual name counts only above text: above labels, "comment" is just one of them."""
    if wanted and names_text([cell for cell in row if cell.lower() not in TEXT_NAMES], wanted):
        return True
    names = [cell_of(row, column) for column in wordy] if wordy else row
    return not row[0].strip().isdigit() and any(name.lower() in TEXT_NAMES for name in names)


def _are_labels(row: Row) -> bool:
    """Whether every cell is a few words with no figure or stop, as names of columns mostly are."""
    return all(_LABEL.fullmatch(cell.strip()) for cell in row if cell.strip())


def _is_title(row: Row, below: list[Row]) -> bool:
    """Whether a likelier header comes soon after."""
    labels = [each for each in below[:4] if all(each) and _are_labels(each)]
    return any(
        len(each) > len(row) or _has_usual_name(each) or _is_dated(row, below) for each in labels
    )


def _is_dated(row: Row, below: list[Row]) -> bool:
    """Whether it has a date above a column that has no figures."""
    return any(
        _DATE.search(cell)
        and _is_figure(cell)
        and not any(_is_figure(cell_of(each, column)) for each in below[:200])
        for column, cell in enumerate(row)
    )


def _has_usual_name(row: Row) -> bool:
    return any(cell.strip().lower() in _OTHER_NAMES for cell in row)


def _stands_out(row: Row, below: list[Row], text: int, typical: float) -> bool:
    """Whether this row differs from those below it as a header does."""
    below = below[:200]
    if not below or _recurs(row, below):
        return False
    if word_count(cell_of(row, text)) > 3 and (
        cell_of(row, text)[-1] in ".!。" or _repeats(row, below) > 0
    ):
        return False
    if _has_usual_name(row[:1]) and _LABEL.fullmatch(cell_of(row, text)):
        return True
    for column, cell in enumerate(row):
        cells = [value for each in below if (value := cell_of(each, column))]
        if cell.strip() and cells and sum(map(_is_figure, cells)) >= 0.6 * len(cells):
            return not _is_figure(cell)
    if _has_usual_name(row):
        return True
    name, lengths = cell_of(row, text), [word_count(cell_of(each, text)) for each in below]
    longest = 3 if typical > 1 else 1
    is_short = 0 < word_count(name) <= longest and name[-1] not in ".!?。"
    return is_short and median(lengths) >= 2 * word_count(name) + 2


def _first_data(rows: list[Row], full: int, text: int) -> int:
    """With no header, only what has nothing in the text column, or is short, can be a title."""
    is_data = (
        (text > 0 and cell_of(row, text)) or word_count(cell_of(row, text)) > 8
        for row in rows[:full]
    )
    return next((number for number, data in enumerate(is_data) if data), full)


def _recurs(row: Row, below: list[Row]) -> bool:
    return 2 * _repeats(row, below) >= filled(row)


def _repeats(row: Row, below: list[Row]) -> int:
    """How many of its cells come again in their columns, short of the whole row's repeating."""
    others = [each for each in below[:200] if list(each) != list(row)]
    return sum(
        any(cell_of(each, column) == cell.strip() for each in others)
        for column, cell in enumerate(row)
        if cell.strip()
    )


def _is_figure(cell: str) -> bool:
    """A number, a date or a reference such as INC-204."""
    return len(cell) < 40 and _FIGURE.fullmatch(cell.strip()) is not None
