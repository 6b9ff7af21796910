"""Results that a page asks for again and again."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import pandas as pd

from w2vlab.cache import Cache, key_of
from w2vlab.workspace.calls import Call, record_call

T = TypeVar("T")

RESULTS = Cache(most_results=400, most_bytes=500 << 20)


def cached(function: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
    """Call the function, or recall what it gave for these arguments.

    All visitors share the result, so it must not be changed; a DataFrame may be.
    """
    key = call_key(function, args, kwargs)
    result = RESULTS.recall(key, lambda: function(*args, **kwargs))
    return record_call(own_copy(result), Call(function, args, kwargs))


def call_key(function: Callable[..., Any], args: tuple[Any, ...], kwargs: Mapping[str, Any]) -> str:
    return key_of((function, args, sorted(kwargs.items())))


def own_copy(result: Any) -> Any:
    return result.copy(deep=False) if isinstance(result, pd.DataFrame) else result
