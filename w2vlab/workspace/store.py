"""Where one person's work is kept, and what may be removed from it. See docs/storage.md."""

import hashlib
import json
import math
import os
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from w2vlab.cache import Cache, release
from w2vlab.errors import LabError
from w2vlab.workspace.entries import NEWER, Entry, EntryFolder, Writer
from w2vlab.workspace.quota import LimitedFolder, visitor_quota

DATA, RERUNS = "data.zip", "reruns.zip"
NEW, REFUSED = "new", "refused"
"""The states of a text that has never been read: not tried yet, and tried in vain."""
MOST_DRAFTS = 20
MOST_DRAFT_BYTES = 300 << 20
MOST_RESULTS = 100
MOST_RESULT_BYTES = 300 << 20
MOST_SPARE_READINGS = 3
VISITOR_DRAFT_SECONDS = 7 * 24 * 3600

LOADED = Cache(most_results=100, most_bytes=1500 << 20)
"""Open corpora and models, for the whole process."""


def home() -> Path:
    return Path(os.environ.get("W2VLAB_HOME") or user_data_path("w2vlab")).expanduser().absolute()


def make_home_private(folder: Path) -> None:
    """Close the data folder to other accounts, unless it holds other things too, as /tmp would."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    ours = {each.folder.name for each in Store(folder).folders} | {"visitors", "token", ".lock"}
    inside = list(folder.iterdir())
    our_paths = [path for path in inside if path.name in ours]
    for path in [folder] if our_paths == inside else filter(Path.is_dir, our_paths):
        with suppress(OSError):
            path.chmod(0o700)


def content_key(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Store:
    folder: Path = field(default_factory=home)

    @property
    def is_visitors(self) -> bool:
        return self.folder.parent == home() / "visitors"

    def _entries(self, name: str, *how: Any) -> EntryFolder:
        return (LimitedFolder if self.is_visitors else EntryFolder)(self.folder / name, *how)

    @property
    def texts(self) -> EntryFolder:
        """What the user brought: the files as they were uploaded."""
        return self._entries("texts", ("files",))

    @property
    def corpora(self) -> EntryFolder:
        """Each text as read with one set of reading settings."""
        return self._entries("corpora", ("text", "reading"))

    @property
    def runs(self) -> EntryFolder:
        """Trained runs and imported vectors."""
        return self._entries("runs", ("kept", "words", "dim"), _with_start)

    @property
    def inputs(self) -> EntryFolder:
        """Files and long texts that were given to a page's controls."""
        return self._entries("inputs", ("files",))

    @property
    def results(self) -> EntryFolder:
        """Results that were slow to make."""
        return self._entries("results", ("sources",))

    @property
    def report(self) -> EntryFolder:
        """The findings that were added to the report."""
        return self._entries("report", ("sources", "place"))

    @property
    def lists(self) -> EntryFolder:
        """Named word lists."""
        return self._entries("lists", ("words", "rejected"))

    @property
    def folders(self) -> tuple[EntryFolder, ...]:
        made = (self.corpora, self.runs, self.results, self.report)
        return (self.texts, self.inputs, self.lists, *made)


