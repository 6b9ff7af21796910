"""Choosing documents by their metadata: party=Whig, year<1900, year>=1900 and title~tax."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np

from w2vlab.errors import LabError
from w2vlab.prose import listed
from w2vlab.text.corpus import Corpus
from w2vlab.text.metadata.dates import Period, period_of
from w2vlab.words.normalise import normalise


def find_column(wanted: str, columns: Iterable[str]) -> str | None:
    """The column of this name, in any letter case."""
    names = list(columns)
    if wanted in names:
        return wanted
    return next(
        (name for name in names if normalise(name.strip()) == normalise(wanted.strip())), None
    )


def cells_of(corpus: Corpus, name: str) -> tuple[str, ...]:
    """Each document's value in a metadata column, named in any letter case."""
    if (column := find_column(name, corpus.metadata)) is not None:
        return corpus.metadata[column]
    known = f"Its columns are {listed(corpus.metadata)}." if corpus.metadata else "It has none."
    raise LabError(f'This corpus has no metadata column "{name.strip()}". {known}')


@dataclass(frozen=True, eq=False)
class TypedColumn:
    kind: Literal["number", "date", "category"]
    values: np.ndarray  # (documents,)
    """Floats, datetime64[s] or strings. A cell with no value is NaN, NaT or ""."""
    month_first: np.ndarray | None = None
    """The other reading, if no cell tells whether 3/4/1980 is in April, as `values` has it."""


_MISSING = frozenset(("", "-", "?", "na", "n/a", "nan", "nat", "none", "null", "unknown", "n.d."))
_POINT_NUMBER = re.compile(
    r"[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?"
)
_COMMA_NUMBER = re.compile(r"[-+]?(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?")
_DAY_OR_MONTH = re.compile(r"\s*\d\d?[-/] ?\d\d?[-/]")
_STRAY_SHARE = 0.1


def typed_column(cells: Sequence[str]) -> TypedColumn:
    """A column as numbers or dates if nine in ten of its filled cells are, else as categories.

    Years alone are numbers.
    """
    counts = Counter(cells)
    filled = {cell: n for cell, n in counts.items() if cell.strip().lower() not in _MISSING}

    def best(*readers: Callable[[str], Any]) -> list[dict[str, Any]]:
        """The values by each of the readers that understand the most cells."""
        read = [_read_cells(filled, reader) for reader in readers]
        return [each for each in read if each and len(each) == max(map(len, read))]

    def column(read: dict[str, Any], dtype: str) -> np.ndarray:
        places = {cell: place for place, cell in enumerate(counts)}
        return np.array([read.get(cell) for cell in counts], dtype)[[places[c] for c in cells]]

    numbers = best(_number, partial(_number, decimal_comma=True))
    if not numbers or len(numbers[0]) < len(filled):
        two_ways = any(map(_DAY_OR_MONTH.match, filled))
        dates = best(_start, *[partial(_start, day_first=False)] * two_ways)
        if dates and (not numbers or len(dates[0]) > len(numbers[0])):
            other = column(dates[-1], "datetime64[s]") if dates[-1] != dates[0] else None
            return TypedColumn("date", column(dates[0], "datetime64[s]"), other)
    if numbers:
        return TypedColumn("number", column(numbers[0], "float64"))
    return TypedColumn("category", np.array([cell.strip() for cell in cells], object))


def _read_cells(counts: dict[str, int], reader: Callable[[str], Any]) -> dict[str, Any]:
    """The value of each cell that the reader understands; nothing if it fails on too many."""
    values, allowed = {}, _STRAY_SHARE * sum(counts.values())
    for cell, count in counts.items():
        if (value := reader(cell)) is not None:
            values[cell] = value
        elif (allowed := allowed - count) < 0:
            return {}
    return values


def _number(text: str, decimal_comma: bool = False) -> float | None:
    text = normalise(text).strip(" $€£¥%").replace("−", "-")
    if not (_COMMA_NUMBER if decimal_comma else _POINT_NUMBER).fullmatch(text):
        return None
    return float(
        text.replace(".", "").replace(",", ".") if decimal_comma else text.replace(",", "")
    )


def _start(text: str, day_first: bool = True) -> str | None:
    period = period_of(text, day_first)
    return period.start.isoformat() if period else None


class _Condition(NamedTuple):
    column: str
    sign: str
    value: str


_SYNONYMS = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "=<": "<=", "≥": ">=", "=>": ">="}
_SIGN = "|".join(sorted([*_SYNONYMS, "<=", ">=", "!=", "=", "<", ">", "~"], key=len, reverse=True))
_JOINER = r"(?:\s*[,;，]\s*|\s+)(?:and|or)\s+|\s*(?:&&?|\|\|?|[,;，])\s*"
_QUOTED = r"""\s*(?:"[^"]*"|“[^”]*”|'[^']*'(?!\w))"""
_QUOTES = "\"'“”"
_RANGE = re.compile(r"(?<![^\s,;&])(\d[\d./-]*)\s*<(=?)\s*([^<>=~,;&|]+?)\s*(?=<)")
_DATE_ORDER = re.compile(r"[\s,;]*\((day|month) first\)", re.IGNORECASE)


def matching_documents(corpus: Corpus, where: str) -> np.ndarray:
    """Which documents meet the filter. `and` binds more tightly than `or`."""
    order = found[1].lower() if (found := _DATE_ORDER.search(where)) else None
    plain = _RANGE.sub(r"\3>\2\1 and \3", _DATE_ORDER.sub("", where))  # 1950<=year<1960
    matching, group = np.zeros(corpus.document_count, bool), np.ones(corpus.document_count, bool)
    for after_or, condition in _conditions(plain.strip(" \n,;"), corpus.metadata):
        if after_or:
            matching, group = matching | group, np.ones_like(group)
        group &= _meeting(cells_of(corpus, condition.column), condition, order)
    return matching | group


