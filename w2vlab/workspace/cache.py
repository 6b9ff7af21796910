"""A bounded, thread-safe cache of results, and the keys that they are found under."""

import hashlib
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import fields, is_dataclass
from functools import partial
from itertools import count, islice
from types import FunctionType, MethodType
from typing import Any, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

import numpy as np

T = TypeVar("T")
ABSENT: Any = object()

_serials: WeakKeyDictionary[Any, int] = WeakKeyDictionary()
_next_serial = count()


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

    def get(self, key: Hashable, default: Any = None) -> Any:
        with self._lock:
            if key not in self._results:
                return self._alive.get(key, default)
            self._results.move_to_end(key)
            return self._results[key][0]

    def put(self, key: Hashable, result: T) -> T:
        size = size_of(result)
        with self._lock:
            self._bytes += size - self._results.pop(key, (None, 0))[1]
            self._results[key] = result, size
            if type(result).__weakrefoffset__:
                self._alive[key] = result
            while len(self._results) > self._most_results or (
                self._bytes > self._most_bytes and len(self._results) > 1
            ):
                self._bytes -= self._results.popitem(last=False)[1][1]
        return result

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self._bytes -= self._results.pop(key, (None, 0))[1]
            self._alive.pop(key, None)

    def recall(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The result under this key. Of callers that ask at once, only one computes it."""
        with self._lock:
            turn = self._computing.setdefault(key, threading.RLock())
        with turn:
            result = self.get(key, ABSENT)
            return self.put(key, compute()) if result is ABSENT else result


def key_of(value: Any) -> Hashable:
    """A key that is equal only for equal values, and keeps no large value alive.

    Corpus, Embedding, Run and other objects without equality count as equal to themselves alone.
    """
    if isinstance(value, str | int | float | type | None):
        return value
    if isinstance(value, tuple | list):
        return tuple(map(key_of, value))
    if isinstance(value, set | frozenset):
        return frozenset(map(key_of, value))
    if isinstance(value, Mapping):
        return tuple((name, key_of(item)) for name, item in value.items())
    if isinstance(value, bytes):
        return hashlib.sha256(value).digest()
    if isinstance(value, np.ndarray):
        content = value.tolist() if value.dtype.hasobject else value.tobytes()
        return value.shape, value.dtype.str, key_of(content)
    if _is_table(value):
        import pandas as pd

        frame = pd.DataFrame(value)
        return tuple(frame.columns), key_of(pd.util.hash_pandas_object(frame).to_numpy())
    if isinstance(value, partial):
        return key_of((value.func, value.args, value.keywords))
    if isinstance(value, MethodType):
        return key_of((value.__func__, value.__self__))
    if isinstance(value, FunctionType) and _is_transient(value):
        captured = [cell.cell_contents for cell in value.__closure__ or ()]
        return value.__code__.co_filename, value.__code__, key_of((captured, value.__defaults__))
    kind: Any = type(value)
    if kind.__eq__ is object.__eq__ and kind.__weakrefoffset__:
        return kind.__name__, _serials.setdefault(value, next(_next_serial))
    if is_dataclass(value):
        return kind, key_of([getattr(value, field.name) for field in fields(value)])
    return value


def _is_table(value: Any) -> bool:
    """Told by name, so that the command line can use the store without importing pandas."""
    return type(value).__name__ in ("DataFrame", "Series")


def _is_transient(function: FunctionType) -> bool:
    """Whether it is defined anew each time that a page or an enclosing function runs."""
    return function.__module__ == "__main__" or "<" in function.__qualname__


def size_of(value: Any, depth: int = 6) -> int:
    """Roughly how many bytes the value holds; long collections are judged by their first items."""
    if _is_table(value):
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