def _with_start(facts: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had no setting `start`: its negative-sampling methods began from random vectors."""
    if facts["format"] == 1 and "negatives" in facts.get("settings", ()):
        facts["settings"]["start"] = "random"
    return facts


def visitor_store(secret: str) -> Store:
    """The store of whoever holds this secret. Its folder's name does not give the secret away."""
    return Store(home() / "visitors" / hashlib.sha256(secret.encode()).hexdigest()[:32])


def made_from(folder: EntryFolder, text: str) -> list[Entry]:
    return [entry for entry in folder.entries() if entry.facts.get("text") == text]


def quoting(folder: EntryFolder, source: str) -> list[Entry]:
    """The results or findings that may hold words of this text, or of these imported vectors."""
    return [
        entry
        for entry in folder.entries()
        if source in entry.facts.get("sources", ()) or entry.damage not in ("", NEWER)
    ]


def put_derived(
    store: Store,
    folder: EntryFolder,
    key: str,
    sources: Iterable[str],
    facts: Mapping[str, Any],
    write: Writer,
) -> None:
    """Store a result or a finding, unless one of its sources has been deleted meanwhile."""
    folder.put(key, {**facts, "sources": sorted(sources)}, {DATA: write})
    if not all(store.texts.find(each) or store.runs.find(each) for each in sources):
        folder.delete(key)
        raise LabError("The text that this result quotes has been deleted.")


def rename_run(store: Store, key: str, name: str) -> None:
    """A run with a name of the user's choosing is no longer a draft."""
    store.runs.update(key, name=_checked(name), named=True, kept=True)
    LOADED.forget((store, key))


def rename_text(store: Store, key: str, name: str) -> None:
    before, name = store.texts.find(key), _checked(name)
    store.texts.update(key, name=name)
    for run in made_from(store.runs, key):
        if before and not run.facts.get("named"):
            store.runs.update(run.key, name=run.name.removesuffix(before.name) + name)
    for folder in (store.corpora, store.runs):
        for entry in made_from(folder, key):
            LOADED.forget((store, entry.key))


def delete_run(store: Store, key: str) -> None:
    """Remove a run, and free all that holds it. Its corpus is freed too, unless another uses it."""
    entry, model = store.runs.find(key), LOADED.get((store, key))
    store.runs.delete(key)
    for result in quoting(store.results, key):
        store.results.delete(result.key)
    release(model and model.embedding)
    reading = entry and entry.facts.get("corpus")
    if all(other.facts.get("corpus") != reading for other in store.runs.entries()):
        release(LOADED.get((store, reading)))


def delete_text(store: Store, key: str) -> None:
    """Remove a text with all that would give its words away: readings, runs, results, findings."""
    # Twice: first so that a kill leaves the text listed, then for what a job saved meanwhile.
    for _ in range(2):
        for folder in (store.runs, store.corpora):
            for entry in folder.entries():
                # A damaged reading may be this text's, and is of no use to any other.
                unknown = folder == store.corpora and entry.damage not in ("", NEWER)
                if entry.facts.get("text") == key or unknown:
                    folder.delete(entry.key)
                    loaded = LOADED.get((store, entry.key))
                    release(getattr(loaded, "embedding", loaded))
            folder.sweep()
        for folder in (store.results, store.report, store.inputs):
            for entry in quoting(folder, key):
                folder.delete(entry.key)
            folder.sweep()
        store.texts.delete(key)


def delete_if_refused(store: Store, key: str) -> None:
    if (text := store.texts.find(key)) and text.facts.get("state") == REFUSED:
        delete_text(store, key)


def trim(store: Store) -> None:
    """Bound what can be made again: slow results, draft runs, and readings that no run uses."""
    with suppress(LabError):  # Windows cannot delete an entry that is being read. It goes later.
        _trim(store)


def _trim(store: Store) -> None:
    # What no one asked to keep must leave a visitor room for what they did.
    share = visitor_quota() // 5 if store.is_visitors else math.inf
    for entry in _beyond(store.results.entries(), MOST_RESULTS, min(MOST_RESULT_BYTES, share)):
        store.results.delete(entry.key)
    runs = [entry for entry in store.runs.entries() if not entry.damage]
    drafts = [entry for entry in runs if not entry.facts["kept"]]
    for entry in _beyond(drafts, MOST_DRAFTS, min(MOST_DRAFT_BYTES, share)):
        store.runs.delete(entry.key)
        LOADED.forget((store, entry.key))
        LOADED.forget((store, entry.key, RERUNS))
    used = {entry.facts.get("corpus") for entry in runs}
    uploads = {entry.key for entry in store.texts.entries() if entry.facts.get("files")}
    spare = [
        entry
        for entry in store.corpora.entries()
        if entry.key not in used and entry.facts.get("text") in uploads
    ]
    for entry in spare[MOST_SPARE_READINGS:]:
        store.corpora.delete(entry.key)


def tidy_home() -> None:
    """Clear away what killed processes left, refused uploads, and absent visitors' drafts."""
    for store in (Store(), *map(Store, home().glob("visitors/*"))):
        for folder in store.folders:
            folder.sweep()
        for entry in store.texts.entries():
            delete_if_refused(store, entry.key)
        for entry in store.runs.entries() if store.is_visitors else ():
            if (
                entry.facts.get("kept") is False
                and time.time() - entry.used > VISITOR_DRAFT_SECONDS
            ):
                store.runs.delete(entry.key)


def _beyond(entries: list[Entry], most: int, most_bytes: float) -> Iterable[Entry]:
    total = 0
    for place, entry in enumerate(entries):
        total += entry.size
        if place >= most or (place and total > most_bytes):
            yield entry


def _checked(name: str) -> str:
    if not name.strip():
        raise LabError("A name cannot be empty.")
    return name.strip()
