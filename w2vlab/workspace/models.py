"""Trained runs and imported vectors: saved once, then found again by what they were made from."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import partial

from w2vlab.cache import Cache
from w2vlab.errors import LabError
from w2vlab.files.serialiser import DamagedError, pack, unpack
from w2vlab.progress import Progress, silent
from w2vlab.text.corpus import Corpus
from w2vlab.training.borrowing import Start
from w2vlab.training.methods import METHODS, fit
from w2vlab.training.run import Run
from w2vlab.training.settings import Settings
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.pretrained import PRETRAINED, is_downloaded, pretrained
from w2vlab.workspace.entries import Entry
from w2vlab.workspace.record import environment
from w2vlab.workspace.store import DATA, LOADED, Store, content_key, trim
from w2vlab.workspace.texts import Reading, add_corpus, open_reading, reading_in

WAITED_SECONDS = 5.0
"""A training that turns out to take this long is kept, whatever was expected of it."""

_EXAMPLE_RUNS = Cache(most_results=1, most_bytes=0)
"""Finds a run for as long as any visitor has it open, so a class trains a shared link once."""


@dataclass(frozen=True, eq=False)
class Model:
    key: str
    name: str
    embedding: Embedding
    run: Run | None = None
    """None for imported vectors."""
    corpus: Corpus | None = None
    reading: Reading | None = None
    """Where the corpus came from."""
    unsaved: str = ""
    """Why it exists only in memory, such as a full disk."""


def run_key(reading: Reading, corpus: Corpus, settings: Settings) -> str:
    # A random start goes unsaid, as in the keys of format 1.
    values = {name: value for name, value in asdict(settings).items() if value != "random"}
    return content_key(reading.key, corpus.digest, settings.method, values)


def save_run(
    store: Store,
    corpus: Corpus,
    run: Run,
    *,
    example: str | None = None,
    reading: Reading | None = None,
    paths: Sequence[str] = (),
    name: str | None = None,
) -> str:
    """Keep a run made outside the lab, and its corpus unless that is stored as `reading`.

    `paths` name its files as they were typed, for the record.
    """
    if reading is None:
        reading = Reading(example, corpus.settings) if example else add_corpus(store, corpus)
    key = _save(store, reading, corpus, run, kept=True, name=name, paths=paths)
    mark_used(store, key, reading)
    return key


def save_vectors(store: Store, embedding: Embedding, name: str, repairs: Sequence[str] = ()) -> str:
    """Keep imported vectors, with the repairs that reading them needed."""
    content = hashlib.sha256("\n".join(embedding.words).encode(errors="surrogatepass"))
    content.update(embedding.vectors.tobytes())
    if embedding.counts is not None:
        content.update(embedding.counts.tobytes())
    key = content_key(content.hexdigest())
    facts = {"name": name, "kept": True, "repairs": list(repairs), **_shape(embedding)}
    if (known := store.runs.find(key)) and known.facts.get("named"):
        facts |= {"name": known.name, "named": True}
    store.runs.put(key, facts, {DATA: partial(pack, embedding)})
    return key


def open_stored(store: Store, key: str) -> Model:
    """A run, imported vectors, or pretrained ones that have been downloaded."""
    if key in PRETRAINED and is_downloaded(key):
        return Model(key, PRETRAINED[key].label, pretrained(key))

    def load() -> Model:
        entry = run_entry(store, key)
        if "method" not in entry.facts:
            return Model(key, entry.name, unpack(Embedding, entry.folder / DATA))
        settings = METHODS[entry.facts["method"]].settings
        run = unpack(Run, entry.folder / DATA, settings=settings)
        # Format 1 has no start in its data, and gets one in its entry.
        if start := entry.facts.get("settings", {}).get("start"):
            run = replace(run, settings=settings(**asdict(run.settings) | {"start": start}))
        reading = reading_in(entry.facts)
        if run.embedding.rules is None:  # Format 1 has them only in the entry's description.
            run = replace(run, embedding=replace(run.embedding, rules=reading.settings.word_rules))
        with suppress(LabError):  # the vectors are of use even if the text is lost
            if (corpus := open_reading(store, reading)).digest == run.corpus_digest:
                return Model(key, entry.name, run.embedding, run, corpus, reading)
        return Model(key, entry.name, run.embedding, run)

    return LOADED.recall((store, key), load)


def mark_used(store: Store, key: str, reading: Reading | None) -> None:
    """Make this the run that its text opens on, and the last draft to be evicted."""
    store.runs.touch(key)
    if reading and (text := store.texts.find(reading.text)) and text.facts.get("last_run") != key:
        with suppress(LabError):
            store.texts.update(text.key, last_run=key)


def run_entry(store: Store, key: str) -> Entry:
    if (entry := store.runs.find(key)) is None:
        raise LabError("This run is not stored here. It may have been deleted.")
    if entry.damage:
        raise DamagedError(f"This run cannot be opened: {entry.damage}.")
    return entry


def find_model(store: Store, key: str) -> Model | None:
    """The model, or None if it is absent or damaged and so has to be trained."""
    with suppress(LabError):
        return open_stored(store, key)
    return None


def train_model(
    store: Store, reading: Reading, settings: Settings, progress: Progress = silent, *, kept: bool
) -> Model:
    """Find or train a model. Unless `kept`, it is stored as a draft."""
    corpus = open_reading(store, reading)
    key = run_key(reading, corpus, settings)
    if model := find_model(store, key):
        return model
    start = stored_start(store, settings.source) if settings.source else None
    work = partial(fit, corpus, settings, progress, start)
    run = _EXAMPLE_RUNS.recall(key, work) if reading.example else work()
    model = Model(key, _name(corpus, run), run.embedding, run, corpus, reading)
    return store_model(store, model, kept=kept or run.seconds > WAITED_SECONDS)


def stored_start(store: Store, key: str) -> Start:
    """A stored run, imported vectors or downloaded pretrained ones, to build on."""
    if (model := find_model(store, key)) is None:
        raise LabError("The vectors to start from are not stored here. Choose another start.")
    return Start(key, model.name, model.run or model.embedding)


def store_model(store: Store, model: Model, *, kept: bool) -> Model:
    """Save a model trained in the lab. If the disk refuses, it lives on in memory and says so."""
    assert model.corpus is not None
    assert model.run is not None
    assert model.reading is not None
    reading, unsaved = model.reading, ""
    try:
        _save(store, reading, model.corpus, model.run, kept=kept)
    except LabError as error:
        unsaved = str(error)
    if not reading.example and store.texts.find(reading.text) is None:
        raise LabError("The corpus was deleted during training.")
    return LOADED.put((store, model.key), replace(model, unsaved=unsaved))


def _name(corpus: Corpus, run: Run) -> str:
    label = METHODS[run.settings.method].label
    if borrowed := run.embedding.borrowed:
        label += " continued" if borrowed.continued else f" with {borrowed.source}"
    return f"{label} on {corpus.name}"


def _shape(embedding: Embedding) -> dict[str, int]:
    return {"words": len(embedding), "dim": embedding.dim}


def _save(
    store: Store,
    reading: Reading,
    corpus: Corpus,
    run: Run,
    *,
    kept: bool,
    name: str | None = None,
    paths: Sequence[str] = (),
) -> str:
    key = run_key(reading, corpus, run.settings)
    known = entry.facts if (entry := store.runs.find(key)) else {}
    borrowed = run.embedding.borrowed
    names = entry.names if entry and known.get("named") else []
    names = list(dict.fromkeys([name, *names])) if name else names
    facts = {
        "name": names[0] if names else _name(corpus, run),
        "named": bool(names),
        "other_names": names[1:],
        "kept": kept or known.get("kept", False),
        **_shape(run.embedding),
        **reading.facts,
        "paths": list(paths) or known.get("paths", []),
        "corpus": reading.key,
        "corpus_digest": corpus.digest,
        "language": corpus.settings.language_in_force,
        "tokens": len(corpus.ids),
        "documents": corpus.document_count,
        "method": run.settings.method,
        "settings": asdict(run.settings),
        "built_on": borrowed and {"name": borrowed.source, "continued": borrowed.continued},
        "seconds": run.seconds,
        "device": run.device,
        "environment": environment(),
    }
    store.runs.put(key, facts, {DATA: partial(pack, run)})
    if not reading.example and store.texts.find(reading.text) is None:
        store.runs.delete(key)
    trim(store)
    return key
