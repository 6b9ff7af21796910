"""Any result as CSV tables, and the check that it comes out the same a second time."""

import re
from collections.abc import Mapping
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from w2vlab.files.atomic import replacing
from w2vlab.files.serialiser import fields_of, is_record
from w2vlab.files.spreadsheets import csv_bytes
from w2vlab.text.corpus import Corpus
from w2vlab.training.run import Run
from w2vlab.vectors.embedding import Embedding

TOLERANCE = 1e-4
TIMINGS = "seconds"
"""The one column that no two runs share."""
_Plain = str | int | float | np.generic | None


def tables_of(result: Any) -> dict[str, pd.DataFrame]:
    """The result's tables by name, then one of its single values. Models and texts are left out."""
    tables: dict[str, pd.DataFrame] = {}
    values: dict[str, str] = {}

    def gather(name: str, part: Any) -> None:
        if isinstance(part, pd.DataFrame | pd.Series):
            tables[name or "table"] = _flat(pd.DataFrame(part))
        elif _is_plain(part):
            values[name or "value"] = _written(part)
        elif isinstance(part, Mapping) and all(map(_is_plain, part.values())):
            if filled := {key: value for key, value in part.items() if _written(value)}:
                gather(name, pd.DataFrame({"name": list(filled), "value": list(filled.values())}))
        elif isinstance(part, tuple | list) and all(is_record(type(each)) for each in part):
            records = list(map(_named_parts, part))
            rows = [{key: each[key] for key in each if _is_plain(each[key])} for each in records]
            gather(name, pd.DataFrame(rows))
            for number, (record, row) in enumerate(zip(records, rows, strict=True), 1):
                for key in [key for key in record if key not in row]:
                    gather(f"{name} {number} {key}".strip(), record[key])
        else:
            for key, inner in _named_parts(part).items():
                gather(f"{name} {key}".strip(), inner)

    gather("", result)
    if values := {name: value for name, value in values.items() if value}:
        gather("values", pd.DataFrame({"name": list(values), "value": list(values.values())}))
    return {name: table for name, table in tables.items() if len(table.columns)}


def csv_files(tables: Mapping[str, pd.DataFrame]) -> dict[str, bytes]:
    return {
        f"{numbered_name(number, name)}.csv": csv_bytes(table)
        for number, (name, table) in enumerate(tables.items(), 1)
    }


def numbered_name(number: int, title: str) -> str:
    """A file name that is safe on any system, whatever the title holds."""
    words = re.findall(r"\w+", title.lower())
    return "-".join([f"{number:02}", *words])[:50].rstrip("-")


def write_tables(result: Any, folder: str | Path) -> None:
    """Write each table of any result to this folder, as CSV."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, content in csv_files(tables_of(result)).items():
        with replacing(Path(folder, name)) as file:
            file.write(content)


def check_tables(result: Any, folder: str | Path) -> pd.DataFrame:
    """Compare a result with the tables in a folder: table, same and largest_difference.

    Numbers may differ by 0.0001, and timings by any amount.
    """
    made = csv_files(tables_of(result))
    kept = {path.name: path.read_bytes() for path in Path(folder).glob("*.csv")}
    names = sorted(made.keys() | kept.keys())
    gaps = [_difference(made[n], kept[n]) if n in made and n in kept else np.inf for n in names]
    same = np.array(gaps) <= TOLERANCE
    return pd.DataFrame({"table": names, "same": same, "largest_difference": gaps})


def _difference(*files: bytes) -> float:
    """The largest gap between two tables' numbers; infinite if their shapes or words differ."""
    read = partial(pd.read_csv, dtype=str, keep_default_na=False, skip_blank_lines=False)
    try:
        first, second = (
            read(BytesIO(each)).drop(columns=TIMINGS, errors="ignore") for each in files
        )
    except ValueError:  # The file was edited, and is no table now.
        return np.inf
    if first.shape != second.shape or list(first) != list(second):
        return np.inf
    unlike = (first != second).to_numpy()
    a, b = (pd.to_numeric(table.to_numpy()[unlike], errors="coerce") for table in (first, second))
    return float(np.nan_to_num(np.abs(a - b), nan=np.inf).max(initial=0))


def _is_plain(value: Any) -> bool:
    """Whether it fits in one cell."""
    if isinstance(value, tuple | list) and not is_record(type(value)):
        return all(map(_is_plain, value))
    return isinstance(value, _Plain)


def _written(value: Any) -> str:
    if isinstance(value, tuple | list):
        return ", ".join(map(_written, value))
    if isinstance(value, float | np.floating):
        return f"{value:.6g}"
    return "" if value is None or value is pd.NA else str(value)


def _named_parts(value: Any) -> dict[str, Any]:
    if isinstance(value, Corpus | Embedding | Run):
        return {}
    if is_record(type(value)):
        # A passage's marks only say where a page highlights it.
        return {name: part for name, part in fields_of(value).items() if name != "marks"}
    if isinstance(value, Mapping):
        return {str(key): part for key, part in value.items()}
    parts = value if isinstance(value, tuple | list) else ()
    return {str(number): part for number, part in enumerate(parts, 1)}


def _flat(frame: pd.DataFrame) -> pd.DataFrame:
    """The table with distinct text for column names, and one type in each column."""
    if any(frame.index.names) or frame.index.dtype.kind not in "iu":
        frame = frame.reset_index(allow_duplicates=True)
    columns: dict[str, Any] = {}
    for label, column in frame.reset_index(drop=True).items():
        name = str(label)
        while name in columns:
            name += "′"
        mixed = pd.api.types.is_object_dtype(column.dtype) or column.dtype == "category"
        columns[name] = column.astype(object).map(_written).astype("str") if mixed else column
    return pd.DataFrame(columns)
