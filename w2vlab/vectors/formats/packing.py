"""Choosing the vector file inside an archive, and reading it without unpacking it first."""

import re
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO

from w2vlab.errors import LabError
from w2vlab.files.archives import COMPRESSIONS, DEEPEST, ENCRYPTED, HEAD, Member, members_of
from w2vlab.vectors.formats.rows import shown, some

_LARGEST_METADATA = 1 << 28
_LIKELIEST_FIRST = (".vec", ".txt", ".bin", ".parquet", ".csv", ".tsv", *COMPRESSIONS)
_NOT_VECTORS = re.compile(r"(^|/)(readme|licen[cs]e|copying)[^/]*(/|$)", re.I)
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
    for _ in range(DEEPEST + 1):
        if (members := members_of(peek(found.stream, HEAD), found.stream)) is None:
            return found
        _open_member(found, list(members), member)
        opened.enter_context(found.stream)
    raise LabError(f"it is packed more than {DEEPEST} layers deep.")


def _open_member(found: Unpacked, members: list[Member], member: str | None) -> None:
    if any(each.skipped == ENCRYPTED for each in members):
        raise LabError("the zip has a password. Unpack it first.")
    files = {m.name: m for m in members if not m.skipped and not _NOT_VECTORS.search(m.name)}
    if "[Content_Types].xml" in files:
        raise LabError("it is an Office document. Save the table of vectors as CSV.")
    labels = [name for name in files if _METADATA.search(name)]
    names = sorted((name for name in files if name not in labels), key=_likelihood)
    wanted = [n for n in names if not n or member in (None, n, PurePosixPath(n).name)]
    if not wanted:
        holds = f"has no {shown(member)}, only {some(names)}" if member else "holds no vectors"
        raise LabError(f"the archive {holds}.")
    if labels and files[labels[0]].size < _LARGEST_METADATA:
        found.metadata = files[labels[0]].open().read()
    if wanted[1:]:
        found.notes.append(f"Read {shown(wanted[0])} from the archive, and not {some(wanted[1:])}.")
    found.stream = files[wanted[0]].open()


def _likelihood(name: str) -> int:
    suffix = PurePosixPath(name).suffix.lower()
    return _LIKELIEST_FIRST.index(suffix) if suffix in _LIKELIEST_FIRST else len(_LIKELIEST_FIRST)
