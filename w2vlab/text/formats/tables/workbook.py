"""Excel and OpenDocument workbooks: each sheet is a table."""

import io
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, PasswordError

from w2vlab.errors import CancelledError, LabError
from w2vlab.progress import Progress, part
from w2vlab.text.formats.tables.rows import read_table, reporting
from w2vlab.text.report import Documents, FileReport

_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


def read_workbook(
    data: bytes, report: FileReport, wanted: str | None, progress: Progress
) -> Iterator[Documents]:
    workbook = _opened(data)
    titles = workbook.sheet_names
    if len(titles) == 1:
        yield _read_sheet(workbook, 0, report, wanted, progress)
        return
    sheets = [
        _read_sheet(
            workbook,
            number,
            replace(report, name=f"{report.name}, {title}"),
            wanted,
            part(progress, number / len(titles), (number + 1) / len(titles)),
        )
        for number, title in enumerate(titles)
    ]
    sizes = [sum(map(len, sheet.texts)) for sheet in sheets]
    main_column = sheets[sizes.index(max(sizes))].report.column
    for title, sheet, size in zip(titles, sheets, sizes, strict=True):
        column = sheet.report.column
        if 0 < size < max(sizes) / 5 and column.lower() != main_column.lower():
            reason = f'it is a small sheet of notes, with no column "{main_column}"'
            yield Documents(replace(sheet.report, skipped=reason, column="", notes=()))
        else:
            yield replace(sheet, metadata={"sheet": [title] * len(sheet.texts), **sheet.metadata})


def _read_sheet(
    workbook: CalamineWorkbook,
    number: int,
    report: FileReport,
    wanted: str | None,
    progress: Progress,
) -> Documents:
    try:
        sheet = workbook.get_sheet_by_index(number, load_merged_cells=False)
        rows = (list(map(_written, row)) for row in (sheet.iter_rows() if sheet.height else ()))
        return read_table(reporting(rows, sheet.total_height + 1, progress), report, wanted)
    except CancelledError:
        raise
    except (LabError, CalamineError) as error:
        return Documents(replace(report, skipped=str(error)))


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
    if isinstance(cell, datetime):
        return cell.isoformat(" ").removesuffix(" 00:00:00")
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
