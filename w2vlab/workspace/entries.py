"""A folder of entries, each of which appears, changes and disappears in one atomic step."""

import json
import os
import re
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from filelock import FileLock

from w2vlab.errors import LabError
from w2vlab.files.atomic import retry_while_open
from w2vlab.files.scratch import scratch

FORMAT = 2
ENTRY = "entry.json"
NEWER = "it was stored by a newer w2vlab"
_KEY = re.compile(r"[0-9a-f]{16}")

Writer = Callable[[BinaryIO], object]


@dataclass(frozen=True)
class Entry:
    key: str
    folder: Path
    facts: Mapping[str, Any]
    """What entry.json holds; empty if it is damaged."""
    used: float = 0.0
    damage: str = ""

    @property
    def name(self) -> str:
        return self.facts.get("name", self.key)

    @property
    def names(self) -> list[str]:
        """The same settings trained under a new name are one run, which answers to both."""
        return [self.name, *self.facts.get("other_names", ())]

    @property
    def size(self) -> int:
        with suppress(OSError):
            return sum(path.stat().st_size for path in self.folder.iterdir())
        return 0


@dataclass(frozen=True)
class EntryFolder:
    folder: Path
    required: tuple[str, ...] = ()
    """The facts without which an entry counts as damaged."""
    upgrade: Callable[[Any], Mapping[str, Any]] = dict
    """Completes the facts of an entry that an earlier release wrote."""

    def find(self, key: str) -> Entry | None:
        """The entry, sound or damaged. Keys come from links, so anything else is just absent."""
        folder = self.folder / key
        if not _KEY.fullmatch(key) or not folder.is_dir():
            return None
        try:
            facts = json.loads(retry_while_open((folder / ENTRY).read_bytes, seconds=0.1))
            if facts["format"] > FORMAT:
                return Entry(key, folder, {}, damage=NEWER)
            if missing := {"name", "created", *self.required} - facts.keys():
                raise KeyError(missing)
            return Entry(key, folder, self.upgrade(facts), (folder / ENTRY).stat().st_mtime)
        except (OSError, ValueError, KeyError, TypeError):
            return Entry(key, folder, {}, damage=f"its {ENTRY} cannot be read")

    def entries(self) -> list[Entry]:
        """Every entry, the most recently used first."""
        found = (self.find(path.name) for path in self.folder.glob("*"))
        return sorted(filter(None, found), key=lambda entry: -entry.used)

    def put(self, key: str, facts: Mapping[str, Any], files: Mapping[str, Writer]) -> None:
        """Store an entry. One that is already there has each of its files replaced."""
        created = datetime.now(UTC).isoformat(timespec="seconds")
        with self._staging() as staged:
            for name, write in files.items():
                _write(staged / name, write)
            _write_facts(staged, {"format": FORMAT, "created": created, **facts})
            with FileLock(self.folder / ".lock"):
                if known := self.find(key):
                    if known.damage == NEWER:
                        raise LabError(f"An entry cannot be replaced: {NEWER}.")
                    for name in (*files, ENTRY):
                        _move(staged / name, self.folder / key / name)
                else:
                    _move(staged, self.folder / key)

    def update(self, key: str, **facts: Any) -> None:
        with self._staging() as staged, FileLock(self.folder / ".lock"):
            if (entry := self.find(key)) is None or entry.damage:
                raise LabError("This entry was deleted or is damaged, so it cannot be changed.")
            _write_facts(staged, {**entry.facts, **facts})
            _move(staged / ENTRY, entry.folder / ENTRY)

    def touch(self, key: str) -> None:
        with suppress(OSError):
            os.utime(self.folder / key / ENTRY)

    def delete(self, key: str) -> None:
        """Takes no space, so it works on a full disk."""
        if entry := self.find(key):
            try:
                with suppress(FileNotFoundError), scratch(self._scratch()) as removed:
                    _move(entry.folder, removed)
            except OSError as error:
                raise LabError(f"Could not delete {entry.name}: {error.strerror}.") from error
        self.sweep()

    def sweep(self) -> None:
        """Remove what killed processes left half written or half deleted."""
        for path in self.folder.glob(".scratch-" + "?" * 16):
            with suppress(OSError), _removing(path):
                pass

    def _scratch(self) -> Path:
        return self.folder / f".scratch-{secrets.token_hex(8)}"

    @contextmanager
    def _staging(self) -> Iterator[Path]:
        self.sweep()
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with _removing(staged := self._scratch()):
                staged.mkdir(mode=0o700)
                yield staged
        except OSError as error:
            raise LabError(
                f"Could not save to the data folder: {error.strerror or error}. "
                "What was stored before is unharmed."
            ) from error


@contextmanager
def _removing(folder: Path) -> Iterator[None]:
    """Hold a scratch folder, then remove it. A process that dies lets go of its locks."""
    lock = FileLock(folder.with_suffix(".lock"))
    held = lock.acquire(blocking=False)
    with scratch(Path(lock.lock_file)), held, scratch(folder):
        yield


def _move(source: Path, target: Path) -> None:
    retry_while_open(partial(source.replace, target))


def _write(path: Path, write: Writer) -> None:
    with path.open("wb") as file:
        write(file)
        file.flush()
        os.fsync(file.fileno())


def _write_facts(folder: Path, facts: Mapping[str, Any]) -> None:
    _write(folder / ENTRY, lambda file: file.write(json.dumps(facts, indent=1).encode()))