def _conditions(where: str, columns: Iterable[str]) -> Iterator[tuple[bool, _Condition]]:
    """Each condition, and whether "or" comes before it.

    In "party=Law and Order" the "and" joins nothing, since no condition follows it.
    """
    known = "|".join(re.escape(name.strip()) for name in sorted(columns, key=len, reverse=True))
    head = rf"({known}|(?:(?!{_JOINER}).)*?)\s*({_SIGN})"
    pattern = re.compile(rf"(?is){head}((?:{_QUOTED})?.*?)(?:({_JOINER})(?={head})|\Z)")
    at, column, joiner = 0, "", ""
    while at < len(where) or not column:
        found = pattern.match(where, at)
        if not found or not (column := found[1] or column):  # "year>1950 and <1960" has one name.
            raise LabError(f'The filter "{where[at:]}" is not of the form party=Whig or year<1900.')
        if column.startswith("(") and find_column(column, columns) is None:
            raise LabError("A filter takes no brackets. Write party=Whig|Tory and year<1900.")
        condition = _Condition(column, _SYNONYMS.get(found[2], found[2]), found[3].strip())
        yield "or" in joiner.lower() or "|" in joiner, condition
        at, joiner = found.end(), found[4] or ""


def _meeting(cells: Sequence[str], condition: _Condition, order: str | None) -> np.ndarray:
    name, sign, value = condition
    if sign == "!=":
        return ~_meeting(cells, condition._replace(sign="="), order)
    texts = {cell: normalise(cell.strip()) for cell in dict.fromkeys(cells)}
    column = None if sign == "~" else typed_column(cells)

    def meeting(typed: str) -> np.ndarray:
        wanted = normalise(typed.strip().strip(_QUOTES))
        if sign in "=~":
            same = {
                c for c, text in texts.items() if text == wanted or (sign == "~" and wanted in text)
            }
            as_text = np.fromiter((cell in same for cell in cells), bool, len(cells))
            if not same and re.search(_SIGN, wanted) and typed[0] not in _QUOTES:
                raise LabError(f'The filter is unclear at "{typed}". Put "and" between conditions.')
            if not column or column.kind == "category" or not wanted:
                return as_text
        assert column
        if column.kind == "category":
            raise LabError(
                f'"{name}" holds neither numbers nor dates, so it cannot be put in order. '
                f"It holds {listed(cells)}."
            )
        try:
            return _compared(column, _Condition(name, sign, wanted), order)
        except LabError:
            if sign == "=" and same:  # A stray cell, or a date copied as the column has it.
                return as_text
            raise

    parts = re.split(_JOINER if sign == "=" else r"\s+or\s+|\|", value, flags=re.IGNORECASE)
    if len(parts) == 1:
        return meeting(value)
    # "Law and Order" and "March 15, 1980" are one value each, and "Whig, Tory" is two.
    if re.fullmatch(_QUOTED, value):
        return meeting(value)
    if "|" in value:
        return np.any([meeting(each) for each in value.split("|")], axis=0)
    is_one = column and column.kind != "category" and (period_of(value, False) or _number(value))
    if is_one or _is_held(value, sign, texts.values()):
        return meeting(value)
    met = np.array([meeting(each) for each in parts])
    if met.any() and not (found := met.any(axis=1)).all():
        stray = parts[found.argmin()]
        raise LabError(f'The filter is unclear at "{stray}", which "{name}" never holds.')
    return np.logical_or.reduce(met)


def _is_held(value: str, sign: str, texts: Iterable[str]) -> bool:
    wanted = normalise(value)
    return any(wanted in text if sign == "~" else wanted == text for text in texts)


def _compared(column: TypedColumn, condition: _Condition, order: str | None) -> np.ndarray:
    """A date stands for all of its period, so date<=2020 takes in the whole of 2020."""
    name, sign, value = condition
    start: Any
    end: Any
    if column.kind == "date":
        start, end = map(np.datetime64, _typed_period(name, value, order))
    elif (start := _number(value)) is not None or (start := _number(value, True)) is not None:
        end = np.nextafter(start, np.inf)
    else:
        raise LabError(f'"{name}" holds numbers, and "{value}" is not one.')

    def holds(values: np.ndarray) -> np.ndarray:
        by_sign = {
            "<": values < start,
            "<=": values < end,
            ">": values >= end,
            ">=": values >= start,
        }
        return by_sign.get(sign, by_sign[">="] & by_sign["<="])

    if column.month_first is None or order == "day":
        return holds(column.values)
    if order is None and (holds(column.values) != holds(column.month_first)).any():
        raise LabError(
            f'Do the dates in "{name}" have the day or the month first? None of them tells. '
            'End the filter with "(day first)" or "(month first)".'
        )
    return holds(column.month_first)


def _typed_period(name: str, value: str, order: str | None) -> Period:
    orders = (True, False) if order is None else (order == "day",)
    periods = list(dict.fromkeys(filter(None, (period_of(value, each) for each in orders))))
    if not periods:
        raise LabError(
            f'"{name}" holds dates, and "{value}" is not one. Write 15 March 1980 or 1980-03-15.'
        )
    if len(periods) > 1:
        either = " or ".join(f"{each.start.day} {each.start:%B %Y}" for each in periods)
        raise LabError(f'Is "{value}" {either}? Write the one that you mean.')
    return periods[0]
