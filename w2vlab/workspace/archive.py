"""A Corpus, Run or Embedding as a zip of JSON, .npy and Arrow members. Nothing is pickled."""

import json
from collections.abc import Callable
from dataclasses import asdict, fields, is_dataclass
from functools import cache, partial
from pathlib import Path
from types import UnionType
from typing import Any, BinaryIO, TypeVar, get_args, get_origin, get_type_hints
from zipfile import BadZipFile, ZipFile

import numpy as np
import pyarrow as pa

from w2vlab.arrays import handed_over
from w2vlab.errors import LabError

T = TypeVar("T")


class DamagedError(LabError):
    """A stored file does not hold what was written to it."""


def pack(value: Any, file: BinaryIO) -> None:
    with ZipFile(file, "w") as archive:
        _pack(value, archive, "", {})


def unpack(kind: type[T], path: Path, **classes: type) -> T:
    """Read a value back; `classes` names the subclass of a field that is declared as a base."""
    try:
        with ZipFile(path) as archive:
            return _unpack(kind, archive, "", classes, cache(partial(_read_array, archive)))
    except (OSError, EOFError, BadZipFile, ValueError, KeyError, TypeError, RuntimeError) as error:
        raise DamagedError("The stored data is damaged and cannot be opened.") from error


def _pack(value: Any, archive: ZipFile, folder: str, tables: dict[str, np.ndarray]) -> None:
    plain = {}
    for field in fields(value):
        name, part = folder + field.name, getattr(value, field.name)
        if isinstance(part, np.ndarray):
            _write_array(part, archive, name, tables)
        elif isinstance(part, pa.Array | pa.ChunkedArray):
            table = pa.table({field.name: part})
            with (
                archive.open(f"{name}.arrow", "w", force_zip64=True) as member,
                pa.ipc.new_stream(member, table.schema) as stream,
            ):
                stream.write_table(table)
        elif is_dataclass(part):
            _pack(part, archive, f"{name}/", tables)
        else:
            plain[field.name] = part
    archive.writestr(f"{folder}values.json", json.dumps(plain, default=_plain))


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


def _read_array(archive: ZipFile, member: str) -> np.ndarray:
    with archive.open(member) as file:
        return handed_over(np.lib.format.read_array(file, allow_pickle=False))


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    return asdict(value) if is_dataclass(type(value)) else dict(value)


def _unpack(
    kind: type[T],
    archive: ZipFile,
    folder: str,
    classes: dict[str, type],
    array: Callable[[str], np.ndarray],
) -> T:
    plain = json.loads(archive.read(f"{folder}values.json"))
    members = set(archive.namelist())
    values = {}
    for field, hint in get_type_hints(kind).items():
        name = folder + field
        if field in plain:
            values[field] = _restored(hint, plain[field])
        elif f"{name}.npy" in members:
            values[field] = array(f"{name}.npy")
        elif f"{name}.same" in members:
            values[field] = array(archive.read(f"{name}.same").decode())
        elif f"{name}.arrow" in members:
            values[field] = pa.ipc.open_stream(archive.read(f"{name}.arrow")).read_all()[field]
        elif f"{name}/values.json" in members:
            nested = classes.get(field, _required(hint))
            values[field] = _unpack(nested, archive, f"{name}/", {}, array)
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
