"""Finding the records in a JSON value: inside a wrapper object, keyed by id, or by column."""

from typing import Any

from w2vlab.files.archives import printable
from w2vlab.text.formats.tables.columns import TEXT_NAMES, word_count
from w2vlab.text.formats.tables.rows import SAMPLE_ROWS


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
