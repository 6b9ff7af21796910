"""A table with each vector in one cell, as pandas, NumPy, R and databases print a list."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import IO

import numpy as np

from w2vlab.errors import LabError
from w2vlab.files.delimited import split_rows
from w2vlab.files.spreadsheets import unescape_formula
from w2vlab.vectors.formats.rows import Batch, Rows, shown, some
from w2vlab.vectors.formats.table import is_numeric_cell, word_column
from w2vlab.vectors.formats.word2vec import whole_lines

_SAMPLE_ROWS = 12
_BATCH_ROWS = 2000
_UNQUOTED = re.compile(r"(?<=[,; ])(\[[-+\d .,eE]{3,}\])(?=[,;]|\s*$)")
_NAMES = re.compile(r"(?:np\.)?(?:float\d+|array|tensor|list|c)\(|dtype=[\w.]+")
_PUNCTUATION = str.maketrans("[](){},;|", " " * 9)


@dataclass(frozen=True)
class ListLayout:
    delimiter: str
    names: list[str]
    """Empty if there is no header."""
    word: int
    vector: int
    dim: int
    skipped_rows: int


def find_list_layout(head: bytes) -> ListLayout | None:
    """The reading of a file's first rows that finds the longest list in one column."""
    layouts = [each for delimiter in "\t;, " if (each := _layout(head, delimiter))]
    return max(layouts, key=lambda each: each.dim, default=None)


def list_rows(stream: IO[bytes], layout: ListLayout) -> Rows:
    def batches() -> Iterator[Batch]:
        rows = islice(_split(whole_lines(stream), layout.delimiter), layout.skipped_rows, None)
        while part := list(islice(rows, _BATCH_ROWS)):
            vectors = np.array([_vector(line, row, layout) for line, row in part])
            yield [unescape_formula(row[layout.word]).encode("latin-1") for _, row in part], vectors

    used = (layout.word, layout.vector)
    unused = [name for i, name in enumerate(layout.names) if name and i not in used]
    return Rows(batches(), repairs=[f"Columns left out: {some(unused)}."] if unused else [])


def _split(blocks: Iterable[bytes], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    # Latin-1 keeps every byte; words are decoded later, like those of any other format.
    lines = (line for block in blocks for line in io.StringIO(block.decode("latin-1"), newline=""))
    if delimiter != "\t":
        lines = (line if '"' in line else _UNQUOTED.sub(r'"\1"', line) for line in lines)
    rows = split_rows(lines, delimiter, padded=delimiter != " ")
    return ((line, row) for line, row in rows if any(map(str.strip, row)))


def _items(cell: str) -> list[str]:
    return (_NAMES.sub(" ", cell) if "(" in cell else cell).translate(_PUNCTUATION).split()


def _length(cell: str) -> int:
    """How many numbers the cell lists; 0 for text, and for one number such as 0,5 or 1,000,000."""
    if is_numeric_cell(cell) or not re.search(r"[.\[({]", cell):
        return 0
    items = _items(cell)
    return len(items) if all(is_numeric_cell(each) or each == "..." for each in items[:20]) else 0


def _layout(head: bytes, delimiter: str) -> ListLayout | None:
    rows = [row for _, row in islice(_split([head], delimiter), _SAMPLE_ROWS)]
    lengths = [[_length(cell) for cell in row] if row[1:] else [0] for row in rows]
    first = next((i for i, each in enumerate(lengths) if max(each) > 1), len(rows))
    if not (body := rows[first:]):
        return None
    width, dim = len(body[0]), max(lengths[first])
    vector = lengths[first].index(dim)
    alike = [len(each) == width and each[vector] > 1 for each in lengths[first:]]
    if 2 * sum(alike) <= len(rows) - 3 or 2 * sum(alike) <= len(alike) or dim < width - 3:
        return None
    names = rows[first - 1] if first and len(rows[first - 1]) >= max(2, width - 1) else []
    names = [""] * (width - len(names)) + names if names else []
    without_lists = [["" if _length(cell) > 1 else cell for cell in row] for row in body]
    word = word_column(names, without_lists)
    return ListLayout(delimiter, names, word, vector, dim, first) if word != vector else None


def _vector(line: int, row: list[str], layout: ListLayout) -> np.ndarray:
    if len(row) <= max(layout.word, layout.vector):
        raise LabError(f"line {line:,} ({shown(row[0])}) lacks its word or its vector.")
    items = _items(row[layout.vector])
    where = f"line {line:,} ({shown(row[layout.word].encode('latin-1'))})"
    if "..." in items:
        raise LabError(f"{where} was shortened with ... when saved. Save it with .tolist().")
    if len(items) != layout.dim:
        raise LabError(f"{where} has {len(items)} numbers, where {layout.dim} are expected.")
    try:
        return np.array(items, np.float64)
    except ValueError:
        wrong = next((each for each in items if not is_numeric_cell(each)), items[0])
        raise LabError(f"{where} has {shown(wrong)} where a number should be.") from None
