"""A bounded, thread-safe cache of results."""

import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import fields, is_dataclass
from itertools import islice
from typing import Any, TypeVar
from weakref import WeakSet, WeakValueDictionary

from w2vlab.digests import is_table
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
    if is_table(value):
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
