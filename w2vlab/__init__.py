"""A visual lab for word embeddings.

The public names are listed in __init__.pyi, and each is imported when it is first used.
"""

from collections.abc import Callable
from functools import wraps
from inspect import isfunction, signature
from typing import Any

import lazy_loader

_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> Any:
    value = _load(name)
    globals()[name] = _taking_runs(value) if isfunction(value) else value
    return globals()[name]


def _taking_runs(function: Callable[..., Any]) -> Callable[..., Any]:
    """The function, with a Run standing for its embedding wherever an Embedding is asked for."""
    form = signature(function)
    names = [n for n, each in form.parameters.items() if each.annotation is _load("Embedding")]

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        given = form.bind(*args, **kwargs)
        for name in names:
            value = given.arguments[name]
            given.arguments[name] = getattr(value, "embedding", value)
        return function(*given.args, **given.kwargs)

    return call if names else function
