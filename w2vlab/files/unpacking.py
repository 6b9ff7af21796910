"""From uploads, folders and archives to a list of files, within stated limits.

All is unpacked before anything is read, into one temporary file, so that a refusal comes early
and takes little memory.
"""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from w2vlab.errors import LabError
from w2vlab.files.archives import (
    DAMAGE,
    DEEPEST,
    HEAD,
    NOT_A_FILE,
    SYSTEM_FILE,
    SYSTEM_NAME,
    ZIP_STARTS,
    Member,
    members_of,
    printable,
    zip_members,
)
from w2vlab.progress import Progress

MOST_BYTES = 10**9
MOST_FILES = 200_000

_BLOCK = 1 << 20
_IN_MEMORY = 32 << 20
_SUFFIX = re.compile(r"(?i)\.(t?gz|t?bz2|t?xz)$")
_MEDIA = re.compile(
    r"\.(png|jpe?g|gif|webp|svg|ico|tiff?|heic|mp[34]|m4a|wav|opus|ogg|mov|avi|mkv|woff2?|[to]tf|css)$",
    re.I,
)
_DOCUMENT_PARTS = {
    "[Content_Types].xml",
    "META-INF/manifest.xml",
    "META-INF/container.xml",
    "mimetype",
}
"""A zip with one of these is a single document."""


class TooMuchError(LabError):
    """A limit was passed, so nothing is read."""


def too_much_text(name: str) -> str:
    limit = f"{MOST_BYTES / 10**9:g} GB of text after unpacking"
    return f"{name} takes the corpus past the limit of {limit}."


@dataclass(frozen=True)
class File:
    name: str
    size: int = 0
    read: Callable[[], bytes] = bytes
    skipped: str = ""


@contextmanager
def unpacked(sources: list[tuple[str, bytes | Path]], progress: Progress) -> Iterator[list[File]]:
    """Every file in these sources. One that cannot be unpacked says why."""
    with SpooledTemporaryFile(_IN_MEMORY) as spool:
        unpacker = _Unpacker(spool)
        for number, (name, data) in enumerate(sources):
            unpacker.source = name
            unpacker.tick = partial(progress, number / len(sources), None)
            if isinstance(data, Path) and data.is_dir():
                unpacker.add_folder(name, data)
            else:
                unpacker.add_source(name, data)
        yield unpacker.files


def folder_files(folder: Path) -> Iterator[tuple[Path, str]]:
    """All that a folder holds, in name order, each with the reason to skip it, if there is one."""
    try:
        for path in sorted(folder.iterdir(), key=str):  # Windows would ignore case.
            if (reason := _why_unwanted(path.name)) or path.is_file():
                yield path, reason
            elif path.is_dir() and not path.is_symlink():
                yield from folder_files(path)
            else:
                yield path, NOT_A_FILE
    except OSError as error:
        yield folder, f"it cannot be listed ({error.strerror})"


def _why_unwanted(name: str) -> str:
    if SYSTEM_NAME.search(name):
        return SYSTEM_FILE
    return "it is a picture, sound or style, not text" if _MEDIA.search(name) else ""


