"""Excel and OpenDocument workbooks: each sheet is a table."""

import io
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, PasswordError

from w2vlab.errors import CancelledError, LabError
from w2vlab.progress import Progress, part
from w2vlab.text.documents import Documents
from w2vlab.text.formats.table import read_table, reporting
from w2vlab.text.report import FileReport


def read_workbook(
    data: bytes, report: FileReport, wanted: str | None, progress: Progress
) -> Iterator[Documents]:
    workbook = _opened(data)
    titles = workbook.sheet_names
    for number, title in enumerate(titles):
        own = report if len(titles) == 1 else replace(report, name=f"{report.name}, {title}")
        share = part(progress, number / len(titles), (number + 1) / len(titles))
        try:
            sheet = workbook.get_sheet_by_index(number)
            rows = (
                ([_written(cell) for cell in row] for row in sheet.iter_rows())
                if sheet.height
                else ()
            )
            documents = read_table(reporting(rows, sheet.total_height + 1, share), own, wanted)
        except CancelledError:
            raise
        except (LabError, CalamineError) as error:
            yield Documents(replace(own, skipped=str(error)))
            continue
        if len(titles) > 1:
            named = {"sheet": [title] * len(documents.texts), **documents.metadata}
            documents = replace(documents, metadata=named)
        yield documents


def _opened(data: bytes) -> CalamineWorkbook:
    try:
        return CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise LabError("it is encrypted: save it without its password") from None
    except CalamineError:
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
