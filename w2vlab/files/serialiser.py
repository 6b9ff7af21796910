"""A dataclass as a zip of JSON, .npy and Arrow members. Nothing is pickled.

A field is read back as the type that it declares. One that is declared `Any` may hold any result,
so it is written as a tree that names its own types.
"""

import json
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, fields, is_dataclass
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, BinaryIO, TypeVar, cast, get_args, get_origin, get_type_hints
from zipfile import BadZipFile, ZipFile

import numpy as np
import pyarrow as pa

from w2vlab.arrays import freeze_in_place
from w2vlab.errors import LabError

T = TypeVar("T")
_ArrayReader = Callable[[str], np.ndarray]
_FAILURES = (OSError, EOFError, BadZipFile, ValueError, LookupError, TypeError, RuntimeError)


class DamagedError(LabError):
    """A stored file does not hold what was written to it."""


def pack(value: Any, file: BinaryIO, given: Sequence[object] = ()) -> None:
    """Write a value. The objects `given` are not copied: `unpack` must be given them too."""
    with ZipFile(file, "w") as archive:
        _pack(value, archive, "", {}, given)


def unpack(kind: type[T], path: Path, given: Sequence[object] = (), **classes: type) -> T:
    """Read a value back; `classes` names the subclass of a field that is declared as a base."""
    try:
        with ZipFile(path) as archive:
            return _unpack(kind, archive, "", classes, _array_reader(archive), given)
    except _FAILURES as error:
        raise DamagedError("The stored data is damaged and cannot be opened.") from error


def _pack(
    value: Any, archive: ZipFile, folder: str, tables: dict[str, np.ndarray], given: Sequence[Any]
) -> None:
    plain = {}
    for field in fields(value):
        name, part = folder + field.name, getattr(value, field.name)
        if field.type is Any:
            archive.writestr(f"{name}.json", json.dumps(_tree(part, archive, name, tables, given)))
        elif isinstance(part, np.ndarray):
            _write_array(part, archive, name, tables)
        elif isinstance(part, pa.Array | pa.ChunkedArray):
            _write_arrow(pa.table({field.name: part}), archive, name)
        elif is_dataclass(part):
            _pack(part, archive, f"{name}/", tables, given)
        else:
            plain[field.name] = part
    archive.writestr(f"{folder}values.json", json.dumps(plain, default=_plain))


def _tree(
    value: Any, archive: ZipFile, name: str, tables: dict[str, np.ndarray], given: Sequence[Any]
) -> Any:
    """The value as JSON: a scalar as it is, anything else as [its kind, its content]."""

    def branches(parts: Any) -> list[Any]:
        return [_tree(part, archive, f"{name}/{i}", tables, given) for i, part in enumerate(parts)]

    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, str | int | float | None):
        return value
    if places := [place for place, each in enumerate(given) if each is value]:
        return ["given", places[0]]
    if isinstance(value, bytes):
        archive.writestr(name, value)
        return ["bytes", name]
    if isinstance(value, np.ndarray):
        _write_array(value, archive, name, tables)
        return ["array", name]
    if (pandas := sys.modules.get("pandas")) and isinstance(value, pandas.DataFrame):
        _write_arrow(pa.Table.from_pandas(value), archive, name)
        return ["frame", name]
    if isinstance(value, pa.Array | pa.ChunkedArray):
        _write_arrow(pa.table({"column": value}), archive, name)
        return ["column", name]
    kind = type(value)
    if kind in (tuple, list):
        return [kind.__name__, branches(value)]
    if isinstance(value, Mapping):
        return ["dict", branches(value.items())]
    if not is_record(kind):
        raise TypeError(f"A {kind.__name__} cannot be stored.")
    return [f"{kind.__module__}:{kind.__qualname__}", branches(fields_of(value).items())]


def _from_tree(tree: Any, archive: ZipFile, array: _ArrayReader, given: Sequence[Any]) -> Any:
    match tree:
        case ["given", place]:
            return given[place]
        case ["bytes", name]:
            return archive.read(name)
        case ["array", name]:
            return array(name)
        case ["frame", name]:
            return _read_arrow(archive, name).to_pandas()
        case ["column", name]:
            return _read_arrow(archive, name)["column"]
        case [kind, branches]:
            parts = [_from_tree(branch, archive, array, given) for branch in branches]
            containers = {"tuple": tuple, "list": list, "dict": dict}
            return containers[kind](parts) if kind in containers else _record(kind)(**dict(parts))
    return tree


