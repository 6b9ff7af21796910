"""Dates as exports write them, turned into ISO text, which sorts and can be filtered."""

import re
from datetime import UTC, datetime

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_YEAR_FIRST = re.compile(
    r"(?:D:)?(\d{4})(?!-\d{4}\b)(?:[-/. ]?(1[0-2]|0?[1-9])(?:[-/. ]?([0-3]?\d))?)?"
)
_YEAR = re.compile(r"\b\d{4}\b")
_MONTH = rf"({'|'.join(_MONTHS)})[a-z]*"
_DAY_FIRST = re.compile(rf"\b(\d\d?)[ /-]+{_MONTH}[ /.,-]+(\d{{4}}|\d\d)\b")
_MONTH_FIRST = re.compile(rf"\b{_MONTH}\.?(?: +(\d\d?)\b)?")


def iso_date(written: str) -> str:
    """2021-03-14, or as much of it as is given; empty if there is no year."""
    lowered = written.strip().lower()
    if found := _DAY_FIRST.search(lowered):
        return date_text(int(found[3]), _MONTHS.index(found[2]) + 1, int(found[1]))
    if (year := _YEAR.search(lowered)) and (found := _MONTH_FIRST.search(lowered)):
        return date_text(int(year[0]), _MONTHS.index(found[1]) + 1, int(found[2] or 0))
    if found := _YEAR_FIRST.match(written.strip()):
        return date_text(*map(int, found.groups("0"))) if found[2] else found[1]
    return year[0] if year else ""


def date_text(year: int, month: int, day: int) -> str:
    """A year of two digits lies from 1970 to 2069. A day of 0 is left out."""
    year += 0 if year >= 100 else 1900 if year >= 70 else 2000
    return f"{year:04}-{month:02}" + (f"-{day:02}" if day else "")


def timestamp_date(stamp: str, per_second: int = 1) -> str:
    """The day, in UTC, of a Unix time."""
    try:
        return datetime.fromtimestamp(float(stamp) / per_second, UTC).date().isoformat()
    except (ValueError, OverflowError, OSError):
        return ""