@dataclass
class _Unpacker:
    spool: IO[bytes]
    source: str = ""
    """The name of the upload or folder being unpacked."""
    tick: Callable[[], object] = tuple
    files: list[File] = field(default_factory=list)
    total: int = 0
    members: int = 0

    def add_folder(self, name: str, folder: Path) -> None:
        for path, reason in folder_files(folder):
            inner = printable("/".join([name, *path.relative_to(folder).parts]))
            self._count(members=1)
            if reason:
                self.files.append(File(inner, skipped=reason))
            else:
                self.add_source(inner, path)

    def add_source(self, name: str, data: bytes | Path) -> None:
        with self._naming_damage(name):
            if isinstance(data, Path):
                whole = File(name, data.stat().st_size, data.read_bytes) if data.is_file() else None
                with data.open("rb") as stream:
                    self._add(name, stream, 0, whole)
            else:
                self._add(name, io.BytesIO(data), 0, File(name, len(data), lambda: data))

    def _add(self, name: str, stream: Any, depth: int, whole: File | None = None) -> None:
        """`whole` is this same file, if it can be read again without a copy."""
        if depth > DEEPEST:
            raise TooMuchError(f"{name} is packed more than {DEEPEST} deep. Unpack it first.")
        head = stream.read(HEAD)
        again = _Rejoined(head, stream)
        if head.startswith(ZIP_STARTS):  # Its list of members is at its end.
            packed = whole or self._spooled(name, again)
            self._add_zip(packed, stream if whole else io.BytesIO(packed.read()), depth)
        elif (members := members_of(head, again, rewinds=False)) is not None:
            self._add_members(name, members, depth, streamed=True)
        else:
            self._count(whole.size if whole else 0)
            self.files.append(whole or self._spooled(name, again))

    def _add_zip(self, packed: File, stream: IO[bytes], depth: int) -> None:
        members = zip_members(stream)
        size = sum(member.size for member in members if not _MEDIA.search(member.name))
        self._check(size, len(members))
        if any(member.name in _DOCUMENT_PARTS for member in members):
            self._count(size)
            self.files.append(packed)
        elif members:
            self._add_members(packed.name, members, depth)
        else:
            self.files.append(File(packed.name, skipped="the archive is empty"))

    def _add_members(
        self, archive: str, members: Iterable[Member], depth: int, streamed: bool = False
    ) -> None:
        """To get past a member of a `streamed` archive, even an unwanted one, is to unpack it."""
        first = len(self.files)
        for member in members:
            name = f"{archive}/{member.name}" if member.name else _SUFFIX.sub("", archive)
            self._count(members=bool(member.name))
            if reason := member.skipped or _why_unwanted(member.name):
                self._count(member.size if streamed else 0)
                self.files.append(File(name, skipped=reason))
                continue
            self._check(member.size)
            with self._naming_damage(name), member.open() as inner:
                self._add(name, inner, depth + 1)
        self.files[first:] = sorted(self.files[first:], key=lambda file: file.name.split("/"))

    def _spooled(self, name: str, stream: Any) -> File:
        start = self.spool.seek(0, os.SEEK_END)
        while block := stream.read(_BLOCK):
            self._count(len(block))
            try:
                self.spool.write(block)
            except OSError as error:
                raise TooMuchError(f"There is no room to unpack {name}: {error}.") from None
        size = self.spool.tell() - start

        def read() -> bytes:
            self.spool.seek(start)
            return self.spool.read(size)

        return File(name, size, read)

    def _count(self, size: int = 0, members: int = 0) -> None:
        self._check(size, members)
        self.total += size
        self.members += members
        self.tick()

    def _check(self, size: int = 0, members: int = 0) -> None:
        if self.total + size > MOST_BYTES:
            raise TooMuchError(too_much_text(self.source))
        if self.members + members > MOST_FILES:
            raise TooMuchError(
                f"{self.source} takes the corpus past the limit of {MOST_FILES:,} files."
            )

    @contextmanager
    def _naming_damage(self, name: str) -> Iterator[None]:
        try:
            yield
        except PermissionError:
            self.files.append(File(name, skipped="permission to read it was denied"))
        except NotImplementedError as error:
            self.files.append(File(name, skipped=f"it is packed in an unsupported way ({error})"))
        except DAMAGE as error:
            self.files.append(File(name, skipped=f"it is damaged or cut short ({error})"))


@dataclass
class _Rejoined:
    """A stream with its first bytes put back."""

    head: bytes
    rest: IO[bytes]

    def read(self, size: int) -> bytes:
        taken, self.head = self.head[:size], self.head[size:]
        return taken + self.rest.read(size - len(taken))
