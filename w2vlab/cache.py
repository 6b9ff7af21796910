"""A bounded, thread-safe cache, and its keys: content digests, the same in every process."""

import hashlib
import json
import pickle
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import fields, is_dataclass
from functools import partial
from itertools import islice
from types import FunctionType
from typing import Any, TypeVar
from weakref import WeakSet, WeakValueDictionary

import numpy as np

from w2vlab.system import total_bytes

T = TypeVar("T")
ABSENT: Any = object()

_CACHES: "WeakSet[Cache]" = WeakSet()


class Cache:
    """Lets go of the least recently used results beyond a number or a size, but never the newest.

    A result that something else still holds can be found all the same.
    """

    def __init__(self, most_results: int, most_bytes: int) -> None:
        self._most_results, self._most_bytes = most_results, most_bytes
        self._results: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._bytes = 0
        self._lock = threading.Lock()
        self._alive: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
        self._computing: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
        _CACHES.add(self)

    def get(self, key: Hashable, default: Any = None) -> Any:
        with self._lock:
            if key not in self._results:
                return self._alive.get(key, default)
            self._results.move_to_end(key)
            return self._results[key][0]

    def put(self, key: Hashable, result: T) -> T:
        size = size_of(result)
        most_bytes = min(self._most_bytes, total_bytes() // 8)  # The lab has several caches.
        with self._lock:
            self._bytes += size - self._results.pop(key, (None, 0))[1]
            self._results[key] = result, size
            if type(result).__weakrefoffset__:
                self._alive[key] = result
            while len(self._results) > self._most_results or (
                self._bytes > most_bytes and len(self._results) > 1
            ):
                self._bytes -= self._results.popitem(last=False)[1][1]
        return result

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self._bytes -= self._results.pop(key, (None, 0))[1]
            self._alive.pop(key, None)

    def forget_holders(self, value: object) -> None:
        with self._lock:
            results = {**self._alive, **{key: each for key, (each, _) in self._results.items()}}
        for key, result in results.items():
            if _holds(result, value):
                self.forget(key)

    def recall(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The result under this key. Of callers that ask at once, only one computes it."""
        with self._lock:
            turn = self._computing.setdefault(key, threading.RLock())
        with turn:
            result = self.get(key, ABSENT)
            return self.put(key, compute()) if result is ABSENT else result


def release(value: object) -> None:
    """Have every cache let go of this object, and of each result that holds it."""
    for cache in list(_CACHES) if value is not None else ():
        cache.forget_holders(value)


def _holds(result: Any, value: object, depth: int = 5) -> bool:
    if result is value or not depth:
        return result is value
    if is_dataclass(result):
        result = [getattr(result, field.name, None) for field in fields(result)]
    parts = result.values() if isinstance(result, dict) else result
    return isinstance(result, tuple | list | dict) and any(
        _holds(part, value, depth - 1) for part in islice(parts, 32)
    )


def size_of(value: Any, depth: int = 6) -> int:
    """Roughly how many bytes the value holds; long collections are judged by their first items."""
    if is_frame(value):
        return value.size * 16
    if isinstance(size := getattr(value, "nbytes", None), int):
        return size
    if depth and hasattr(value, "__dict__") and not callable(value):
        return sum(size_of(part, depth - 1) for part in list(vars(value).values()))
    if depth and isinstance(value, tuple | list | dict) and value:
        sample = list(islice(value.values() if isinstance(value, dict) else value, 16))
        mean = sum(size_of(item, depth - 1) for item in sample) // len(sample)
        return sys.getsizeof(value) + mean * len(value)
    return sys.getsizeof(value)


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


def is_frame(value: Any) -> bool:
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
    if is_frame(value):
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
