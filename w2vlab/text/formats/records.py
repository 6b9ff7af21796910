"""JSON and JSON Lines."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from w2vlab.errors import LabError
from w2vlab.progress import Progress
from w2vlab.text.documents import Documents
from w2vlab.text.formats.layout import TEXT_NAMES, Row
from w2vlab.text.formats.table import SAMPLE_ROWS, read_rows, read_table, reporting
from w2vlab.text.metadata import find_column, listed
from w2vlab.text.report import FileReport
from w2vlab.text.unpacking import printable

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
        records = _records(values[0], wanted, left_out)
    if left_out:
        report = report.noting(f"Fields outside the records were left out: {listed(left_out)}.")
    if _is_grid(records):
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


def _records(value: Any, wanted: str | None, left_out: list[str]) -> list[Any]:
    """The records in a value, whatever envelope they came in."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [dict(zip(value["columns"], row, strict=False)) for row in value["data"]]
    inner = list(value.values())
    if len(inner) > 1 and _is_grid(inner) and any(_names_text(key, wanted) for key in value):
        return [dict(zip(value, cells, strict=True)) for cells in zip(*inner, strict=True)]
    if (
        inner
        and all(isinstance(each, dict) and all(map(str.isdigit, each)) for each in inner)
        and not any(isinstance(cell, dict) for each in inner for cell in each.values())
    ):
        keys = dict.fromkeys(key for each in inner for key in each)
        return [{name: cells.get(key) for name, cells in value.items()} for key in keys]
    if any(isinstance(each, str) and _names_text(key, wanted) for key, each in value.items()) and (
        _size([each for each in inner if isinstance(each, str)]) * 5 > _size(inner)
    ):
        return [value]
    sizes = {key: _size(each) for key, each in value.items()}
    nested = [key for key, each in value.items() if isinstance(each, dict | list) and each]
    lists = [key for key in nested if isinstance(value[key], list)]
    largest = max(nested, key=lambda key: sizes[key], default=None)
    is_keyed = len(inner) > 1 and all(type(each) is type(inner[0]) for each in inner)
    if is_keyed and isinstance(inner[0], dict) and inner[0].keys() & inner[1].keys():
        return [{"key": key, **each} for key, each in value.items()]
    if largest is None or 2 * sum(sizes[key] for key in nested) < sum(sizes.values()):
        return [{"key": key, "text": each} for key, each in value.items()] if is_keyed else [value]
    opened = [largest]
    if largest in lists:  # Its like are read too, as with "train" and "test".
        opened = [key for key in lists if _alike(value[key][0], value[largest][0])]
    left_out += [printable(key) for key in value if key not in opened and sizes[key] > 0]
    return [record for key in opened for record in _records(value[key], wanted, left_out)]


def _names_text(key: str, wanted: str | None) -> bool:
    return key.lower() == wanted.lower() if wanted else key.lower() in TEXT_NAMES


def _alike(one: Any, other: Any) -> bool:
    if isinstance(one, dict) and isinstance(other, dict):
        return one is other or bool(one.keys() & other.keys())
    return type(one) is type(other)


def _size(value: Any) -> int:
    if isinstance(value, dict | list):
        return sum(map(_size, value.values() if isinstance(value, dict) else value))
    return len(value) if isinstance(value, str) else 0


def _is_grid(records: list[Any]) -> bool:
    """Lists of one length whose cells hold phrases, unlike sentences already split into words."""
    if not records or not all(
        isinstance(each, list) and len(each) == len(records[0]) for each in records
    ):
        return False
    cells = [cell for each in records[:SAMPLE_ROWS] for cell in each[:SAMPLE_ROWS]]
    return not any(isinstance(cell, dict | list) for cell in cells) and any(
        " " in str(cell) for cell in cells
    )


def _flat(record: Any) -> dict[str, str]:
    """Nested fields get dotted names, and the items of a list are put end to end."""
    found: dict[str, list[str]] = {}

    def visit(name: str, value: Any) -> None:
        if isinstance(value, dict):
            for key, each in value.items():
                visit(f"{name}.{key}" if name else key, each)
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
