"""A run's reliability check, kept in the run's own entry so that it outlasts a restart."""

from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import Any, BinaryIO, cast

from w2vlab.errors import LabError
from w2vlab.files.atomic import replacing
from w2vlab.files.serialiser import pack, unpack
from w2vlab.progress import Progress, silent
from w2vlab.trust.stability import Reruns, rerun
from w2vlab.workspace.models import Model, run_entry
from w2vlab.workspace.quota import Allowance, allowance
from w2vlab.workspace.store import LOADED, RERUNS, Store

_STORED_ELSEWHERE: dict[str, Any] = {"embedding": None, "corpus": None}


def stored_reruns(store: Store, model: Model) -> Reruns | None:
    """The model's reruns, or None if they are absent or damaged and so have to be made."""

    def load() -> Reruns:
        found = unpack(Reruns, run_entry(store, model.key).folder / RERUNS)
        assert model.corpus is not None
        return replace(found, embedding=model.embedding, corpus=model.corpus)

    with suppress(LabError):
        return LOADED.recall((store, model.key, RERUNS), load)
    return None


def store_reruns(store: Store, model: Model, progress: Progress = silent) -> Reruns:
    """Retrain a model that has its text. If the disk refuses, the result lives on in memory."""
    assert model.corpus is not None
    assert model.run is not None
    reruns = rerun(model.corpus, model.run, progress=progress)
    with suppress(LabError):
        path = run_entry(store, model.key).folder / RERUNS
        room = allowance(store.folder, [path]) if store.is_visitors else nullcontext(Allowance())
        with room as allowed, replacing(path) as file:
            allowed.write(partial(pack, replace(reruns, **_STORED_ELSEWHERE)), cast(BinaryIO, file))
    return LOADED.put((store, model.key, RERUNS), reruns)
