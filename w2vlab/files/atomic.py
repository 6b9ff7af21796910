"""Files that appear whole or not at all."""

import os
import secrets
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TypeVar

from w2vlab.errors import LabError
from w2vlab.files.scratch import scratch
from w2vlab.system import WINDOWS

T = TypeVar("T")

PATIENCE_SECONDS = 5.0
_IN_USE = "a file is open in another program or job, or is protected"
_BUFFER = 1 << 20


def check_destination(path: Path) -> None:
    """Refuse a path that cannot be written, so that no long work is done in vain."""
    try:
        if path.is_dir():
            raise LabError(f"Cannot write {path}: it is a folder. Give a file name.")
        if path.exists() and not os.access(path, os.W_OK):
            raise LabError(f"Cannot write {path}: it is read-only.")
        if not is_device(path):
            _unnamed_file(path.resolve().parent).close()
    except FileNotFoundError:
        raise LabError(f"Cannot write {path}: there is no folder {path.parent}.") from None
    except OSError as error:
        raise _refusal(path, error) from None


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write beside the path and rename at the end, so that a failure leaves what was there.

    Until it is whole the file has no name, so even a process that is killed leaves none of it.
    """
    check_destination(path)
    if is_device(path):
        with path.open("ab") as file:
            yield file
        return
    target = path.resolve()
    try:
        with _unnamed_file(target.parent) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            with scratch(target.with_name(f".{secrets.token_hex(6)}.partial")) as draft:
                _give_name(file, draft, like=target)
                retry_while_open(lambda: draft.replace(target))
    except OSError as error:
        raise _refusal(path, error) from None


def retry_while_open(step: Callable[[], T], seconds: float | None = None) -> T:
    """Windows refuses to rename or replace a file that is open, and to open one meanwhile.

    A reader or a virus scanner soon lets go, so there the step is tried again for a while.
    """
    deadline = time.monotonic() + (seconds or PATIENCE_SECONDS)
    while True:
        try:
            return step()
        except PermissionError as error:
            if not WINDOWS:
                raise
            if time.monotonic() > deadline:
                raise PermissionError(error.errno, _IN_USE, error.filename) from None
            time.sleep(0.02)


def is_device(path: Path) -> bool:
    """A pipe, /dev/null or /dev/stdout is written to, never replaced."""
    return path.exists() and (not path.is_file() or path.parent in (Path("/dev"), Path("/dev/fd")))


def _unnamed_file(folder: Path) -> IO[bytes]:
    if hasattr(os, "O_TMPFILE"):
        with suppress(OSError):  # Unlike the library's, this one may be given a name later.
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_RDWR, 0o666), "w+b", _BUFFER)
    if WINDOWS:  # There the library would try a forbidden folder two billion times.
        name = folder / f".{secrets.token_hex(6)}.partial"
        return open(name, "x+b", _BUFFER, opener=_gone_when_closed)
    return tempfile.TemporaryFile(buffering=_BUFFER, dir=folder)


def _gone_when_closed(name: str, flags: int) -> int:
    return os.open(name, flags | os.O_TEMPORARY)  # type: ignore[attr-defined]


def _give_name(file: IO[bytes], path: Path, like: Path) -> None:
    """Linux links the file into its folder. Other systems, and network disks, need a copy."""
    try:
        # Only with a folder's descriptor, here unused, does `link` follow the symbolic link.
        os.link(f"/proc/self/fd/{file.fileno()}", path, src_dir_fd=file.fileno())
        linked = True
    except (OSError, NotImplementedError):
        linked = False
    with path.open("ab" if linked else "xb") as named:
        if like.exists():
            shutil.copymode(like, path)
        if not linked:
            file.seek(0)
            shutil.copyfileobj(file, named, _BUFFER)
            named.flush()
            os.fsync(named.fileno())


def _refusal(path: Path, error: OSError) -> LabError:
    return LabError(f"Cannot write {path}: {error.strerror or error}.")
