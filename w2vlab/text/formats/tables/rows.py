"""From the rows of any table to documents: some columns are the text, the others its metadata."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice, zip_longest
from typing import TypeVar

from w2vlab.errors import LabError
from w2vlab.progress import Progress
from w2vlab.prose import listed
from w2vlab.text.formats.inputs import Upload
from w2vlab.text.formats.markup.fragments import without_html
from w2vlab.text.formats.tables.columns import (
    Row,
    cell_of,
    column_names,
    likeliest_text,
    named_columns,
    word_count,
    words_by_column,
)
from w2vlab.text.formats.tables.headers import Header, find_header
from w2vlab.text.metadata.columns import MetadataBuilder, rare_columns_note
from w2vlab.text.report import Documents, FileReport
from w2vlab.text.settings import ReadSettings

SAMPLE_ROWS = 1000
_BATCH = 256
NumberedRow = tuple[int, Row]
T = TypeVar("T")


@dataclass(frozen=True)
class Table:
    """Rows whose columns have names. They are read once the text column has been chosen."""

    report: FileReport
    names: list[str]
    rows: Iterable[NumberedRow]
    sample: list[Row]
    text: Sequence[str] = ()
    """The text columns, where the format or files of the same shape settle them."""
    separator: str | None = None
    """Only a table with a separator can have text that overflowed its column."""
    constants: Mapping[str, str] = field(default_factory=dict)
    """Metadata that all its rows share."""

    @cached_property
    def words(self) -> dict[str, int]:
        """How many words each column of the sample holds."""
        counts = words_by_column(self.sample)
        return {name: counts[column] for column, name in enumerate(self.names)}


def table_of_rows(
    rows: Iterable[NumberedRow],
    report: FileReport,
    settings: ReadSettings,
    separator: str | None = None,
) -> Table:
    """Find the header, or take the one that the settings name."""
    # A row of one empty cell, unlike an empty line, is a blank answer in a table of one column.
    rows = (each for each in rows if any(map(str.strip, each[1])) or each[1] == [""])
    first = list(islice(rows, SAMPLE_ROWS + 1))
    full = [each for each in first if any(map(str.strip, each[1]))]
    if not full:
        raise LabError("it is empty")
    sample = [row for _, row in full]
    header, start, note = _header(full, settings)
    if titles := sample[: start - (header is not None)]:
        shown = listed(" ".join(row).strip() for row in titles)
        report = report.noting(f"Left out as a title above the table: {shown}")
    lengths = Counter(map(len, sample[start:] or sample))
    if separator is None:
        width = max(len(header or ()), *(n for n in lengths if n < 1000 or lengths[n] > 1), 1)
    elif header:  # Rows that are all longer than the header have further columns.
        spilt = all(row[-1].startswith(" ") for row in sample[start:])
        width = len(header) if spilt else max(len(header), min(lengths))
    else:
        width = lengths.most_common(1)[0][0]
    above = full[start - 1][0] if start else 0
    body = (
        each
        for each in chain(first, rows)
        if each[0] > above and (width == 1 or each[1] not in (header, [""]))
    )
    report = report.noting(note) if note else report
    return Table(report, column_names(header, width), body, sample[start:], separator=separator)


def _header(rows: list[NumberedRow], settings: ReadSettings) -> Header:
    if settings.header_row is None:
        found = find_header([row for _, row in rows], settings.text_column)
        first = rows[found.start][1] if found.row is None else ()
        # A filter on one of its cells shows that the first row names the columns.
        asked = (rf"(?i)(?<!\S){re.escape(cell.strip())} *[=<>~!]" for cell in first if cell)
        if settings.where and any(re.search(each, settings.where) for each in asked):
            return Header(first, found.start + 1)
        return found
    if settings.header_row == 0:
        return Header(None, 0)
    for start, (number, row) in enumerate(rows, 1):
        if number == settings.header_row:
            return Header(row, start)
    raise LabError(f"its row {settings.header_row} is empty, so it cannot be the header")


def table_of_records(
    records: Sequence[Mapping[str, str]],
    report: FileReport,
    text: str | None = None,
    names: list[str] | None = None,
) -> Table:
    """`text` is the field that holds the text, if the format has one."""
    names = names or list(dict.fromkeys(name for record in records for name in record))
    if not names:
        raise LabError("it holds no text")

    def row(record: Mapping[str, str]) -> Row:
        return [record.get(name, "") for name in names]

    sample = [row(record) for record in records[:: len(records) // SAMPLE_ROWS + 1]]
    return Table(report, names, enumerate(map(row, records), 1), sample, [text] if text else [])


def documents_of_table(table: Table, settings: ReadSettings, upload: Upload) -> Documents:
    names, wanted = table.names, settings.text_column
    read = named_columns(names, wanted) if wanted else table.text or [likeliest_text(table.words)]
    report = table.report if wanted else table.report.noting(*_doubts(table, read))
    chosen = [names.index(name) for name in read]
    rows, strays, overflowing = iter(table.rows), list[str](), list[str]()
    if table.separator and chosen[-1] == len(names) - 1 > 0:
        rows = _with_stray_lines(rows, strays)
    if table.separator is not None:
        rows = _fitted(rows, len(names), chosen[-1], table.separator, overflowing)
    texts: list[bytes] = []
    sources: list[str] = []
    builder, shared = MetadataBuilder(), dict[str, str]()
    while batch := list(islice(rows, _BATCH)):
        numbers, cells = zip(*batch, strict=True)
        upload.check(size := sum(map(len, chain.from_iterable(cells))), report.name)
        upload.size += size
        columns = list(zip_longest(names, *cells, fillvalue=""))
        parts = zip(*(columns[number][1:] for number in chosen), strict=True)
        texts += ["\n\n".join(each).encode(errors="replace") for each in parts]
        sources += [f"{report.name}, row {number}" for number in numbers]
        kept = {
            name or f"column {number + 1}": [shared.setdefault(c, c) for c in map(str.strip, rest)]
            for number, (name, *rest) in enumerate(columns)
            if number not in chosen and any(rest)
        }
        builder.add(kept, len(batch))
    if not texts:
        raise LabError("it has a header but no rows, so no text")
    built, rare = builder.build()
    if rare:
        report = report.noting(rare_columns_note(rare))
    if overflowing:
        report = report.noting(f"Rows whose extra cells were read as text: {listed(overflowing)}.")
    if strays:
        report = report.noting(f"Lines read as more of the row above: {listed(strays)}.")
    metadata = {column: [cell] * len(texts) for column, cell in table.constants.items()}
    metadata |= {name: built[name] for name in names if name in built} | built
    documents = Documents(replace(report, column=", ".join(read)), texts, sources, metadata)
    return documents if settings.split_on_spaces else without_html(documents)


def _doubts(table: Table, read: Sequence[str]) -> Iterator[str]:
    """Notes on a choice of text column that the user did not make."""
    much = max(1, 3 * len(table.sample))
    if others := [name for name, n in table.words.items() if name not in read and n >= much]:
        yield f"Text in other columns is kept only as metadata: {listed(others)}."
    cells = (cell_of(row, table.names.index(read[0])) for row in table.sample)
    if not table.text and len(table.names) > 1 and all(word_count(cell) < 2 for cell in cells):
        yield f"No column holds running text; {read[0]} was read."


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


def _fitted(
    rows: Iterable[NumberedRow], width: int, text: int, separator: str, overflowing: list[str]
) -> Iterator[NumberedRow]:
    """In a row that is too long, take the text to have held unquoted separators."""
    for number, row in rows:
        if len(row) > width and "".join(row[width:]).strip():
            overflowing.append(str(number))
            end = text + 1 + len(row) - width
            glue = separator if row[text + 1].startswith(" ") else f"{separator} "
            row = [*row[:text], glue.join(row[text:end]), *row[end:]]
        yield number, row
