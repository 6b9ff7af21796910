"""Vectors as a table with a column for each dimension: CSV, TSV, R's tables and Parquet."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from w2vlab.errors import LabError
from w2vlab.files.delimited import split_rows
from w2vlab.files.spreadsheets import unescape_formula
from w2vlab.vectors.formats.rows import BLOCK, Batch, Rows, some
from w2vlab.vectors.formats.word2vec import NUMBER, whole_lines

WORD_COLUMNS = ("word", "words", "token", "tokens", "term", "terms", "key")

_LONE_QUOTE = re.compile(rb'(?m)^[^"\n]*"[^"\n]*$')
_SPACES_ONLY = re.compile(rb'(?m)("[^"]*")|^ +(?=\r?$)')
_QUOTED_WORD = re.compile(rb'"[^\n]*"[ \t]')
_ESCAPED_QUOTE = re.compile(rb'\\"(?![ \t][-\d])')
_NOT_DIMENSIONS = {"", "count", "frequency", "freq", "rank", "id", "index", "__index_level_0__"}


@dataclass(frozen=True)
class Columns:
    """How a delimited file begins."""

    delimiter: str
    names: list[str]
    numeric: list[bool]
    skipped_lines: int
    decimal_point: str
    from_r: bool = False
    """Every word is quoted, and a quotation mark inside one follows a backslash."""


def is_numeric_cell(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell.strip().replace(",", ".").encode("latin-1")))


def word_column(names: list[str], rows: list[list[str]]) -> int:
    """The column that tells the rows apart with text. Of several, the one named for words."""
    preferred = (*WORD_COLUMNS, "label", "name", "text")

    def fitness(column: int) -> tuple[bool, bool, int, int]:
        cells = [row[column] for row in rows[:2000] if column < len(row) and row[column]]
        name = names[column].strip().lower() if column < len(names) else ""
        textual = name in WORD_COLUMNS or 2 * sum(map(is_numeric_cell, cells)) < len(cells)
        distinct = len(set(cells))
        place = preferred.index(name) if name in preferred else len(preferred)
        return textual, 10 * distinct > 7 * len(rows[:2000]), -place, distinct

    return max(range(len(rows[0]) if rows else 1), key=fitness)


def find_layout(head: bytes) -> Columns | None:
    """The reading of a file's first lines that finds the most columns of numbers."""
    layouts = [each for delimiter in "\t;, " if (each := _layout(head, delimiter))]
    return max(layouts, key=lambda each: sum(each.numeric), default=None)


def _layout(head: bytes, delimiter: str) -> Columns | None:
    lines = filter(bytes.strip, head.splitlines())
    if from_r := delimiter in " \t" and all(map(_QUOTED_WORD.match, lines)):
        head = _ESCAPED_QUOTE.sub(b'""', head)
    # Latin-1 keeps every byte; words are decoded later, like those of any other format.
    rows = list(split_rows(io.StringIO(head.decode("latin-1"), newline=""), delimiter))
    widths = Counter(len(row) for _, row in reversed(rows) if len(row) > 1)
    width = max(widths, key=lambda each: widths[each], default=0)
    filled = [i for i, (_, row) in enumerate(rows) if len(row) > 1 and any(row[1:])]
    body = [rows[i][1] for i in filled if len(rows[i][1]) == width]
    if not body:
        return None
    columns = list(zip(*(body[1:] or body), strict=True))
    numeric = [2 * sum(map(is_numeric_cell, column)) > len(column) for column in columns]
    if not any(numeric[1:]):
        return None
    first = rows[filled[0]][1]
    if not any(columns[-1]):  # Each row ends in a separator, and the header may not.
        first = [*first, ""] if first[-1] else first
    if len(first) == width - 1:  # R gives the column of row names no heading.
        first = ["", *first]
    headed = len(first) == width and _is_header(first, numeric)
    if delimiter == " " and not (headed or from_r):
        return None  # This is GloVe's text, where quotation marks are words.
    unnamed = [f"column {i + 1}" if any(cells) else "" for i, cells in enumerate(columns)]
    names = first if headed else unnamed
    if not all(numeric) and _counts_up(columns[0]):
        names[0] = ""  # Row numbers are no dimension.
    last_skipped = filled[0] if headed else filled[0] - 1
    commas = any("," in cell and is_numeric_cell(cell) for row in body for cell in row[1:])
    skipped_lines = rows[last_skipped][0] if last_skipped >= 0 else 0
    return Columns(delimiter, names, numeric, skipped_lines, "," if commas else ".", from_r)


def _counts_up(cells: tuple[str, ...]) -> bool:
    numbers = [int(cell) for cell in cells if cell.isascii() and cell.isdigit() and len(cell) < 9]
    return len(cells) > 1 and len(numbers) == len(cells) and numbers == sorted(set(numbers))


def _is_header(row: list[str], numeric: list[bool]) -> bool:
    """Names over the numbers, or dimensions numbered as pandas numbers them."""
    cells = [cell.strip() for cell, number in zip(row[1:], numeric[1:], strict=True) if number]
    counting = any(cells == [str(i + start) for i in range(len(cells))] for start in (0, 1))
    # So few numbers may count up by chance.
    counting &= len(cells) > 2 or row[0].strip().lower() in {"", *WORD_COLUMNS}
    return counting or not any(map(is_numeric_cell, cells))


