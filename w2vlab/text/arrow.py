"""Conversions between Arrow and NumPy that share memory.

Arrow's own `array` and `to_numpy`, and any Python scalar given to a kernel, import pandas, which
takes longer than reading a novel.
"""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from w2vlab.arrays import offsets


def cut(data: bytes | np.ndarray, bounds: np.ndarray) -> pa.Array:
    """The strings of UTF-8 `data` that lie between each bound and the next."""
    starts = pa.py_buffer(np.ascontiguousarray(bounds, np.int64))
    return pa.LargeStringArray.from_buffers(len(bounds) - 1, starts, pa.py_buffer(data))


def strings(texts: Sequence[str]) -> pa.Array:
    encoded = [text.encode(errors="replace") for text in texts]
    return cut(b"".join(encoded), offsets(np.fromiter(map(len, encoded), np.int64, len(encoded))))


def bytes_of(texts: pa.Array) -> np.ndarray:
    """All the strings of a freshly made array, end to end."""
    _, bounds, data = texts.buffers()
    return np.frombuffer(data, np.uint8, np.frombuffer(bounds, np.int64)[len(texts)])


def to_arrow(numbers: np.ndarray) -> pa.Array:
    buffers = [None, pa.py_buffer(np.ascontiguousarray(numbers))]
    return pa.Array.from_buffers(pa.from_numpy_dtype(numbers.dtype), len(numbers), buffers)


def to_numpy(values: pa.Array) -> np.ndarray:
    """Numbers or truth values, none of them missing."""
    if pa.types.is_boolean(values.type):
        return np.from_dlpack(pc.cast(values, pa.uint8())).view(bool)
    return np.from_dlpack(values)


def matches(texts: pa.Array, pattern: str) -> np.ndarray:
    """Which strings hold a match of this RE2 pattern."""
    return to_numpy(pc.match_substring_regex(texts, pattern))


def distinct(texts: pa.Array) -> tuple[pa.Array, np.ndarray]:
    """The different strings in order of first use, and each string's number among them."""
    encoded = pc.dictionary_encode(texts)
    return encoded.dictionary, to_numpy(encoded.indices)


def take_runs(
    values: np.ndarray, bounds: np.ndarray, chosen: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The chosen runs of `values` end to end, and their new bounds."""
    runs = pa.LargeListArray.from_arrays(to_arrow(bounds), to_arrow(values))
    taken = runs.take(to_arrow(chosen))
    return to_numpy(taken.values), to_numpy(taken.offsets)


def repeats_of_runs(values: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """For each run of `values`, the first run that is the same; itself if none is earlier."""
    runs = cut(values, bounds * values.itemsize).view(pa.large_binary())
    _, codes = distinct(runs)
    firsts = np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=-1))
    return firsts[codes]
