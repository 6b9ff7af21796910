"""Workbooks that calamine would take gigabytes for.

It holds a sheet as a full rectangle, with a copy of a shared string in each cell that uses it. So
one far-away cell, or one long string in many rows, makes a small file huge.
"""

import io
import re
import struct
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import repeat
from typing import Any, NamedTuple

from w2vlab.errors import LabError
from w2vlab.files.archives import DAMAGE, Member
from w2vlab.text.formats.documents.office import blocks_of, parts_of
from w2vlab.text.formats.inputs import Input, damaged
from w2vlab.text.formats.markup.parsing import local_name, parse_strictly

_FREE_CELLS = 3_000_000
_FREE_BYTES = 10**8
_LAST_COLUMN, _LAST_ROW = 1 << 14, 1 << 24
_SHARED = re.compile(rb"""t=["']s["'][^<]*<(?:\w+:)?v>(\d{1,9})<""")
_COLUMN = re.compile(rb"""r=["']([A-Z]{1,3})\d""")
_ROW = re.compile(rb"""row [^>]*?\br=["'](\d{1,9})""")


class Sheet(NamedTuple):
    title: str
    rows: Callable[[], tuple[int, Iterable[Any]]]
    """About how many rows there are, and each row's cells."""


def sparse_sheets(file: Input) -> list[Sheet]:
    """The sheets of an ods file, or of an xlsx file that is mostly gaps; otherwise none."""
    if not file.data.startswith(b"PK"):
        return []
    parts = parts_of(file.data)
    if "content.xml" in parts:
        found = _OpenDocumentSheets(file)
        if (fault := parse_strictly(blocks_of(parts["content.xml"]), found)) and found.sheets:
            raise LabError(f"it is damaged ({fault})")
        return [Sheet(title, partial(_repeated, runs)) for title, runs in found.sheets]
    for name, sheet in parts.items():
        if re.fullmatch(r"xl/worksheets/\w+\.bin", name):
            _check_binary_sheet(sheet)
    return _streamed(file.data) if _is_sparse(parts, file) else []


def _check_binary_sheet(sheet: Member) -> None:
    """An xlsb sheet opens with its extent. No other library reads it."""
    if extent := re.search(rb"(?s)\x94\x01\x10(.{16})", next(blocks_of(sheet), b"")[:1000]):
        top, bottom, left, right = struct.unpack("<4I", extent[1])
        if (bottom - top + 1) * (right - left + 1) > 5 * _FREE_CELLS + sheet.size:
            raise LabError(f"a stray cell stretches it to row {bottom + 1:,}: save it as xlsx")


def _is_sparse(parts: Mapping[str, Member], file: Input) -> bool:
    """Scan an xlsx file's XML, and refuse it if its shared strings come to too much text."""
    strings = [each for name, each in parts.items() if name.lower().endswith("/sharedstrings.xml")]
    xml = b"".join(block for each in strings for block in blocks_of(each))
    lengths = [len(string) for string in re.split(rb"<(?:\w+:)?si[ >/]", xml)[1:]]
    longest, text, is_sparse = max(lengths, default=0), 0, False
    for name, sheet in parts.items():
        if not re.fullmatch(r"(?i)xl/worksheets/[^/]+\.xml", name):
            continue
        columns, height, cells = {b"A"}, 0, 0
        for block in blocks_of(sheet):
            columns.update(_COLUMN.findall(block))
            height = max([height, *map(int, _ROW.findall(block))])
            cells += (values := block.count(b"v>") // 2) + block.count(b"is>") // 2
            if longest * cells > _FREE_BYTES and values:
                used = map(int, _SHARED.findall(block))
                text += sum(max(0, lengths[n] - 40) for n in used if n < len(lengths))
                file.upload.check(text, file.report.name)
        last = max(columns, key=lambda letters: (len(letters), letters))
        width = sum((letter - 64) * 26**place for place, letter in enumerate(last[::-1]))
        is_sparse |= width * height > _FREE_CELLS + 10 * cells
    return is_sparse or text > _FREE_BYTES + 10 * len(xml)


def _streamed(data: bytes) -> list[Sheet]:
    """openpyxl is ten times slower, but holds one row at a time."""
    from openpyxl import load_workbook

    # It has no errors of its own, so only its calls stand inside these guards.
    errors = (SyntaxError, LookupError, ValueError, TypeError, *DAMAGE)

    def rows(sheet: Any) -> Iterator[Any]:
        try:
            yield from sheet.iter_rows(values_only=True)
        except errors as error:
            raise damaged(error) from None

    def opened(sheet: Any) -> tuple[int, Iterable[Any]]:
        height = sheet.max_row or 1 << 20
        sheet.reset_dimensions()
        return height, rows(sheet)

    try:
        workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except errors as error:
        raise damaged(error) from None
    return [Sheet(sheet.title, partial(opened, sheet)) for sheet in workbook.worksheets]


def _repeated(runs: list[tuple[list[str], int]]) -> tuple[int, Iterable[Any]]:
    while runs and not runs[-1][0]:
        runs.pop()
    return sum(n for _, n in runs), (row for cells, n in runs for row in repeat(cells, n))


class _OpenDocumentSheets:
    """A parser target that gathers each sheet's rows, with how often each is repeated."""

    def __init__(self, file: Input) -> None:
        self.file = file
        self.sheets: list[tuple[str, list[tuple[list[str], int]]]] = []
        self.open: list[dict[str, str]] = []
        self.row: list[str] = []
        self.text: list[str] = []
        self.gap = self.size = self.paragraphs = self.comments = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name = local_name(tag)
        self.open.append({local_name(key): value for key, value in attributes.items()})
        self.paragraphs += name == "p"
        self.comments += name == "annotation"
        if name == "table":
            self.sheets.append((self.open[-1].get("name", ""), []))
        elif name in ("p", "line-break", "s", "tab"):
            self.data("\n" if name in ("p", "line-break") else " ")

    def data(self, text: str) -> None:
        if self.paragraphs and not self.comments:
            self.text.append(text)

    def end(self, tag: str) -> None:
        name, attributes = local_name(tag), self.open.pop()
        self.paragraphs -= name == "p"
        self.comments -= name == "annotation"
        if name in ("table-cell", "covered-table-cell"):
            count = _count(attributes.get("number-columns-repeated", ""), _LAST_COLUMN)
            date = attributes.get("date-value", "").replace("T", " ").removesuffix(" 00:00:00")
            if cell := date or attributes.get("value") or "".join(self.text)[1:]:
                self.row += [""] * min(self.gap, _LAST_COLUMN) + [cell] * count
            self.gap, self.text = 0 if cell else self.gap + count, []
        elif name == "table-row" and self.sheets:
            count = _count(attributes.get("number-rows-repeated", ""), _LAST_ROW)
            self.size += count * (len(self.row) * 8 + sum(map(len, self.row)))
            self.file.upload.check(self.size - len(self.file.data), self.file.report.name)
            self.sheets[-1][1].append((self.row, count))
            self.row, self.gap = [], 0


def _count(written: str, most: int) -> int:
    return min(int(written[:12]), most) if written.isdecimal() else 1
