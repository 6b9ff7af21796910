"""What a zip, a tar or a compressed file holds, told by its content and unpacked only on demand."""

import bz2
import gzip
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Any

COMPRESSIONS: dict[str, tuple[bytes, Callable[..., Any]]] = {
    ".gz": (rb"\x1f\x8b", gzip.open),
    ".bz2": (rb"BZh\d(1AY&SY|\x17rE8P)", bz2.open),
    ".xz": (rb"\xfd7zXZ", lzma.open),
}
"""For each suffix, how such a file starts and what opens it."""
ZIP_STARTS = (b"PK\3\4", b"PK\5\6")
HEAD = 512
"""How many first bytes tell an archive."""
DEEPEST = 4
"""Archives and compressed files inside one another."""
DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile)
"""What reading a damaged archive raises. An unsupported method raises NotImplementedError."""

SYSTEM_FILE = "it is a hidden or system file"
NOT_A_FILE = "it is a link or a device, not a file"
ENCRYPTED = "it is encrypted: unpack it with its password"
SYSTEM_NAME = re.compile(r"(^|/)(\.[^./]|~\$|__MACOSX(/|$)|(Thumbs\.db|desktop\.ini)$)")


@dataclass(frozen=True)
class Member:
    name: str
    """Its path, with forward slashes. The content of a compressed file has no name."""
    open: Callable[[], Any]
    size: int = 0
    """Unpacked, where the archive says so."""
    skipped: str = ""
    """Why it is not to be opened."""


def members_of(head: bytes, stream: Any, rewinds: bool = True) -> Iterable[Member] | None:
    """One layer of packing, or None if the stream, which starts with `head`, is not packed.

    Unless the stream `rewinds`, each member of a tar must be read before the next is listed.
    """
    for start, opener in COMPRESSIONS.values():
        if re.match(start, head):
            return [Member("", partial(opener, stream))]
    if head[257:263] in (b"ustar\0", b"ustar "):
        return _tar_members(stream, rewinds)
    return zip_members(stream) if head.startswith(ZIP_STARTS) else None


def zip_members(stream: IO[bytes]) -> list[Member]:
    """The files of a zip, in name order."""
    try:
        archive = zipfile.ZipFile(stream)
    except ValueError as error:  # A name that is not text, or a place outside the file.
        raise zipfile.BadZipFile(error) from None
    members = []
    for info in archive.infolist():
        if info.header_offset < 0:
            raise zipfile.BadZipFile("part of the zip is missing")
        if not (name := _zip_name(info)).endswith("/"):
            skipped = ENCRYPTED if info.flag_bits & 1 else _if_system_file(name)
            members.append(Member(name, partial(_open, archive, info), info.file_size, skipped))
    return sorted(members, key=lambda member: member.name.split("/"))


def printable(name: str) -> str:
    """The text without lone surrogates, which stand for bytes that are not text."""
    return name.encode(errors="replace").decode()


def _open(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    try:
        return archive.open(info)
    except ValueError as error:
        raise zipfile.BadZipFile(error) from None


def _tar_members(stream: Any, rewinds: bool) -> Iterator[Member]:
    archive = tarfile.open(fileobj=stream, mode="r:" if rewinds else "r|")  # noqa: SIM115
    for info in archive:
        name = printable(str(PurePosixPath(info.name)))
        skipped = _if_system_file(name) or ("" if info.isfile() else NOT_A_FILE)
        if not info.isdir():
            yield Member(name, partial(archive.extractfile, info), info.size, skipped)


def _if_system_file(name: str) -> str:
    return SYSTEM_FILE if SYSTEM_NAME.search(name) else ""


def _zip_name(info: zipfile.ZipInfo) -> str:
    """Some Windows programs write backslashes, and macOS writes UTF-8 without saying so."""
    name = info.filename.replace("\\", "/")
    try:
        return name if info.flag_bits & 0x800 else name.encode("cp437").decode()
    except UnicodeError:
        return name
