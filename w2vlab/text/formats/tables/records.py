"""JSON and JSON Lines, with the records in a list, in a wrapper, keyed by id or by column."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from w2vlab.errors import LabError
from w2vlab.files.archives import printable
from w2vlab.progress import Progress
from w2vlab.prose import listed
from w2vlab.text.formats.inputs import Input
from w2vlab.text.formats.tables.columns import TEXT_NAMES, word_count
from w2vlab.text.formats.tables.rows import (
    SAMPLE_ROWS,
    Table,
    reporting,
    table_of_records,
    table_of_rows,
)
from w2vlab.text.formats.talk.chats import read_messenger
from w2vlab.text.metadata.columns import rare_columns, rare_columns_note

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


def find_records(value: Any, wanted: str | None, left_out: list[str]) -> list[Any]:
    """The names of a wrapper's other fields are added to `left_out`."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if (rows := _from_columns(value)) is not None:
        return rows
    sizes = {key: _size(each) for key, each in value.items()}
    nested = [key for key, each in value.items() if isinstance(each, dict | list) and each]
    names = {wanted.lower()} if wanted else TEXT_NAMES
    own_text = sum(sizes[key] for key in value if key.lower() in names and key not in nested)
    if 5 * own_text > sum(sizes.values()):
        return [value]
    inner = list(value.values())
    if len(inner) > 1 and all(_alike(each, inner[0]) for each in inner):
        if isinstance(inner[0], dict):
            return [{"key": key, **each} for key, each in value.items()]
        if isinstance(inner[0], str) and _are_texts_by_id(value):
            return [{"key": key, "text": each} for key, each in value.items()]
    if 2 * sum(sizes[key] for key in nested) <= sum(sizes.values()):
        return [value]
    largest = value[max(nested, key=lambda key: sizes[key])]
    # Lists like the largest are read too, as with "train" and "test".
    opened = [key for key in nested if value[key] is largest or _alike_lists(value[key], largest)]
    left_out += [printable(key) for key in value if key not in opened and sizes[key]]
    return [record for key in opened for record in find_records(value[key], wanted, left_out)]


def is_grid(rows: list[Any]) -> bool:
    """Lists of one length whose cells hold phrases, unlike sentences already split into words."""
    if not all(isinstance(row, list) and len(row) == len(rows[0]) for row in rows):
        return False
    cells = [cell for row in rows[:SAMPLE_ROWS] for cell in row[:SAMPLE_ROWS]]
    return not any(isinstance(cell, dict | list) for cell in cells) and _has_phrases(cells)


def _from_columns(value: dict[str, Any]) -> list[Any] | None:
    """The rows of a table stored in one of the ways that pandas has, if this is one."""
    columns = list(value.values())
    if isinstance(value.get("columns"), list) and is_grid(value.get("data") or [None]):
        return [dict(zip(map(str, value["columns"]), row, strict=False)) for row in value["data"]]
    if is_grid(columns) and (TEXT_NAMES & value.keys() or not all(map(_has_phrases, columns))):
        return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
    if columns and all(map(_is_numbered, columns)):
        numbers = dict.fromkeys(number for column in columns for number in column)
        return [{name: cells.get(number) for name, cells in value.items()} for number in numbers]
    return None


def _are_texts_by_id(value: dict[str, str]) -> bool:
    """Unlike the fields of one record, they are many, numbered, or all running text."""
    is_numbered = all(any(map(str.isdigit, key)) for key in value)
    return len(value) > 20 or is_numbered or all(word_count(each) > 1 for each in value.values())


def _is_numbered(value: Any) -> bool:
    return isinstance(value, dict) and all(
        key.isdigit() and not isinstance(cell, dict) for key, cell in value.items()
    )


def _has_phrases(cells: list[Any]) -> bool:
    return any(" " in str(cell) for cell in cells)


def _alike(one: Any, other: Any) -> bool:
    if isinstance(one, dict) and isinstance(other, dict):
        return bool(one.keys() & other.keys())
    return type(one) is type(other)


def _alike_lists(one: Any, other: Any) -> bool:
    return isinstance(one, list) and isinstance(other, list) and _alike(one[0], other[0])


def _size(value: Any) -> int:
    if isinstance(value, dict | list):
        return sum(map(_size, value.values() if isinstance(value, dict) else value))
    return len(value) if isinstance(value, str) else 0
