"""Where a value on a page came from: a stored model, a stored text, or a call on such values."""

from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, fields, is_dataclass, replace
from itertools import chain
from typing import Any, TypeVar

from w2vlab.analysis.evaluation.sets import EvaluationSet
from w2vlab.analysis.word_filter import WordFilter
from w2vlab.cache import key_of
from w2vlab.text.corpus import Corpus
from w2vlab.training.run import Run
from w2vlab.trust.stability import Reruns
from w2vlab.vectors.embedding import Embedding, embedding_of
from w2vlab.vectors.pretrained import PRETRAINED, is_downloaded
from w2vlab.workspace.models import Model, open_stored
from w2vlab.workspace.store import LOADED, Store
from w2vlab.workspace.texts import reading_of

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Call:
    function: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: Mapping[str, Any]
    result: Any = None

    @property
    def arguments(self) -> tuple[Any, ...]:
        return *self.args, *(self.kwargs[name] for name in sorted(self.kwargs))


_RECORDED: ContextVar[list[Call]] = ContextVar("noted")


def start_recording() -> None:
    """Begin a new list of calls. A page does so each time that it is drawn."""
    _RECORDED.set([])


def record_call(result: T, call: Call) -> T:
    """Remember which call gave this result, and return the result."""
    _RECORDED.get([]).append(replace(call, result=result))
    return result


def origin_of(value: Any) -> tuple[Call, str] | None:
    """The call that gave this very object, and the way to it in the result, such as "[1]"."""
    calls = _RECORDED.get([])
    for call in calls:
        if call.result is value:
            return call, ""
    for call in calls:
        for way, part in _parts(call.result):
            if part is value:
                return call, way
        kinds = call.result.parts if isinstance(call.result, EvaluationSet) else ()
        if isinstance(value, EvaluationSet) and value in kinds:
            return call, f".parts[{kinds.index(value)}]"
    return None


def _parts(result: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(result, tuple | list):
        yield from ((f"[{place}]", part) for place, part in enumerate(result))
    elif is_dataclass(result):
        yield from ((f".{each.name}", getattr(result, each.name)) for each in fields(result))


def stored_model(store: Store, value: Embedding | Run) -> Model | None:
    """The open model that has these vectors, or this run."""
    opened = list(filter(None, (LOADED.get((store, entry.key)) for entry in store.runs.entries())))
    for model in opened:
        if value is model.embedding or value is model.run:
            return model
    # A cached result holds the vectors that it was first made from, which may since be reopened.
    downloaded = (open_stored(store, name) for name in PRETRAINED if is_downloaded(name))
    for model in chain(opened, downloaded):
        own = model.run if isinstance(value, Run) else model.embedding
        if len(model.embedding) == len(embedding_of(value)) and key_of(own) == key_of(value):
            return model
    return None


def sources_of(store: Store, value: Any) -> set[str]:
    """The keys of the texts and imported vectors whose words this call or value may give away."""
    if isinstance(value, Call):
        return sources_of(store, value.arguments)
    if isinstance(value, tuple | list):
        return set().union(*(sources_of(store, each) for each in value))
    if isinstance(value, str | int | float | bytes | WordFilter | None) or callable(value):
        return set()
    if isinstance(value, Reruns):
        return sources_of(store, value.corpus)
    if isinstance(value, Corpus) and (reading := reading_of(store, value)):
        return set() if reading.example else {reading.text}
    model = stored_model(store, value) if isinstance(value, Embedding | Run) else None
    if model and (model.corpus or not model.run):
        return sources_of(store, model.corpus) if model.corpus else {model.key} - set(PRETRAINED)
    if origin := origin_of(value):
        return sources_of(store, origin[0])
    # Nothing is known of it, so it could quote any of them.
    imported = [entry for entry in store.runs.entries() if "method" not in entry.facts]
    return {entry.key for entry in (*store.texts.entries(), *imported)}
