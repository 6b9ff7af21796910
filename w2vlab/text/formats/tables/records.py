"""JSON and JSON Lines."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from w2vlab.errors import LabError
from w2vlab.files.archives import printable
from w2vlab.progress import Progress
from w2vlab.text.filters import find_column, listed
from w2vlab.text.formats.tables.columns import Row
from w2vlab.text.formats.tables.json_layouts import find_records, is_grid
from w2vlab.text.formats.tables.rows import SAMPLE_ROWS, read_rows, read_table, reporting
from w2vlab.text.report import Documents, FileReport

# Numbers stay as they were written.
_DECODER = json.JSONDecoder(strict=False, parse_int=str, parse_float=str, parse_constant=str)


def read_records(
    text: bytes, report: FileReport, wanted: str | None, progress: Progress
) -> Documents:
    values, damaged = _values(text, progress)
    if damaged:
        report = report.noting(f"Lines left out because they are not JSON: {listed(damaged)}.")
    left_out: list[str] = []
    if len(values) > 1:
        records, report = values, replace(report, format="JSON Lines")
    else:
        records = find_records(values[0], wanted, left_out)
    if left_out:
        report = report.noting(f"Fields outside the records were left out: {listed(left_out)}.")
    if is_grid(records):
        rows = [["" if cell is None else printable(str(cell)) for cell in row] for row in records]
        return read_table(reporting(rows, len(rows), progress), report, wanted)

    for number, record in reporting(records, len(records), progress):
        records[number - 1] = _flat(record)
    names = list(dict.fromkeys(name for record in records for name in record))
    if not names:
        raise LabError("it holds no text")
    if len(names) * len(records) > 50 * sum(map(len, records)) + 10**6:
        raise LabError(f"its records share too few fields to make a table ({len(names):,} in all)")

    def row(record: dict[str, str]) -> Row:
        return [record.get(name, "") for name in names]

    if wanted and find_column(wanted, names) is None:  # "body" may stand for "fields.body".
        wanted = next((n for n in names if n.lower().endswith(f".{wanted.lower()}")), wanted)
    sample = [row(record) for record in records[:: len(records) // SAMPLE_ROWS + 1]]
    return read_rows(enumerate(map(row, records), 1), names, sample, report, wanted)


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


def _flat(record: Any) -> dict[str, str]:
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
            text = value if isinstance(value, str) else json.dumps(value)
            found.setdefault(name or "text", []).append(text)

    visit("", record)
    return {printable(name): printable(_joined(texts)) for name, texts in found.items()}


def _joined(texts: list[str]) -> str:
    if len(texts) == 1:
        return texts[0]
    return ("\n\n" if any(" " in text for text in texts) else " ").join(texts)
