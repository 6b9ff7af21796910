"""Keeping a user's text, and turning it into a Corpus once for each way of reading it."""

import hashlib
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZipFile

from w2vlab.cache import key_of
from w2vlab.errors import LabError
from w2vlab.files.archives import printable
from w2vlab.files.serialiser import DamagedError, pack, unpack
from w2vlab.files.unpacking import folder_files
from w2vlab.options import options_of
from w2vlab.progress import Progress, silent
from w2vlab.text.corpus import Corpus
from w2vlab.text.examples import EXAMPLES, example_corpus
from w2vlab.text.reading import Source, named_sources, read_corpus
from w2vlab.text.settings import ReadSettings
from w2vlab.workspace.entries import Entry
from w2vlab.workspace.store import DATA, LOADED, NEW, REFUSED, Store, content_key, made_from, trim


@dataclass(frozen=True)
class Reading:
    """One text, read one way."""

    text: str
    """The name of an example, or the key of a stored text."""
    settings: ReadSettings = field(default_factory=ReadSettings)

    @property
    def example(self) -> str | None:
        return self.text if self.text in EXAMPLES else None

    @property
    def changes(self) -> dict[str, Any]:
        """The settings that differ from the defaults."""
        values = ((each, getattr(self.settings, each.name)) for each in options_of(ReadSettings))
        return {option.name: value for option, value in values if value != option.default}

    @property
    def facts(self) -> dict[str, Any]:
        return {"text": self.text, "reading": self.changes}

    @property
    def key(self) -> str:
        """Today's rules give another key than those of 0.1.0, so its readings are not reused."""
        changes = self.changes
        if changes.pop("old_rules", False):
            return content_key(self.text, changes)
        return content_key(self.text, changes, 2)


def reading_in(facts: Mapping[str, Any]) -> Reading:
    """The reading that an entry names. One of format 1 was made by the rules of 0.1.0."""
    chosen = {"old_rules": facts.get("format") == 1, **facts["reading"]}
    return Reading(facts["text"], ReadSettings(**chosen))


def add_text(store: Store, files: Sequence[tuple[str, bytes | Path]]) -> str:
    """Keep files as they are, so that they can be read again with other settings."""
    names = [name for name, _ in files]
    key = content_key(names, [digest_of(data) for _, data in files])
    name = names[0] if len(names) == 1 else f"{names[0]} and {len(names) - 1:,} more"
    known = store.texts.find(key)
    facts = known.facts if known and known.facts else {"name": name, "files": names, "state": NEW}
    writers = {f"file-{i}": partial(copy, data) for i, (_, data) in enumerate(files)}
    store.texts.put(key, facts, writers)
    return key


def add_files(store: Store, corpus: Corpus, paths: Sequence[str]) -> Reading:
    """Keep a corpus with the files that it was just read from, unless they cannot be copied."""
    if "-" in paths or not all(Path(path).is_file() or Path(path).is_dir() for path in paths):
        return add_corpus(store, corpus)
    try:
        reading = Reading(add_text(store, named_sources(paths)), corpus.settings)
    except (OSError, LabError):
        return add_corpus(store, corpus)
    _save(store, reading, corpus)
    return reading


def add_corpus(store: Store, corpus: Corpus) -> Reading:
    """Keep a corpus without its files, as when it came through a pipe."""
    content = hashlib.sha256(corpus.digest.encode())
    for start in range(0, len(corpus.passages), 1 << 16):
        passages = corpus.passages[start : start + (1 << 16)].to_pylist()
        content.update("\n".join(passages).encode())
    described = (corpus.sources, dict(corpus.metadata), asdict(corpus.settings))
    reading = Reading(content_key(content.hexdigest(), *described), corpus.settings)
    if not ((known := store.texts.find(reading.text)) and known.facts):
        facts = {"name": corpus.name, "files": [], **reading.facts}
        store.texts.put(reading.text, facts, {})
    _save(store, reading, corpus)
    return reading


def text_entry(store: Store, key: str) -> Entry:
    if (entry := store.texts.find(key)) is None:
        raise LabError("This corpus is not stored here. It may have been deleted.")
    if entry.damage:
        raise LabError(f"This corpus cannot be opened: {entry.damage}.")
    return entry


def text_name(store: Store, key: str) -> str:
    if key in EXAMPLES:
        return EXAMPLES[key].label
    return entry.name if (entry := store.texts.find(key)) else "A deleted corpus"


