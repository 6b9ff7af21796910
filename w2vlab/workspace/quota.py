"""How much a class may store: for each visitor, for all together, and before the disk fills."""

import json
import math
import os
import shutil
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, cast

from w2vlab.errors import LabError
from w2vlab.prose import file_size
from w2vlab.workspace.entries import ENTRY, EntryFolder, Writer

DEFAULT_MB = {"W2VLAB_VISITOR_MB": 500, "W2VLAB_CLASS_MB": 20_000, "W2VLAB_KEEP_FREE_MB": 1000}
_BLOCK = 4096
"""Every file and folder counts in whole blocks, so that many tiny ones add up too."""

_writing = threading.Lock()
_last_counted: dict[Path, dict[Path, int]] = {}
"""For each class, the bytes of each visitor after their last write. They may have deleted since."""


def limit(variable: str) -> int:
    """The bytes that one of the environment variables in DEFAULT_MB allows."""
    text = os.environ.get(variable) or DEFAULT_MB[variable]
    with suppress(ValueError):
        if 0 <= float(text) < math.inf:
            return round(float(text) * 1e6)
    raise LabError(f'{variable} must be a number of megabytes, not "{text}".')


def visitor_quota() -> int:
    return limit("W2VLAB_VISITOR_MB")


def disk_use(path: Path) -> int:
    with suppress(OSError):
        if path.is_dir():
            return _BLOCK + sum(map(disk_use, path.iterdir()))
        return _in_blocks(path.stat().st_size)
    return 0


class LimitedFolder(EntryFolder):
    """A visitor's entries. What does not fit is refused, and nothing else is touched."""

    def put(self, key: str, facts: Mapping[str, Any], files: Mapping[str, Writer]) -> None:
        replaced = [self.folder / key / name for name in (ENTRY, *files)]
        # The entry's own folder, and the kind's if it is the first.
        folders = sum(not each.exists() for each in (self.folder / key, self.folder))
        with allowance(self.folder.parent, replaced) as allowed:
            allowed.spend(folders * _BLOCK + _size_of_facts(facts))
            writers = {name: partial(allowed.write, write) for name, write in files.items()}
            super().put(key, facts, writers)

    def update(self, key: str, **facts: Any) -> None:
        with allowance(self.folder.parent, [self.folder / key / ENTRY]) as allowed:
            if entry := self.find(key):
                allowed.spend(_size_of_facts({**entry.facts, **facts}))
            super().update(key, **facts)


class Allowance:
    """The bytes that may still be written. A file is stopped as it passes them, not after."""

    def __init__(self, left: float = math.inf, refusal: str = "") -> None:
        self._left, self._refusal = left, refusal

    def check(self, size: int) -> None:
        if _in_blocks(size) > self._left:
            raise LabError(self._refusal)

    def spend(self, size: int) -> None:
        self.check(size)
        self._left -= _in_blocks(size)

    def write(self, write: Writer, file: BinaryIO) -> None:
        write(cast(BinaryIO, _CheckedFile(file, self.check)))
        self.spend(file.tell())


class _CheckedFile:
    def __init__(self, file: BinaryIO, check: Callable[[int], None]) -> None:
        self._file, self._check = file, check

    def write(self, data: bytes) -> int:
        self._check(self._file.tell() + memoryview(data).nbytes)
        return self._file.write(data)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


@contextmanager
def allowance(visitor: Path, replaced: Iterable[Path]) -> Iterator[Allowance]:
    """What may be written to this visitor's folder. They write in turn, so none overdraws."""
    with _writing:
        (left, refusal), is_new = _room(visitor), not visitor.exists()
        try:
            yield Allowance(max(0, left) + sum(map(disk_use, replaced)), refusal)
        except LabError:
            if is_new:  # Empty folders would add up too.
                shutil.rmtree(visitor, ignore_errors=True)
            raise
        finally:
            if visitor.exists():
                _last_counted[visitor.parent][visitor] = disk_use(visitor)


def _room(visitor: Path) -> tuple[int, str]:
    """The bytes left under the nearest limit, and what to say on reaching it."""
    quota, class_quota = visitor_quota(), limit("W2VLAB_CLASS_MB")
    used, visitors = disk_use(visitor) or _BLOCK, visitor.parent
    counted = _last_counted.get(visitors)
    # Counting a whole class is slow, so it is done again only where it could matter.
    if counted is None or class_quota - sum(counted.values()) < quota:
        counted = _last_counted[visitors] = {each: disk_use(each) for each in visitors.glob("*")}
    by_class = sum((counted | {visitor: used}).values())
    free = shutil.disk_usage(next(filter(Path.exists, visitor.parents))).free
    unharmed = "Nothing that you stored before was touched."
    ask = "Delete something on the Runs page, or tell whoever runs this lab."
    return min(
        (
            quota - used,
            f"This does not fit: you have used {file_size(used)} of the {file_size(quota)} that "
            f"each visitor may store. {unharmed} Make room on the Runs page, or try something "
            "smaller.",
        ),
        (
            class_quota - by_class,
            f"This does not fit: all visitors together have used {file_size(by_class)} of their "
            f"{file_size(class_quota)}. {unharmed} {ask}",
        ),
        (
            free - limit("W2VLAB_KEEP_FREE_MB"),
            f"This does not fit: the server's disk is nearly full. {unharmed} {ask}",
        ),
    )


def _size_of_facts(facts: Mapping[str, Any]) -> int:
    return len(json.dumps({"format": 0, "created": " " * 25, **facts}, indent=1))


def _in_blocks(size: int) -> int:
    return math.ceil(size / _BLOCK) * _BLOCK
