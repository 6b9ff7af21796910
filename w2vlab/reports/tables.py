"""Any result as CSV tables, and the check that it comes out the same a second time."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from w2vlab.arguments import explains_arguments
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
    """The result's data frames by name, then its lists as tables, then its single values."""
    frames: dict[str, Any] = {}
    lists: dict[str, list[dict[str, Any]]] = defaultdict(list)
    values = []

    def gather(name: str, part: Any, owner: dict[str, int]) -> None:
        if isinstance(part, pd.DataFrame | pd.Series):
            frames[" ".join([name, *map(str, owner.values())]).strip() or "table"] = part
        elif _is_plain(part):
            if written := _written(part):
                label = " ".join([name or "value", *map(str, owner.values())])
                values.append({"name": label, "value": written})
        elif isinstance(part, tuple | list) and not is_record(type(part)):
            # The passages of each sense or period go in one table, which says whose they are.
            for number, item in enumerate(part, 1):
                inner = _named_parts(item) if is_record(type(item)) else {"": item}
                if row := {key: inner[key] for key in inner if key and _is_plain(inner[key])}:
                    lists[name or "table"].append(owner | row)
                for key in [key for key in inner if key not in row]:
                    gather(f"{name} {key}".strip(), inner[key], owner | {f"{name} number": number})
        else:
            for key, inner in _named_parts(part).items():
                gather(f"{name} {key}".strip(), inner, owner)

    gather("", result, {})
    found = frames | lists | ({"values": values} if values else {})
    return {name: _flat(pd.DataFrame(table)) for name, table in found.items()}


def csv_files(tables: Mapping[str, pd.DataFrame]) -> dict[str, bytes]:
    return {
        f"{numbered_name(number, name)}.csv": csv_bytes(table)
        for number, (name, table) in enumerate(tables.items(), 1)
    }


def numbered_name(number: int, title: str) -> str:
    """A file name that is safe on any system, whatever the title holds."""
    words = re.findall(r"\w+", title.lower())
    return "-".join([f"{number:02}", *words])[:50].rstrip("-")


@explains_arguments
def write_tables(result: Any, folder: str | Path) -> None:
    """Write each table of any result to this folder, as CSV."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, content in csv_files(tables_of(result)).items():
        with replacing(Path(folder, name)) as file:
            file.write(content)


@explains_arguments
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
    """Its fields or items. A model or a text is what a result rests on, not part of it."""
    if isinstance(value, Corpus | Embedding | Run):
        return {}
    if is_record(type(value)):
        # A passage's marks only say where a page highlights it.
        return {name: part for name, part in fields_of(value).items() if name != "marks"}
    return {str(key): value[key] for key in value} if isinstance(value, Mapping) else {}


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
