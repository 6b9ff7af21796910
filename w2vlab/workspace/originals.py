"""The stored copy of an upload, a file or a folder. A folder becomes a zip, which reads alike."""

import hashlib
import shutil
from pathlib import Path
from typing import BinaryIO
from zipfile import ZipFile

from w2vlab.text.unpacking import folder_files, printable
from w2vlab.workspace.store import content_key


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
