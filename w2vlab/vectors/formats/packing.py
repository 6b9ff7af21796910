"""Finding the vectors in an archive or a folder, and the list of words that goes with them."""

import re
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from w2vlab.errors import LabError
from w2vlab.files.archives import (
    COMPRESSIONS,
    DEEPEST,
    ENCRYPTED,
    HEAD,
    SYSTEM_NAME,
    Member,
    members_of,
)
from w2vlab.vectors.formats.rows import shown, some

_MODEL_TABLES = ("vectors", "model.safetensors")
"""Of a spaCy and of a model2vec folder."""
_MOST_FILES = 20_000
_LARGEST_SIDE_FILE = 1 << 28
_LIKELIEST_FIRST = (".vec", ".npy", ".bytes", ".txt", ".bin", ".parquet", ".csv", ".tsv")
_LIST_SUFFIXES = (".tsv", ".txt", ".vocab", ".words", ".json", ".csv", ".npy", "")
_NOT_VECTORS = re.compile(r"(^|/)(readme|licen[cs]e|copying)[^/]*(/|$)|\.(md|pdf|py)$", re.I)
_LIST_NAME = re.compile(
    r"meta|label|vocab|(?<![a-z])(word|token|term|key|name|index|idx?)s?(list)?[\W\d_]*$|_list$"
)
_ROLE = re.compile(
    r"(2|to)(?=_?(id|index|word|token))|meta(data)?|vocab(ulary)?|(label|word|token|term|key|name|index|list|idx?)s?"
    r"|(tensor|vec(tor)?|emb(ed(ding)?)?|weight|matrix)s?|[\W_]"
)


@dataclass
class Unpacked:
    stream: IO[bytes]
    name: str = ""
    beside: Mapping[str, Member] = field(default_factory=dict)
    """The other files of its folder, by name."""
    alone: bool = False
    """Whether it came in a bundle that holds no other vectors."""
    notes: list[str] = field(default_factory=list)

    def side_file(self, name: str) -> bytes:
        if name not in self.beside:
            raise LabError(f"{name} must come with {self.name}. Give the whole folder, or a zip.")
        with self.beside[name].open() as file:
            data = file.read(_LARGEST_SIDE_FILE)
        if len(data) == _LARGEST_SIDE_FILE:
            raise LabError(f"{shown(name)} is too large to be a list of words.")
        return data

    def word_list(self) -> str | None:
        """The file that names the rows: model_metadata.tsv for model_tensor.tsv, or a words.txt."""
        own = PurePosixPath(self.name.lower())
        ranked = []
        for name in self.beside:
            path = PurePosixPath(name.lower())
            twin = path.stem == own.stem and own.suffix == ".npy"
            if path != own and path.suffix in _LIST_SUFFIXES and (twin or _is_list(name)):
                rest = _ROLE.sub("", path.stem)
                if (matches := rest == _ROLE.sub("", own.stem)) or not rest or self.alone:
                    ours = path.stem.startswith(own.stem + ".")
                    order = _LIST_SUFFIXES.index(path.suffix)
                    ranked.append((not ours, not matches, twin, order, name))
        return min(ranked)[-1] if ranked else None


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


def files_in(folder: Path, pattern: str) -> list[Member]:
    paths = sorted(islice(folder.glob(pattern), _MOST_FILES))
    names = {path.relative_to(folder).as_posix(): path for path in paths if path.is_file()}
    return [
        Member(name, partial(path.open, "rb"))
        for name, path in names.items()
        if not SYSTEM_NAME.search(name)
    ]


def open_vector_files(found: Unpacked, member: str | None, opened: ExitStack) -> Unpacked:
    """Go by content, as a download's name often lies. `opened` closes each layer."""
    for _ in range(DEEPEST + 1):
        if (members := members_of(peek(found.stream, HEAD), found.stream)) is None:
            return found
        members = list(members)
        if len(members) == 1 and not members[0].name:  # It is only compressed.
            found.stream, found.name = members[0].open(), _uncompressed(found.name)
        else:
            notes, found = found.notes, choose_member(members, member, "archive")
            found.notes[:0] = notes
        opened.enter_context(found.stream)
    raise LabError(f"it is packed more than {DEEPEST} layers deep.")


def choose_member(members: Iterable[Member], member: str | None, bundle: str) -> Unpacked:
    """Open the likeliest file of vectors, or the one named. `bundle` is what messages call them."""
    members = list(members)
    if any(each.skipped == ENCRYPTED for each in members):
        raise LabError("the zip has a password. Unpack it first.")
    files = {m.name: m for m in members if not m.skipped and not _NOT_VECTORS.search(m.name)}
    if "[Content_Types].xml" in files:
        raise LabError("it is an Office document. Save the table of vectors as CSV.")
    models = [name for name in files if PurePosixPath(name).name in _MODEL_TABLES]
    arrays = {name.removesuffix(".npy") for name in files if name.endswith(".npy")}
    lists = [n for n in files if _is_list(n) or n.removesuffix(PurePosixPath(n).suffix) in arrays]
    others = [n for n in files if n not in lists or (n.endswith(".npy") and not _is_list(n))]
    names = models or sorted(others or files, key=_likelihood)
    wanted = [n for n in files if member in (n, PurePosixPath(n).name)] if member else names
    if not wanted:
        holds = f"has no {shown(member)}, only {some(names)}" if member else "holds no vectors"
        raise LabError(f"the {bundle} {holds}.")
    path = PurePosixPath(wanted[0])
    paths = {PurePosixPath(name): file for name, file in files.items()}
    near = {other.name: file for other, file in paths.items() if other.parent == path.parent}
    alone = len(names) == 1
    beside = {other.name: file for other, file in paths.items()} | near if alone else near
    found = Unpacked(files[wanted[0]].open(), path.name, beside, alone)
    if wanted[1:]:
        note = f"Read {shown(wanted[0])} from the {bundle}, and not {some(wanted[1:])}."
        found.notes.append(note)
    return found


def _is_list(name: str) -> bool:
    path = PurePosixPath(name.lower())
    named = path.suffix in _LIST_SUFFIXES and _LIST_NAME.search(path.stem)
    return bool(named) or path.suffix in (".vocab", ".words")


def _uncompressed(name: str) -> str:
    path = PurePosixPath(name)
    return path.stem if path.suffix.lower() in COMPRESSIONS else name


def _likelihood(name: str) -> int:
    order = (*_LIKELIEST_FIRST, *COMPRESSIONS)
    suffix = PurePosixPath(name).suffix.lower()
    return order.index(suffix) if suffix in order else len(order)