def delimited_rows(stream: IO[bytes], layout: Columns) -> Rows:
    word, dimensions, repairs = _choose_columns(layout.names, layout.numeric)

    def batches() -> Iterator[Batch]:
        for part in _parts(stream, layout, word, dimensions):
            words, vectors = part.column(0).to_pylist(), _matrix(part.columns[1:])
            filled = np.flatnonzero(~np.isnan(vectors).all(axis=1) | [bool(w) for w in words])
            words = [unescape_formula(words[i].decode("latin-1")).encode("latin-1") for i in filled]
            yield words, vectors[filled]

    return Rows(batches(), repairs=repairs)


def numbers_in(stream: IO[bytes], head: bytes) -> np.ndarray:
    """A table of numbers alone, with no header."""
    first = head.strip().partition(b"\n")[0].strip().decode("latin-1")
    delimiter = next((each for each in "\t;, " if each in first), "\t")
    width = len(head.lstrip(b"\r\n").partition(b"\n")[0].split(delimiter.encode()))
    point = "," if delimiter != "," and "," in first else "."
    layout = Columns(delimiter, [""] * width, [], 0, point)
    parts = _parts(stream, layout, None, range(dim := min(width, first.count(delimiter) + 1)))
    numbers = np.concatenate([np.empty((0, dim), np.float32), *(_matrix(p.columns) for p in parts)])
    return numbers[~np.isnan(numbers).all(axis=1)]


def parquet_rows(stream: IO[bytes]) -> Rows:
    """A column of words, with a column for each dimension or one column of lists."""
    from pyarrow import parquet

    file = parquet.ParquetFile(stream)
    schema = file.schema_arrow
    kinds = [getattr(each.type, "value_type", each.type) for each in schema]
    numeric = [pa.types.is_floating(kind) or pa.types.is_integer(kind) for kind in kinds]
    word, dimensions, repairs = _choose_columns(schema.names, numeric)

    def batches() -> Iterator[Batch]:
        for part in file.iter_batches(1 << 14):
            words = part.column(word).cast(pa.string()).fill_null("").cast(pa.binary())
            yield words.to_pylist(), _matrix([part.column(i) for i in dimensions])

    return Rows(batches(), repairs=repairs)


def _choose_columns(names: list[str], numeric: list[bool]) -> tuple[int, list[int], list[str]]:
    """The column of words, the columns of numbers, and a note of any that are neither."""
    plain = [name.strip().lower() for name in names]
    named = [i for i, name in enumerate(plain) if name in WORD_COLUMNS]
    word = [*named, *(i for i, number in enumerate(numeric) if not number), 0][0]
    others = [i for i in range(len(names)) if i != word]
    dimensions = [i for i in others if numeric[i] and plain[i] not in _NOT_DIMENSIONS]
    if not dimensions:
        raise LabError("it has no columns of numbers beside its words.")
    unused = [names[i] for i in others if i not in dimensions and plain[i]]
    return word, dimensions, [f"Columns left out: {some(unused)}."] if unused else []


def _whole_rows(stream: IO[bytes], layout: Columns) -> Iterator[tuple[bytes, bool]]:
    """Blocks that end outside any quoted cell, each with whether it uses quoting."""
    for _ in range(layout.skipped_lines):
        stream.readline()
    for block in whole_lines(stream):
        block = _ESCAPED_QUOTE.sub(b'""', block) if layout.from_r else block
        # Tabs and spaces often come with no quoting, and " is then a word.
        quoted = layout.delimiter in ",;" or not (b'"' in block and _LONE_QUOTE.search(block))
        while quoted and block.count(b'"') % 2 and len(block) < 2 * BLOCK:
            if not (rest_of_cell := stream.read(1 << 16) + stream.readline(BLOCK)):
                break
            block += rest_of_cell
        yield _SPACES_ONLY.sub(rb"\1", block) if b"\n " in block else block, quoted


def _parts(
    stream: IO[bytes], layout: Columns, word: int | None, dimensions: Iterable[int]
) -> Iterator[pa.RecordBatch]:
    names = [f"column {i + 1}" for i in range(len(layout.names))]
    types = {} if word is None else {names[word]: pa.binary()}
    types |= {names[i]: pa.float32() for i in dimensions}
    conversion = arrow_csv.ConvertOptions(
        column_types=types,
        include_columns=list(types),
        null_values=[""],
        decimal_point=layout.decimal_point,
    )
    read = 0
    for block, quoted in _whole_rows(stream, layout):
        try:
            table = arrow_csv.read_csv(
                pa.BufferReader(block),
                arrow_csv.ReadOptions(column_names=names, use_threads=False),
                arrow_csv.ParseOptions(
                    delimiter=layout.delimiter, quote_char=quoted and '"', newlines_in_values=True
                ),
                conversion,
            )
        except pa.ArrowInvalid as error:
            row = re.search(r"Row #(\d+): (.*)", str(error))
            cause = f"row {read + int(row[1]):,}: {row[2]}" if row else str(error)
            raise LabError(f"{cause[:120]}.") from None
        read += len(table)
        yield from (part for part in table.to_batches() if len(part))


def _matrix(columns: list[pa.Array]) -> np.ndarray:
    """Columns of numbers or of lists, side by side. A missing value becomes NaN."""
    sides = []
    for column in columns:
        if pa.types.is_nested(column.type):
            lengths = column.value_lengths().unique().to_pylist()
            if len(lengths) != 1 or not lengths[0]:
                raise LabError("its vectors are not all of one length.")
            sides.append(column.flatten().to_numpy(False).reshape(len(column), -1).T)
        else:
            sides.append(column.to_numpy(False)[None])
    return np.concatenate(sides).T
