"""From the rows of any table to documents: one column is the text, the others its metadata."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import TypeVar

from w2vlab.errors import LabError
from w2vlab.progress import Progress
from w2vlab.text.filters import listed
from w2vlab.text.formats.tables.columns import Row, cell_of, column_names, text_columns, word_count
from w2vlab.text.formats.tables.headers import find_header
from w2vlab.text.report import Documents, FileReport

SAMPLE_ROWS = 1000
NumberedRow = tuple[int, Row]
T = TypeVar("T")


def read_table(
    rows: Iterable[NumberedRow],
    report: FileReport,
    wanted: str | None,
    separator: str | None = None,
) -> Documents:
    """Find the header and read on. Only text with a separator can have overflowed its column."""
    rows = (each for each in rows if "".join(each[1]).strip())
    first = list(islice(rows, SAMPLE_ROWS))
    if not first:
        raise LabError("it is empty")
    sample = [row for _, row in first]
    header, start = find_header(sample, wanted)
    if titles := sample[: start - (header is not None)]:
        shown = listed(" ".join(row).strip() for row in titles)
        report = report.noting(f"Left out as a title above the table: {shown}")
    if header is None:
        report = report.noting("It has no header, so its first row was read as data.")
    lengths = Counter(map(len, sample[start:] or sample))
    if separator is None:
        width = max(len(header or ()), *lengths)
    elif header:  # Rows that are all longer than the header have further columns.
        spilt = all(row[-1].startswith(" ") for row in sample[start:])
        width = len(header) if spilt else max(len(header), min(lengths))
    else:
        width = lengths.most_common(1)[0][0]
    names = column_names(header, width)
    body = (each for each in chain(first[start:], rows) if each[1] != header or width == 1)
    return read_rows(body, names, sample[start:], report, wanted, separator)


def read_rows(
    rows: Iterable[NumberedRow],
    names: list[str],
    sample: list[Row],
    report: FileReport,
    wanted: str | None,
    separator: str | None = None,
) -> Documents:
    """Read rows whose columns are known; the text column is chosen on the sample."""
    chosen, others = text_columns(names, sample, wanted)
    if others:
        report = report.noting(f"Text in other columns is kept only as metadata: {listed(others)}.")
    if (
        not wanted
        and len(names) > 1
        and all(word_count(cell_of(row, chosen[0])) < 2 for row in sample)
    ):
        report = report.noting(f"No column holds running text; {names[chosen[0]]} was read.")
    texts: list[bytes] = []
    sources, overflowing = [], []
    kept: dict[int, list[str]] = {
        column: [] for column in range(len(names)) if column not in chosen
    }
    shared: dict[str, str] = {}
    strays: list[str] = []
    if separator and chosen[-1] == len(names) - 1 > 0:
        rows = _with_stray_lines(rows, strays)
    for number, row in rows:
        while separator is None and len(row) > len(names):  # A column that starts far down.
            kept[len(names)] = [""] * len(texts)
            names = [*names, f"column {len(names) + 1}"]
        if len(row) != len(names):
            if "".join(row[len(names) :]).strip():
                overflowing.append(str(number))
            row = _fitted(row, len(names), chosen[-1], separator or "")
        texts.append("\n\n".join([row[column] for column in chosen]).encode(errors="replace"))
        sources.append(f"{report.name}, row {number}")
        for column, cells in kept.items():
            cells.append(shared.setdefault(cell := row[column].strip(), cell))
    if not texts:
        raise LabError("it has a header but no rows, so no text")
    if overflowing:
        rows_named = listed(overflowing)
        report = report.noting(f"Rows whose extra cells were read as text: {rows_named}.")
    if strays:
        report = report.noting(f"Lines read as more of the row above: {listed(strays)}.")
    metadata = {names[column]: cells for column, cells in kept.items() if any(cells)}
    column_read = ", ".join(names[column] for column in chosen)
    return Documents(replace(report, column=column_read), texts, sources, metadata)


def reporting(rows: Iterable[T], total: int, progress: Progress) -> Iterator[tuple[int, T]]:
    """Number rows from 1, and report on the way."""
    for number, row in enumerate(rows, 1):
        if number % 4096 == 0:
            progress(min(1.0, number / total), None)
        yield number, row


def _with_stray_lines(rows: Iterable[NumberedRow], strays: list[str]) -> Iterator[NumberedRow]:
    """Give a line of bare text between two rows to the first, whose line break was not quoted."""
    held: list[NumberedRow] = []
    for number, row in rows:
        if len(row) > 1 or not word_count(row[0]):
            if len(held) > 1 and len(held[0][1]) > 1:
                (first, cells), *lines = held
                strays += [str(each) for each, _ in lines]
                held = [(first, [*cells[:-1], "\n".join([cells[-1], *(c[0] for _, c in lines)])])]
            yield from held
            held = []
        held.append((number, row))
    yield from held


def _fitted(row: Row, width: int, text: int, separator: str) -> Row:
    """Pad a short row. In a long one, take the text to have held unquoted separators."""
    if not "".join(row[width:]).strip():
        return [*row[:width], *[""] * (width - len(row))]
    end = text + 1 + len(row) - width
    glue = separator if row[text + 1].startswith(" ") else f"{separator} "
    return [*row[:text], glue.join(row[text:end]), *row[end:]]
