"""When a public call fails on an argument of the wrong type, say which one."""

import inspect
import reprlib
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import wraps
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import Any, ParamSpec, TypeVar, Union, get_args, get_origin, get_type_hints

from w2vlab.errors import LabError, at_least

P = ParamSpec("P")
T = TypeVar("T")

_NUMBERS: dict[type, type] = {int: Integral, float: Real}
_WANTED = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "str": "text",
    "Corpus": "a Corpus, as read_corpus or from_texts makes",
    "DocumentIndex": "what index_documents returns",
    "Embedder": "an Embedder, as Embedder(embedding) makes",
    "Reruns": "what rerun returns",
}


def explains_arguments(call: Callable[P, T]) -> Callable[P, T]:
    """Raise a LabError if the call fails and an argument does not fit its annotation.

    Nothing is checked beforehand, so whatever can stand in for a type still does.
    """

    @wraps(call)
    def explained(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return call(*args, **kwargs)
        except LabError:
            raise
        except (TypeError, AttributeError, ValueError, LookupError) as error:
            try:
                given = inspect.signature(call).bind(*args, **kwargs).arguments
            except TypeError:  # Too many or too few, as Python has already said.
                raise error from None
            hints = get_type_hints(call)
            for name, parameter in inspect.signature(call).parameters.items():
                is_one = parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
                if is_one and name in given and not _fits(given[name], hints[name]):
                    wanted, shown = _wanted(hints[name]), _shown(given[name])
                    raise LabError(f"{name} must be {wanted}, not {shown}.") from error
            at_least(0, seed=given.get("seed", 0))
            raise

    return explained


def _fits(value: Any, hint: Any) -> bool:
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, UnionType):
        return any(_fits(value, each) for each in parts)
    if kind is Any or not isinstance(kind, type) or getattr(kind, "_is_protocol", False):
        return True
    if parts and issubclass(kind, Iterable) and not issubclass(kind, Mapping):
        items = value if isinstance(value, Collection) else ()
        return isinstance(value, Iterable) and all(_fits(each, parts[0]) for each in items)
    return isinstance(value, _NUMBERS.get(kind, kind))


def _wanted(hint: Any) -> str:
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, UnionType):
        return " or ".join(dict.fromkeys(_wanted(each) for each in parts if each is not NoneType))
    if parts and isinstance(kind, type) and issubclass(kind, Iterable):
        listed = "a list of strings" if parts[0] is str else "a list"
        return "a dict" if issubclass(kind, Mapping) else listed
    return _WANTED.get(kind.__name__, f"of the type {kind.__name__}")


def _shown(value: Any) -> str:
    plain = isinstance(value, str | Real | list | None)
    return reprlib.repr(value) if plain else f"this {type(value).__name__}"
