"""Cache keys: a digest of a value's content, the same in every process."""

import hashlib
import json
import pickle
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from functools import partial
from types import FunctionType
from typing import Any

import numpy as np

_PLAIN = {str, int, float, bool, type(None)}
_MEMO = "_content_digest"


def key_of(value: Any) -> str:
    """A digest of all that the value holds.

    A frozen dataclass, such as a Corpus, an Embedding or a Run, is digested once and remembers it.
    """
    kind: Any = type(value)
    if not is_dataclass(kind):
        return _sha256(json.dumps(_described(value)).encode())
    memo = getattr(value, "__dict__", {}) if type(value).__dataclass_params__.frozen else {}
    if _MEMO not in memo:
        memo[_MEMO] = key_of([kind, *(getattr(value, each.name) for each in fields(kind))])
    return memo[_MEMO]


def is_table(value: Any) -> bool:
    """Told by name, so that the command line can use the store without importing pandas."""
    return type(value).__name__ in ("DataFrame", "Series")


def _described(value: Any) -> Any:
    """The value as JSON, with digests in place of what is large."""
    if isinstance(value, np.generic):
        value = value.item()
    if type(value) in _PLAIN:
        return value
    if isinstance(value, tuple | list):
        return value if set(map(type, value)) <= _PLAIN else list(map(_described, value))
    if isinstance(value, Mapping):
        return {"keys": _described(list(value)), "values": _described(list(value.values()))}
    if isinstance(value, set | frozenset):
        return {"set": sorted(map(key_of, value))}
    if isinstance(value, partial):
        return {"partial": _described([value.func, value.args, value.keywords])}
    if isinstance(value, FunctionType | type):
        return {"name": _full_name(value)}
    if is_dataclass(value):
        return {"digest": key_of(value)}
    if str(getattr(value, "type", "")) == "large_string":
        return {"strings": _arrow_strings(getattr(value, "chunks", [value]))}
    return {type(value).__name__: _content(value)}


def _full_name(function: Any) -> list[str]:
    if "<" in function.__qualname__:
        raise TypeError(
            f"{function.__qualname__} cannot be part of a cache key, since what it captures is "
            "not. Define it at the top of a file, and pass its inputs as arguments."
        )
    is_in_page = function.__module__ == "__main__" and hasattr(function, "__code__")
    return [
        function.__code__.co_filename if is_in_page else function.__module__,
        function.__qualname__,
    ]


def _content(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        if value.dtype.hasobject:
            return _described(value.tolist())
        return value.shape, value.dtype.str, _sha256(np.ascontiguousarray(value).view(np.uint8))
    if is_table(value):
        import pandas as pd

        frame = pd.DataFrame(value)
        rows = pd.util.hash_pandas_object(frame, categorize=False).to_numpy()
        names = [list(frame.columns), list(frame.index.names), list(map(str, frame.dtypes))]
        return _described([names, rows])
    return _sha256(value if isinstance(value, bytes) else pickle.dumps(value))


def _arrow_strings(chunks: list[Any]) -> list[str]:
    """Read in place, and the same however the strings are divided into chunks."""
    lengths, letters = hashlib.sha256(), hashlib.sha256()
    for chunk in filter(len, chunks):
        _, offsets, data = chunk.buffers()
        bounds = np.frombuffer(offsets, np.int64, len(chunk) + 1, 8 * chunk.offset)
        lengths.update(np.diff(bounds).data)
        letters.update(memoryview(data or b"")[bounds[0] : bounds[-1]])
    return [lengths.hexdigest(), letters.hexdigest()]


def _sha256(content: Any) -> str:
    return hashlib.sha256(content).hexdigest()
