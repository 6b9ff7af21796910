"""JSON and JSON Lines."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from w2vlab.errors import LabError
from w2vlab.files.archives import printable
from w2vlab.progress import Progress
from w2vlab.text.formats.inputs import Input
from w2vlab.text.formats.tables.json_layouts import find_records, is_grid
from w2vlab.text.formats.tables.rows import Table, reporting, table_of_records, table_of_rows
from w2vlab.text.formats.talk.messengers import read_messenger
from w2vlab.text.metadata.columns import rare_columns, rare_columns_note
from w2vlab.text.metadata.filters import listed

# Numbers stay as they were written.
_DECODER = json.JSONDecoder(strict=False, parse_int=str, parse_float=str, parse_constant=str)


def read_json(file: Input) -> Table:
    try:
        return _read(file)
    except RecursionError:
        raise LabError("it is damaged: its values are nested too deeply") from None


def _read(file: Input) -> Table:
    values, damaged = _values(file.data, file.progress)
    settings = file.settings
    is_open = settings.file_format == "auto" and not settings.text_column
    if len(values) == 1 and is_open and (chat := read_messenger(values[0], file)):
        return chat
    report = file.named("JSON Lines").report if len(values) > 1 else file.report
    if damaged:
        report = report.noting(f"Lines left out because they are not JSON: {listed(damaged)}.")
    left_out: list[str] = []
    records = values if len(values) > 1 else find_records(values[0], settings.text_column, left_out)
    if left_out:
        report = report.noting(f"Fields outside the records were left out: {listed(left_out)}.")
    if is_grid(records):
        rows = [["" if cell is None else printable(str(cell)) for cell in row] for row in records]
        return table_of_rows(reporting(rows, len(rows), file.progress), report, settings)

    for number, record in reporting(records, len(records), file.progress):
        records[number - 1] = flattened(record)
    filled = Counter(name for record in records for name in record)
    asked = (settings.text_column or "").lower().replace(" ", "").split(",")
    rare = [name for name in rare_columns(filled, len(records)) if name.lower() not in asked]
    for name in rare:
        del filled[name]
    if rare and not filled:
        raise LabError(f"its records share too few fields to make a table ({len(rare):,} in all)")
    report = report.noting(rare_columns_note(rare)) if rare else report
    return table_of_records(records, report, names=list(filled))


def is_json(text: bytes) -> bool:
    """Whether a file that claims to be plain text opens as a list of records or texts does."""
    if not re.match(rb'\s*(\[\s*)?\{\s*"[^"]*"\s*:|\s*\[\s*"[^\n]*?"\s*,', text[:4000]):
        return False
    return text[-100:].rstrip().endswith((b"]", b"}"))


def _values(text: bytes, progress: Progress) -> tuple[list[Any], list[str]]:
    """The one value, or one for each line; and the numbers of the lines that are damaged."""
    lines = text[: 1 << 20].strip().splitlines()
    if not lines:
        raise LabError("it is empty")
    if not (len(lines) > 1 and _line_value(lines[0]) is not None):
        try:
            return list(_concatenated(text.decode(errors="replace"))), []
        except json.JSONDecodeError as error:
            fault = (
                f"it is not valid JSON: {error.msg} at line {error.lineno}, column {error.colno}"
            )
    else:
        fault = "it is not valid JSON: most of its lines are damaged"
    values, damaged = [], []
    stream = io.BytesIO(text if b"\n" in text.strip() else text.replace(b"\r", b"\n"))
    for number, line in reporting(stream, text.count(b"\n") + 1, progress):
        if (value := _line_value(line)) is not None:
            values.append(value)
        elif line.strip():
            damaged.append(str(number))
    if len(values) < max(1, len(damaged)):
        raise LabError(fault)
    return values, damaged


def _concatenated(text: str) -> Iterator[Any]:
    end = 0
    while (start := json.decoder.WHITESPACE.match(text, end).end()) < len(text):  # type: ignore[attr-defined]
        value, end = _DECODER.raw_decode(text, start)
        yield value


def _line_value(line: bytes) -> Any:
    line = line.strip(b" \t\r\n\x1e").removeprefix(b"\xef\xbb\xbf")
    try:
        return _DECODER.decode(
            (line[:-1] if line.endswith(b"},") else line).decode(errors="replace")
        )
    except json.JSONDecodeError:
        return None


def flattened(record: Any) -> dict[str, str]:
    """Nested fields get dotted names, and the items of a list are put end to end."""
    found: dict[str, list[str]] = {}

    def visit(name: str, value: Any) -> None:
        if isinstance(value, dict):
            for key, each in value.items():
                # Chats hold a styled stretch of a "text" as a record with a "text" of its own.
                visit(f"{name}.{key}" if name not in ("", key) else key, each)
        elif isinstance(value, list):
            for each in value:
                visit(name, each)
        elif value is not None:
            text = value if isinstance(value, str) else json.dumps(value, default=str).strip('"')
            found.setdefault(name or "text", []).append(text)

    visit("", record)
    return {printable(name): printable(_joined(texts)) for name, texts in found.items()}


def _joined(texts: list[str]) -> str:
    if len(texts) == 1:
        return texts[0]
    return ("\n\n" if any(" " in text for text in texts) else " ").join(texts)
