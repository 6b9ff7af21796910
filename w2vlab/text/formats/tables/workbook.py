"""Excel and OpenDocument workbooks: each sheet is a table."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, PasswordError

from w2vlab.errors import LabError
from w2vlab.files.unpacking import TooMuchError
from w2vlab.progress import part
from w2vlab.text.formats.inputs import Input, damaged
from w2vlab.text.formats.tables.columns import likeliest_text
from w2vlab.text.formats.tables.exports import as_export
from w2vlab.text.formats.tables.rows import NumberedRow, Table, reporting, table_of_rows
from w2vlab.text.formats.tables.sparse_sheets import Sheet, sparse_sheets
from w2vlab.text.report import Documents

_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


def read_workbook(file: Input) -> list[Table | Documents]:
    sheets = sparse_sheets(file) or _dense_sheets(_opened(file.data))
    if len(sheets) == 1:
        return [_table(sheets[0], file)]
    found: list[Table | Documents] = []
    sizes = []
    for number, sheet in enumerate(sheets):
        report = replace(file.report, name=f"{file.report.name}, {sheet.title}")
        progress = part(file.progress, number / len(sheets), (number + 1) / len(sheets))
        try:
            table = _table(sheet, replace(file, report=report, progress=progress))
            rows = list(table.rows)
        except TooMuchError:
            raise
        except LabError as error:
            found.append(Documents(replace(report, skipped=str(error))))
            sizes.append(0)
        else:
            found.append(replace(table, rows=rows, constants={"sheet": sheet.title}))
            sizes.append(max(table.words.values()) * len(rows) // max(1, len(table.sample)))
    return found if file.settings.text_column else _without_notes(found, sizes)


def _without_notes(sheets: list[Table | Documents], sizes: list[int]) -> list[Table | Documents]:
    """Leave out a small sheet that lacks the text column of the largest."""
    largest = sheets[sizes.index(max(sizes))] if sheets else None
    if not isinstance(largest, Table):
        return sheets
    column = likeliest_text(largest.words)
    reason = f'it is a small sheet of notes, with no column "{column}"'
    return [
        Documents(replace(sheet.report, skipped=reason, notes=()))
        if isinstance(sheet, Table)
        and size < max(sizes) / 5
        and column.lower() not in map(str.lower, sheet.names)
        else sheet
        for sheet, size in zip(sheets, sizes, strict=True)
    ]


def _table(sheet: Sheet, file: Input) -> Table:
    def rows() -> Iterator[NumberedRow]:
        height, cells = sheet.rows()
        for number, row in reporting(cells, height, file.progress):
            written = list(map(_written, row))
            while len(row) > 1 and written and not written[-1]:
                written.pop()
            if written:
                yield number, written

    return as_export(table_of_rows(rows(), file.report, file.settings), file)


def _dense_sheets(workbook: CalamineWorkbook) -> list[Sheet]:
    def rows(number: int) -> tuple[int, Iterable[Any]]:
        try:
            sheet = workbook.get_sheet_by_index(number, load_merged_cells=False)
        except CalamineError as error:
            raise damaged(error) from None
        return sheet.total_height + 1, sheet.iter_rows() if sheet.height else ()

    titles = workbook.sheet_names
    return [Sheet(title, partial(rows, number)) for number, title in enumerate(titles)]


def _opened(data: bytes) -> CalamineWorkbook:
    try:
        return CalamineWorkbook.from_filelike(io.BytesIO(data))
    except CalamineError as error:
        if isinstance(error, PasswordError) or _ENCRYPTED in data:
            raise LabError("it is encrypted: save it without its password") from None
        advice = "save it as docx, xlsx or PDF"
        raise LabError(
            f"it is damaged, encrypted or an unsupported office file: {advice}"
        ) from None


def _written(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    if cell is None:
        return ""
    if isinstance(cell, datetime):
        return cell.isoformat(" ").removesuffix(" 00:00:00")
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
