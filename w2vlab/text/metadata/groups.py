"""Documents in groups by a metadata column: categories, or periods of a number or a date."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise
from typing import Any

import numpy as np
import pandas as pd

from w2vlab.errors import LabError
from w2vlab.prose import counted, listed
from w2vlab.text.corpus import Corpus
from w2vlab.text.metadata.filters import cells_of, find_column, typed_column
from w2vlab.words.lists import parse_words
from w2vlab.words.normalise import normalise

Bins = int | Sequence[Any]
"""A number of equal periods, their edges, or for a category the values to keep."""
MOST_BINS = 200
_SHORT_STEPS = (("h", 1), ("h", 6), ("D", 1), ("D", 7), ("M", 1), ("M", 3), ("M", 6))
_UNITS = {"h": "hour", "D": "day", "M": "month", "Y": "year"}
_YEAR_ZERO, _FIRST_MONDAY = -1970, 4


@dataclass(frozen=True, eq=False)
class Groups:
    column: str
    of_document: np.ndarray
    """(documents,), an index into `names`, or -1 for a document in no group."""
    names: tuple[str, ...]
    ordered: bool
    width: str = ""
    """Such as "20" or "3 months", if values were put in periods of one width."""
    doubt: str = ""
    """A warning, if the column can be read in two ways."""


def groupings(corpus: Corpus, column: str) -> Iterator[Groups]:
    """One group for each value; then, for numbers and dates, ever wider periods of round width."""
    values, exact = _read(corpus, column)
    yield exact
    if not exact.ordered or len(exact.names) < 3:
        return
    known = exact.of_document >= 0
    for places, width, origin, name, step in _steps(values[known]):
        if width > 2 * np.ptp(places):
            return
        numbers = np.floor(np.round((places - origin) / width, 9)).astype(np.int64)
        # An empty period keeps its place, unless it lies on the way to a stray value.
        low, high = np.quantile(numbers, (0.05, 0.95), method="nearest")
        if high - low >= 10 * len(exact.names):
            continue
        kept = np.union1d(numbers, np.arange(low, high))
        if len(kept) == 1:
            return
        starts = kept * width + origin
        ends, whole = starts + width, bool((places % 1 == 0).all())
        # A stub at either end, of half a period or less, joins its neighbour.
        if len(starts) > 3 and ends[0] == starts[1] <= places.min() + width / 2:
            starts, ends = np.delete(starts, 1), ends[1:]
            kept = np.delete(kept, 1)
        if len(starts) > 3 and starts[-1] == ends[-2] >= places.max() + whole - width / 2:
            starts, ends, kept = starts[:-1], np.delete(ends, -2), kept[:-1]
        of_document = np.full(len(values), -1)
        of_document[known] = np.searchsorted(kept, numbers, side="right") - 1
        names = _range_names(starts, ends, places, name)
        yield replace(exact, of_document=of_document, names=names, width=step)


def given_groups(corpus: Corpus, column: str, bins: Bins) -> Groups:
    """A period holds its first edge and not its second; the last period holds both."""
    values, exact = _read(corpus, column)
    if not exact.ordered:
        if isinstance(bins, int | np.integer):
            raise LabError(f'"{exact.column}" holds neither numbers nor dates, so it has no bins.')
        return chosen_groups(exact, bins)
    dated, known = values.dtype.kind == "M", exact.of_document >= 0
    places = (values.astype("datetime64[D]").astype(np.int64) if dated else values)[known]
    whole = bool((places % 1 == 0).all())
    if isinstance(bins, int | np.integer):
        if not 2 <= bins <= MOST_BINS:
            raise LabError(f"bins must be from 2 to {MOST_BINS}, not {bins}.")
        edges = np.linspace(places.min(), places.max() + whole, bins + 1)
        edges = np.unique(edges.round() if whole else edges)
    else:
        edges = _edges(bins, dated)
    numbers = np.searchsorted(edges[:-1], places, side="right") - 1
    of_document = np.full(len(values), -1)
    of_document[known] = np.where(places <= edges[-1], numbers, -1)
    if (of_document < 0).all():
        span = f"{exact.names[0]} to {exact.names[-1]}"
        raise LabError(f'No document lies within these bins: "{exact.column}" runs from {span}.')
    ends = np.append(edges[1:-1], edges[-1] + whole)
    names = _range_names(edges[:-1], ends, places, _date_name("D") if dated else _number_name)
    return replace(exact, of_document=of_document, names=names)


def parse_bins(text: str) -> Bins | None:
    """Bins as they are typed: nothing, a number such as "5", or "1790, 1900, 2030"."""
    items = parse_words(text)
    return int(items[0]) if len(items) == 1 and items[0].isdecimal() else items or None


def chosen_groups(groups: Groups, wanted: Sequence[Any]) -> Groups:
    """Only the groups of these names, in any letter case, in this order."""
    numbers = {normalise(name): number for number, name in enumerate(groups.names)}
    kept = []
    for name in map(str, [wanted] if isinstance(wanted, str) else wanted):
        if name not in groups.names and normalise(name.strip()) not in numbers:
            raise LabError(f'"{groups.column}" is never "{name}". It is {listed(groups.names)}.')
        exact = name in groups.names
        kept.append(groups.names.index(name) if exact else numbers[normalise(name.strip())])
    return only_groups(groups, list(dict.fromkeys(kept)))


def only_groups(groups: Groups, kept: Sequence[int] | np.ndarray) -> Groups:
    renumbered = np.full(len(groups.names) + 1, -1)
    renumbered[np.asarray(kept, int)] = np.arange(len(kept))
    names = tuple(groups.names[number] for number in kept)
    return replace(groups, of_document=renumbered[groups.of_document], names=names)


def at_most(corpus: Corpus, column: str, most: int) -> Groups:
    """The finest grouping with no more than `most` periods. Categories are left as they are."""
    for groups in groupings(corpus, column):
        if len(groups.names) <= most:
            break
    return groups


def _read(corpus: Corpus, column: str) -> tuple[np.ndarray, Groups]:
    """The column's values, and a group for each. Categories keep the order of the text."""
    typed = typed_column(cells_of(corpus, column))
    column, values = find_column(column, corpus.metadata) or column, typed.values
    if typed.kind == "category":
        numbers, names = pd.factorize(np.where(values == "", None, values))  # type: ignore[call-overload]
        return values, Groups(column, numbers, tuple(names), ordered=False)
    numbers, distinct = pd.factorize(values, sort=True)
    if typed.kind == "number":
        return values, Groups(column, numbers, tuple(map(_number_name, distinct)), ordered=True)
    unit = next(each for each in "YMDs" if (distinct == distinct.astype(f"M8[{each}]")).all())
    doubt = (
        f'The dates in "{column}" were read with the day first: 3/4/2020 is in April.'
        if typed.month_first is not None
        else ""
    )
    names = distinct.astype(f"M8[{unit}]").astype(str).tolist()
    return values, Groups(column, numbers, tuple(names), ordered=True, doubt=doubt)


