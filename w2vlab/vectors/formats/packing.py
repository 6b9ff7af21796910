"""How files come packed, and getting at a vector file inside one without unpacking it first."""

import bz2
import gzip
import lzma
import re
import zipfile
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO, Any

from w2vlab.errors import LabError
from w2vlab.vectors.formats.rows import shown, some

COMPRESSIONS: dict[str, tuple[bytes, Callable[..., Any]]] = {
    ".gz": (rb"\x1f\x8b", gzip.open),
    ".bz2": (rb"BZh\d(1AY&SY|\x17rE8P)", bz2.open),
    ".xz": (rb"\xfd7zXZ", lzma.open),
}
"""For each suffix, how such a file starts and what opens it."""
ZIP_STARTS = (b"PK\3\4", b"PK\5\6")

_DEEPEST = 3
_LARGEST_METADATA = 1 << 28
_LIKELIEST_FIRST = (".vec", ".txt", ".bin", ".parquet", ".csv", ".tsv", *COMPRESSIONS)
_NOT_VECTORS = re.compile(r"(^|/)(\.|__MACOSX|readme|licen[cs]e|copying)[^/]*(/|$)", re.I)
_METADATA = re.compile(r"(meta(data)?|labels)\.tsv$", re.I)


@dataclass
class Unpacked:
    stream: IO[bytes]
    metadata: bytes | None = None
    """The words that go with a file of the Embedding Projector's."""
    notes: list[str] = field(default_factory=list)


def check_encoding(encoding: str | None) -> None:
    try:
        b"text".decode(encoding or "utf-8", "replace")
    except (LookupError, ValueError):
        message = f"There is no text encoding {shown(encoding or '')}. Try utf-8 or cp1252."
        raise LabError(message) from None


def opener_for(head: bytes) -> Callable[..., Any] | None:
    """What opens a compressed file that starts so."""
    return next((opener for start, opener in COMPRESSIONS.values() if re.match(start, head)), None)


def peek(stream: IO[bytes], size: int) -> bytes:
    head = stream.read(size)
    stream.seek(0)
    return head


def metadata_path(vectors: Path) -> Path:
    """Where the words of the Projector's vectors.tsv go: vectors.metadata.tsv."""
    return vectors.with_suffix(".metadata.tsv")


def metadata_beside(vectors: Path) -> bytes | None:
    if vectors.suffix.lower() != ".tsv":
        return None
    paths = (metadata_path(vectors), vectors.with_name("metadata.tsv"))
    return next((path.read_bytes() for path in paths if path.is_file()), None)


def unpack(stream: IO[bytes], member: str | None, opened: ExitStack) -> Unpacked:
    """Go by content, as a download's name often lies. `opened` closes each layer."""
    found = Unpacked(stream)
    for _ in range(_DEEPEST + 1):
        head = peek(found.stream, 16)
        if opener := opener_for(head):
            found.stream = opened.enter_context(opener(found.stream))
        elif head.startswith(ZIP_STARTS):
            found = _open_member(opened.enter_context(zipfile.ZipFile(found.stream)), member)
            opened.enter_context(found.stream)
        else:
            return found
    raise LabError(f"it is packed more than {_DEEPEST} layers deep.")


def _open_member(archive: zipfile.ZipFile, member: str | None) -> Unpacked:
    names = [name for name in archive.namelist() if name[-1:] != "/"]
    names = [name for name in names if not _NOT_VECTORS.search(name)]
    if "[Content_Types].xml" in names:
        raise LabError("it is an Office document. Save the table of vectors as CSV.")
    if any(each.flag_bits & 1 for each in archive.infolist()):
        raise LabError("the zip has a password. Unpack it first.")
    if any(each.header_offset < 0 for each in archive.infolist()):
        raise zipfile.BadZipFile("part of the zip is missing")
    labels = [name for name in names if _METADATA.search(name)]
    names = sorted((name for name in names if name not in labels), key=_likelihood)
    wanted = [name for name in names if member in (None, name, PurePosixPath(name).name)]
    if not wanted:
        holds = f"has no {shown(member)}, only {some(names)}" if member else "holds no vectors"
        raise LabError(f"the zip {holds}.")
    found = Unpacked(archive.open(wanted[0]))
    if labels and archive.getinfo(labels[0]).file_size < _LARGEST_METADATA:
        found.metadata = archive.read(labels[0])
    if wanted[1:]:
        found.notes.append(f"Read {shown(wanted[0])} from the zip, and not {some(wanted[1:])}.")
    return found


def _likelihood(name: str) -> int:
    suffix = PurePosixPath(name).suffix.lower()
    return _LIKELIEST_FIRST.index(suffix) if suffix in _LIKELIEST_FIRST else len(_LIKELIEST_FIRST)
