"""Dates in their usual spellings, read as periods for filters or rewritten as ISO text."""

import re
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from typing import NamedTuple

from w2vlab.words.normalise import normalise

_TIME = re.compile(
    r"(?:t|,?\s+(?:at\s+)?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*(?:([ap])\.?m\b\.?)?"
    r"(?:\s*(?:z|utc|gmt|[a-z]{1,3}[sde]t)\b)?(?:\s*[-+]\d\d(?::?\d\d)?\b)?(?:\s*\(\w+\))?"
)
_YEAR_FIRST = re.compile(
    r"(\d{4})年?(?:\s*[-/.]?(?<!\d)(\d\d?)月?(?:\s*[-/.]?(?<!\d)(\d\d?)日?)?)?"
)
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-/](\d{4})")
_FILLERS = re.compile(
    r"(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:of|the|de|del|(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|"
    r"sat(?:ur)?|sun)(?:day)?)\b"
)
_MONTH_LANGUAGES = ("ru", "tr", "pl", "sv", "nl", "pt", "it", "es", "de", "fr", "en")

# Exports put more than a date in one field, as in "2021 Mar-Apr", so `iso_date` searches.
_ENGLISH_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_OPENS_WITH_YEAR = re.compile(
    r"(?:D:)?(\d{4})(?!-\d{4}\b)(?:[-/. ]?(1[0-2]|0?[1-9])(?:[-/. ]?([0-3]?\d))?)?"
)
_YEAR = re.compile(r"\b\d{4}\b")
_MONTH = rf"({'|'.join(_ENGLISH_MONTHS)})[a-z]*"
_DAY_FIRST = re.compile(rf"\b(\d\d?)[ /-]+{_MONTH}[ /.,-]+(\d{{4}}|\d\d)\b")
_MONTH_FIRST = re.compile(rf"\b{_MONTH}\.?(?: +(\d\d?)\b)?")


class Period(NamedTuple):
    """The time that a date covers: all of a year, a month, a day, a minute or a second."""

    start: datetime
    end: datetime
    """The first moment after it."""


def period_of(text: str, day_first: bool = True) -> Period | None:
    """What the text spells, or None if it is no date. A time is taken as written, in any zone.

    `day_first` says how to read 3/4/1980. With dots, as in 3.4.1980, the day is always first.
    """
    text = normalise(text).strip()
    time = _TIME.search(text)
    period = _days(text.replace(time[0], " ").strip() if time else text, day_first)
    if not period or not time:
        return period
    hour, minute, second = (int(each or 0) for each in time.groups()[:3])
    if time[4]:
        hour = hour % 12 + 12 * (time[4] == "p")
    if hour > 24 or minute > 59 or second > 60:
        return None
    start = period.start + timedelta(hours=hour, minutes=minute, seconds=second)
    return Period(start, start + timedelta(seconds=1 if time[3] else 60))


@lru_cache(1 << 14)
def _days(text: str, day_first: bool) -> Period | None:
    if found := _YEAR_FIRST.fullmatch(text):
        return _period(*found.groups())
    if found := _YEAR_LAST.fullmatch(text):
        first, mark, second, year = found.groups()
        day, month = (first, second) if day_first or mark == "." else (second, first)
        return _period(year, month, day)
    if found := _MONTH_AND_YEAR.fullmatch(text):
        return _period(found[2], found[1], None)
    bare = _FILLERS.sub(" ", text)
    names, numbers = re.findall(r"[^\W\d_]+", bare), re.findall(r"\d+", bare)
    if len(names) != 1 or len(numbers) not in (1, 2) or names[0] not in _months():
        return None
    *days, year = sorted(numbers, key=lambda number: len(number) == 4)
    if not days and len(year) != 4:  # "March 15" has no year.
        return None
    return _period(year, _months()[names[0]], days[0] if days else None)


def _full_year(two_digits: int) -> int:
    """Texts come from the past, so 45 is 1945."""
    return two_digits + (2000 if 2000 + two_digits <= date.today().year + 1 else 1900)


def _period(year: str, month: str | None, day: str | None) -> Period | None:
    if len(year) not in (2, 4):
        return None
    number = _full_year(int(year)) if len(year) == 2 else int(year)
    try:
        start = datetime(number, int(month or 1), int(day or 1))
        if day:
            return Period(start, start + timedelta(days=1))
        return Period(start, (start + timedelta(days=31 if month else 366)).replace(day=1))
    except (ValueError, OverflowError):
        return None


@cache
def _months() -> dict[str, str]:
    """Each month's number, by its full and short names in several languages."""
    from icu4py.messageformat import MessageFormat

    months = {"sept": "9"}
    for language in _MONTH_LANGUAGES:
        names = MessageFormat("{d,date,MMMM} {d,date,MMM} {d,date,LLLL}", language)
        for month in range(1, 13):
            written = normalise(names.format({"d": datetime(2001, month, 15)}))
            months |= dict.fromkeys(written.replace(".", "").split(), str(month))
    return months


def iso_date(written: str) -> str:
    """2021-03-14, or as much of it as is given; empty if there is no year."""
    lowered = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", written.strip().lower())
    if found := re.match(r"\d{4}-\d\d-\d\d", lowered):
        return found[0]
    if found := re.match(r"([0-3]?\d)\. ?(1[0-2]|0?[1-9])\. ?(\d{4})", lowered):
        return date_text(*map(int, found.groups()[::-1]))
    if found := _DAY_FIRST.search(lowered):
        return date_text(int(found[3]), _ENGLISH_MONTHS.index(found[2]) + 1, int(found[1]))
    if (year := _YEAR.search(lowered)) and (found := _MONTH_FIRST.search(lowered)):
        return date_text(int(year[0]), _ENGLISH_MONTHS.index(found[1]) + 1, int(found[2] or 0))
    if found := _OPENS_WITH_YEAR.match(written.strip()):
        return date_text(*map(int, found.groups("0"))) if found[2] else found[1]
    return year[0] if year else ""


def date_text(year: int, month: int, day: int) -> str:
    """ISO text. A day of 0 is left out."""
    year = year if year >= 100 else _full_year(year)
    return f"{year:04}-{month:02}" + (f"-{day:02}" if day else "")


def timestamp_date(stamp: str, per_second: int = 1) -> str:
    """The day, in UTC, of a Unix time."""
    try:
        # On Windows, fromtimestamp refuses a time before 1970.
        return (date(1970, 1, 1) + timedelta(seconds=float(stamp) / per_second)).isoformat()
    except (ValueError, OverflowError):
        return ""