_Namer = Callable[[float], str]


def _steps(values: np.ndarray) -> Iterator[tuple[np.ndarray, float, int, _Namer, str]]:
    """For each width: the values in its unit, the width, where a period starts, and names."""
    if values.dtype.kind != "M":
        for width in _round_widths(np.median(np.diff(np.unique(values)))):
            yield values, width, 0, _number_name, _number_name(width)
    for unit, width in _SHORT_STEPS:
        places = values.astype(f"M8[{unit}]").astype(np.int64)
        origin = _FIRST_MONDAY if width == 7 else 0
        yield places, width, origin, _date_name(unit), counted(width, _UNITS[unit])
    years = values.astype("M8[Y]").astype(np.int64)
    for width in _round_widths(0.9):
        yield years, width, _YEAR_ZERO, _date_name("Y"), counted(int(width), "year")


def _round_widths(above: float) -> Iterator[float]:
    powers = count(int(np.floor(np.log10(above))))
    widths = (step * 10.0**power for power in powers for step in (1, 2, 5))
    return (width for width in widths if width > above)


def _edges(bins: Sequence[Any], dated: bool) -> np.ndarray:
    kind = "dates such as 2024-12-31" if dated else "numbers"
    try:
        texts = np.array([str(each).strip() for each in bins])
        edges = (
            texts.astype("M8").astype("M8[D]").astype(np.int64) if dated else texts.astype(float)
        )
    except (ValueError, TypeError):
        raise LabError(f"The edges of these bins must be {kind}.") from None
    if not 3 <= len(edges) <= MOST_BINS or not all(a < b for a, b in pairwise(edges)):
        raise LabError(f"Give from 3 to {MOST_BINS} edges for the bins, in rising order.")
    return edges


def _range_names(
    starts: np.ndarray, ends: np.ndarray, places: np.ndarray, name: _Namer
) -> tuple[str, ...]:
    """Such as "1800 to 1819". The outermost reach no farther than the values do."""
    lasts = ends - bool((places % 1 == 0).all())
    first, last = places.min(), places.max()
    lows = np.where((starts < first) & (first <= lasts), first, starts)
    highs = np.where((starts <= last) & (last < lasts), last, lasts)
    ranges = zip(map(name, lows), map(name, highs), strict=True)
    return tuple(low if low == high else f"{low} to {high}" for low, high in ranges)


def _number_name(number: float) -> str:
    return f"{number:.12g}"


def _date_name(unit: str) -> _Namer:
    return lambda place: str(np.array(int(place), f"M8[{unit}]")) + ":00" * (unit == "h")