def last_reading(store: Store, key: str) -> Reading:
    """The text with the reading settings that were last used on it."""
    entry = last_run(store, key) or next(iter(made_from(store.corpora, key)), None)
    return reading_in(entry.facts) if entry else Reading(key)


def last_run(store: Store, key: str) -> Entry | None:
    """The text's run that was last on screen or made on the command line; else its newest."""
    if (text := store.texts.find(key)) is None:
        return None
    runs = made_from(store.runs, key)
    return max(runs, key=lambda run: run.key == text.facts.get("last_run"), default=None)


def loaded_corpus(store: Store, reading: Reading) -> Corpus | None:
    """The corpus, if it is in memory."""
    return LOADED.get(_place(store, reading))


def reading_of(store: Store, corpus: Corpus) -> Reading | None:
    """Where an open corpus came from; None for any other, such as a part or a resample of one."""
    stored = (reading_in(entry.facts) for entry in store.corpora.entries() if not entry.damage)
    for reading in (*(Reading(name, corpus.settings) for name in EXAMPLES), *stored):
        loaded = loaded_corpus(store, reading)
        if loaded and loaded.digest == corpus.digest and key_of(loaded) == key_of(corpus):
            return reading
    return None


def open_reading(store: Store, reading: Reading, progress: Progress = silent) -> Corpus:
    """The corpus: from memory, else from disk, else by reading the text."""

    def load() -> Corpus:
        if reading.example:
            return example_corpus(reading.text, progress=progress, **reading.changes)
        return _stored_or_read(store, reading, progress)

    return LOADED.recall(_place(store, reading), load)


def _place(store: Store, reading: Reading) -> tuple[Store | None, str]:
    """Where in memory it goes: all visitors share the examples and nothing else."""
    return None if reading.example else store, reading.key


def _stored_or_read(store: Store, reading: Reading, progress: Progress) -> Corpus:
    text = text_entry(store, reading.text)
    if (entry := store.corpora.find(reading.key)) and not entry.damage:
        with suppress(DamagedError):
            store.corpora.touch(entry.key)
            corpus = unpack(Corpus, entry.folder / DATA)
            settings = replace(corpus.settings, old_rules=reading.settings.old_rules)
            return replace(corpus, name=text.name, settings=settings)
    if not text.facts["files"]:
        raise LabError(
            f'"{text.name}" was stored without its files, so it cannot be read another way. '
            "Upload them."
        )
    sources = [
        Source(name, text.folder / f"file-{i}") for i, name in enumerate(text.facts["files"])
    ]
    try:
        corpus = read_corpus(*sources, name=text.name, progress=progress, **reading.changes)
    except LabError:
        if text.facts.get("state") == NEW:
            store.texts.update(text.key, state=REFUSED)
        raise
    # The files are safe, so a full disk only means reading them again next time.
    with suppress(LabError):
        _save(store, reading, corpus)
    return corpus


def _save(store: Store, reading: Reading, corpus: Corpus) -> None:
    facts = {"name": corpus.name, **reading.facts, "tokens": len(corpus.ids)}
    if (text := store.texts.find(reading.text)) and text.facts.get("state"):
        store.texts.update(text.key, state=None)
    store.corpora.put(reading.key, facts, {DATA: partial(pack, corpus)})
    if store.texts.find(reading.text) is None:  # deleted while it was being read
        store.corpora.delete(reading.key)
    trim(store)


def digest_of(data: bytes | Path) -> str:
    if isinstance(data, bytes):
        return hashlib.sha256(data).hexdigest()
    if data.is_dir():
        return content_key({name: digest_of(path) for name, path in _members(data)})
    with data.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def copy(data: bytes | Path, file: BinaryIO) -> None:
    if isinstance(data, bytes):
        file.write(data)
    elif data.is_dir():
        with ZipFile(file, "w", strict_timestamps=False) as archive:
            for name, path in _members(data):
                archive.write(path, name)
    else:
        with data.open("rb") as original:
            shutil.copyfileobj(original, file, 1 << 22)


def _members(folder: Path) -> list[tuple[str, Path]]:
    paths = [path for path, skipped in folder_files(folder) if not skipped]
    return [(printable(path.relative_to(folder).as_posix()), path) for path in paths]