def is_record(kind: Any) -> bool:
    """Whether it is one of this package's own dataclasses or named tuples."""
    ours = isinstance(kind, type) and kind.__module__.startswith("w2vlab.")
    return ours and (is_dataclass(kind) or hasattr(kind, "_fields"))


def fields_of(record: Any) -> dict[str, Any]:
    if isinstance(record, tuple):
        return cast(Any, record)._asdict()
    return {each.name: getattr(record, each.name) for each in fields(record) if each.init}


def _record(path: str) -> type:
    """The class of this name. Its module is never imported for it, so a file runs no code."""
    module, name = path.split(":")
    kind: Any = getattr(sys.modules[module], name, None)
    if not is_record(kind):
        raise TypeError(path)
    return kind


def _write_arrow(table: pa.Table, archive: ZipFile, name: str) -> None:
    with (
        archive.open(f"{name}.arrow", "w", force_zip64=True) as member,
        pa.ipc.new_stream(member, table.schema) as stream,
    ):
        stream.write_table(table)


def _read_arrow(archive: ZipFile, name: str) -> pa.Table:
    return pa.ipc.open_stream(archive.read(f"{name}.arrow")).read_all()


def _write_array(
    array: np.ndarray, archive: ZipFile, name: str, tables: dict[str, np.ndarray]
) -> None:
    """Write an array. If an equal one is in `tables` already, write only that member's name."""
    for member, table in tables.items():
        if table.dtype == array.dtype and np.array_equal(table, array):
            archive.writestr(f"{name}.same", member)
            return
    with archive.open(f"{name}.npy", "w", force_zip64=True) as file:
        np.lib.format.write_array(file, array, allow_pickle=False)
    if array.ndim == 2:
        tables[f"{name}.npy"] = array


def _array_reader(archive: ZipFile) -> _ArrayReader:
    """Reads arrays by name, so that equal tables share their memory."""
    members = set(archive.namelist())

    @cache
    def array(name: str) -> np.ndarray:
        if f"{name}.same" in members:
            return array(archive.read(f"{name}.same").decode().removesuffix(".npy"))
        with archive.open(f"{name}.npy") as file:
            return freeze_in_place(np.lib.format.read_array(file, allow_pickle=False))

    return array


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    return asdict(value) if is_dataclass(type(value)) else dict(value)


def _unpack(
    kind: type[T],
    archive: ZipFile,
    folder: str,
    classes: dict[str, type],
    array: _ArrayReader,
    given: Sequence[Any],
) -> T:
    plain = json.loads(archive.read(f"{folder}values.json"))
    members = set(archive.namelist())
    values = {}
    for field, hint in get_type_hints(kind).items():
        name = folder + field
        if field in plain:
            values[field] = _restored(hint, plain[field])
        elif f"{name}.json" in members:
            tree = json.loads(archive.read(f"{name}.json"))
            values[field] = _from_tree(tree, archive, array, given)
        elif f"{name}.npy" in members or f"{name}.same" in members:
            values[field] = array(name)
        elif f"{name}.arrow" in members:
            values[field] = _read_arrow(archive, name)[field]
        elif f"{name}/values.json" in members:
            nested = classes.get(field, _required(hint))
            values[field] = _unpack(nested, archive, f"{name}/", {}, array, given)
    return kind(**values)


def _required(hint: Any) -> Any:
    return get_args(hint)[0] if isinstance(hint, UnionType) else hint


def _restored(hint: Any, value: Any) -> Any:
    """Turn JSON's lists and objects back into the tuples and dataclasses that were declared."""
    hint = _required(hint)
    if isinstance(value, list):
        if value and isinstance(value[0], list | dict):
            return tuple(_restored(get_args(hint)[0], item) for item in value)
        return tuple(value)
    if isinstance(value, dict) and get_origin(hint) is None:
        hints = get_type_hints(hint)
        return hint(**{name: _restored(hints[name], item) for name, item in value.items()})
    if isinstance(value, dict) and get_origin(get_args(hint)[1]) is tuple:
        return {name: tuple(items) for name, items in value.items()}
    return value
